/* Drawing with the real gnuplot, whose pitfalls each have a test. */
#include "report/draw/gnuplot.h"
#include "report/draw/layout.h"
#include "report/draw/looks.h"
#include "tests/support/shell.h"

#include <stdio.h>
#include <string.h>

static void collect_text(GMarkupParseContext *context, const char *text, gsize length, gpointer all,
                         GError **error G_GNUC_UNUSED)
{
    const char *element = g_markup_parse_context_get_element(context);
    if (g_strcmp0(element, "text") == 0 || g_strcmp0(element, "tspan") == 0)
        g_string_append_c(g_string_append_len(all, text, (gssize)length), '\n');
}

/* What a reader sees: a line for each text, without invisible joiners. */
static char *visible_text(const char *svg)
{
    static const GMarkupParser callbacks = {.text = collect_text};
    g_autoptr(GString) all = g_string_new("\n");
    g_autoptr(GMarkupParseContext) parser = g_markup_parse_context_new(&callbacks, 0, all, NULL);
    assert_true(g_markup_parse_context_parse(parser, svg, -1, NULL));
    g_auto(GStrv) parts = g_strsplit(all->str, "\xE2\x81\xA0", -1);
    return g_strjoinv("", parts);
}

static chart *add_bars(GPtrArray *charts, const char *subject, const char *const *labels)
{
    chart *plot = chart_new(CHART_BARS, subject, "bars", "time");
    chart_set_values(plot, "time", UNIT_SECONDS, SCALE_FITTING);
    for (; *labels; labels++)
        chart_add_point(chart_add_scheduler(plot, "", *labels, STROKE_SOLID),
                        (chart_point){.row = chart_add_row(plot, *labels, ""), .value = 0.02});
    g_ptr_array_add(charts, plot);
    return plot;
}

static void draw(GPtrArray *charts)
{
    g_autoptr(GError) error = NULL;
    if (!charts_draw(charts, ".", "test.html", &error))
        fail_msg("%s", error->message);
}

static void assert_shown(const chart *plot, const char *text)
{
    g_autofree char *seen = visible_text(plot->svg);
    g_autofree char *line = g_strconcat("\n", text, "\n", NULL);
    assert_contains(seen, line);
}

static void odd_names_appear_as_typed_and_never_run(void **state G_GNUC_UNUSED)
{
    static const char *const names[] = {"`touch ran`", "<touch ran", "|touch ran",  "''a''\"b\"",
                                        "100% %s %n",  "%1",         "a_b^c{d}",    "<b>&amp;",
                                        "&#x41;",      "]]>",        "\\101 \\n\\", "@macro $1",
                                        "中文 é",      "# ; a"};
    g_autoptr(GPtrArray) charts = chart_list_new();
    chart *plot = chart_new(CHART_LINES, "|touch ran", "`touch ran`", "x");
    g_ptr_array_add(charts, plot);
    chart_set_values(plot, "`touch ran` 5%", UNIT_NONE, SCALE_LINEAR);
    chart_add_tic(plot, 1, "%s%1_a");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        chart_add_point(chart_add_scheduler(plot, names[i], names[i], STROKE_SOLID),
                        (chart_point){.at = 1, .value = (double)i});
    draw(charts);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        assert_shown(plot, names[i]);
    assert_shown(plot, "|touch ran: x");
    assert_shown(plot, "`touch ran` 5%");
    assert_shown(plot, "%s%1_a");
    assert_string_equal(plot->name, "touch-ran-touch-ran");
    assert_string_equal(shell(0, "find . -name ran")->out, "");
}

static void random_labels_appear_as_typed(void **state G_GNUC_UNUSED)
{
    guint32 seed = g_random_int();
    printf("seed %u\n", seed);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    static const char letters[] = "\"'`\\%&#<>]@$_^{}~;018xnU+";
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < 60; i++) {
        char label[13] = "";
        for (int j = g_rand_int_range(random, 1, sizeof label); j-- > 0;)
            label[j] = letters[g_rand_int_range(random, 0, sizeof letters - 1)];
        g_ptr_array_add(labels, g_strdup(label));
    }
    g_ptr_array_add(labels, NULL);
    g_autoptr(GPtrArray) charts = chart_list_new();
    const chart *plot = add_bars(charts, "random", (const char *const *)labels->pdata);
    draw(charts);
    for (unsigned i = 0; labels->pdata[i]; i++)
        assert_shown(plot, labels->pdata[i]);
}

static void control_bytes_and_broken_utf8_are_replaced(void **state G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) charts = chart_list_new();
    const chart *plot = add_bars(charts, "w", (const char *const[]){"a\001b\nc\377d", NULL});
    draw(charts);
    assert_shown(plot, "a\xEF\xBF\xBD"
                       "b c\xEF\xBF\xBD"
                       "d");
}

static void names_that_reduce_alike_get_files_of_their_own(void **state G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) charts = chart_list_new();
    const chart *first = add_bars(charts, "中", (const char *const[]){"a", NULL});
    const chart *second = add_bars(charts, "文", (const char *const[]){"a", NULL});
    draw(charts);
    assert_string_not_equal(first->name, second->name);
    assert_shown(first, "中: time");
    assert_shown(second, "文: time");
}

static void a_stored_script_redraws_its_chart(void **state G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) charts = chart_list_new();
    add_bars(charts, "w", (const char *const[]){"a", "b", NULL});
    draw(charts);
    shell(0, "mkdir copy && cp charts/w-bars.gp charts/w-bars.dat copy && cd copy && "
             "gnuplot -d w-bars.gp && cmp w-bars.svg ../charts/w-bars.svg && "
             "test -s w-bars.png && test -s w-bars.pdf");
}

static void a_timeline_has_spans_and_events(void **state G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) charts = chart_list_new();
    chart *plot = chart_new(CHART_SPANS, "w", "timeline", "timeline");
    g_ptr_array_add(charts, plot);
    chart_set_values(plot, "time", UNIT_SECONDS, SCALE_LINEAR);
    double row = chart_add_row(plot, "worker 0", "");
    chart_add_point(chart_add_series(plot, "task", LOOK_WORK, STROKE_SOLID),
                    (chart_point){.row = row, .low = 0.001, .high = 0.004});
    chart_add_point(chart_add_series(plot, "steal", LOOK_SCHEDULING, STROKE_MARKS),
                    (chart_point){.row = row, .value = 0.001});
    draw(charts);
    assert_shown(plot, "task");
    assert_shown(plot, "steal");
    assert_shown(plot, "time (ms)");
}

static void extreme_and_equal_values_still_give_an_axis(void **state G_GNUC_UNUSED)
{
    static const double pairs[][2] = {{1e-300, 1e300}, {0, 0}, {-5, -5}, {1e300, 1e300}};
    g_autoptr(GPtrArray) charts = chart_list_new();
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        chart *plot = chart_new(CHART_LINES, "w", "", "");
        g_ptr_array_add(charts, plot);
        chart_set_values(plot, "time", UNIT_SECONDS, SCALE_FITTING);
        chart_series *series = chart_add_series(plot, "curve", LOOK_WORK, STROKE_SOLID);
        for (int j = 0; j < 2; j++) {
            chart_add_tic(plot, 1e12 + j, "big");
            chart_add_point(series, (chart_point){.at = 1e12 + j, .value = pairs[i][j]});
        }
    }
    draw(charts);
    for (unsigned i = 0; i < charts->len; i++)
        assert_shown(charts->pdata[i], "curve");
}

static void schedulers_keep_distinct_looks_in_any_order(void **state G_GNUC_UNUSED)
{
    const char *const names[] = {"plain", "stealing", "go", "a", "i", "q", "mine", NULL};
    const char *const reversed[] = {"mine", "q", "i", "a", "go", "stealing", "plain", NULL};
    g_autoptr(GPtrArray) one = chart_list_new();
    g_autoptr(GPtrArray) other = chart_list_new();
    const GPtrArray *series = add_bars(one, "w", names)->series;
    add_bars(other, "w", reversed);
    g_autoptr(GHashTable) looks = looks_assign(one);
    g_autoptr(GHashTable) other_looks = looks_assign(other);
    for (unsigned i = 0; i < series->len; i++) {
        unsigned look = looks_index(looks, series->pdata[i]);
        assert_int_equal(look, looks_index(other_looks, series->pdata[i]));
        for (unsigned j = 0; j < i; j++)
            assert_int_not_equal(look, looks_index(looks, series->pdata[j]));
    }
}

static void crowded_tics_are_thinned_but_keep_the_last(void **state G_GNUC_UNUSED)
{
    g_autoptr(chart) plot = chart_new(CHART_LINES, "w", "", "");
    chart_add_point(chart_add_series(plot, "", LOOK_GUIDE, STROKE_SOLID),
                    (chart_point){.value = 1});
    for (int threads = 1; threads <= 256; threads++)
        chart_add_tic(plot, threads, "256");
    chart_layout layout = layout_of(plot);
    g_autoptr(GPtrArray) tics = layout_tics(plot, &layout);
    assert_in_range(tics->len, 5, 20);
    assert_true(((const chart_tic *)tics->pdata[tics->len - 1])->at == 256);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(odd_names_appear_as_typed_and_never_run),
        test_in_folder(random_labels_appear_as_typed),
        test_in_folder(control_bytes_and_broken_utf8_are_replaced),
        test_in_folder(names_that_reduce_alike_get_files_of_their_own),
        test_in_folder(a_stored_script_redraws_its_chart),
        test_in_folder(a_timeline_has_spans_and_events),
        test_in_folder(extreme_and_equal_values_still_give_an_axis),
        cmocka_unit_test(schedulers_keep_distinct_looks_in_any_order),
        cmocka_unit_test(crowded_tics_are_thinned_but_keep_the_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
