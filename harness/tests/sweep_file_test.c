#include "stats/rank.h"
#include "tests/support/shell.h"

#include <stdlib.h>

static char *cells_of(const char *text, const char *options)
{
    write_text("a.ini", text);
    return g_strdup(shell(0, "heist sweep a.ini --dry-run --format csv %s", options)->out);
}

static void spelling_makes_no_difference(void **state G_GNUC_UNUSED)
{
    g_autofree char *clean = cells_of(
        "[a]\nworkload = topk\nscheduler = shared,stealing\nthreads = 1,2\nset = k=5\n", "");
    assert_int_equal(occurrences(clean, "\ntopk,"), 4);
    const char *const others[] = {
        "\xEF\xBB\xBF[a]\r\nworkload=topk\r\nscheduler=shared,stealing\r\nthreads=1,2\r\nset=k=5",
        "[A]\rWORKLOAD = TOPK\rScheduler = Shared, STEALING\rThreads = 1..2\rSET = K = 5\r",
        ("  [ topk ] ; comment\n\tscheduler : shared ,\n\n  stealing # too\n  threads = 1\n"
         "  threads = 2\n   set = k=5\n"),
        "threads = 1,2\nscheduler = shared,stealing\nset = k=5\n[topk]\n",
        "[topk]\nthreads\u00A0=\u00A01,\u00A02\nscheduler = \"shared,stealing\"\n\vset = 'k=5'\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        g_autofree char *cells = cells_of(others[i], "");
        assert_string_equal(cells, clean);
    }
}

static void a_long_list_is_read_whole(void **state G_GNUC_UNUSED)
{
    g_autoptr(GString) text = g_string_new("[fib]\nscheduler = plain\nthreshold = 1");
    for (int threshold = 2; threshold <= 3000; threshold++)
        g_string_append_printf(text, ", %d", threshold);
    g_autofree char *cells = cells_of(text->str, "");
    assert_int_equal(occurrences(cells, "\nfib,"), 3000);
}

static void options_override_sections_which_override_the_top(void **state G_GNUC_UNUSED)
{
    g_autofree char *cells = cells_of("scheduler = plain\nrepeat = 3\n[fib]\nsize = 9\nrepeat = 4\n"
                                      "[topk]\nset = k=2\nset = seed=5\n",
                                      "--size 20 --set k=7");
    assert_contains(cells, "fib,plain,1,1,20,,4,");
    assert_contains(cells, ",20,k=7 ");
    assert_contains(cells, "seed=5");
    assert_int_equal(occurrences(cells, ",plain,"), 2);
}

static void a_mistake_has_its_file_line_and_choices(void **state G_GNUC_UNUSED)
{
    const char *const cases[][3] = {
        {"[fib]\n\ntreads = 2\n", "a.ini:3:", "threads, threshold"},
        {"[fib]\nsize = 1,\n 2\nscheduler = steal\n", "a.ini:4:", "stealing-eager"},
        {"; x\n[fob]\n", "a.ini:2:", "range-sum"},
        {"[topk]\nset = style=fast\n", "a.ini:2:", "latch"},
        {"[topk]\n[fib]\nset = k=1\n", "a.ini:3:", "no parameter 'k'"},
        {"[fib]\nrepeat = 1\nrepeat = 2\n", "a.ini:3:", "twice"},
        {"[fib]\nthreads = 0\n", "a.ini:2: threads", "range"},
        {"[fib]\nsize = 1,\n2\nthreads\n", "a.ini:4:", "key = value"},
        {"size = 1\n\\\nword\n", "a.ini:2:", "key = value"},
        {"command = a {x}\nset = x=a,b,\nrepeat = 3\n", "a.ini:2:", "a value is missing"},
        {"[fib] size = 3\n", "a.ini:1:", "[section]"},
        {"", "a.ini", "nothing to measure"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_text("a.ini", cases[i][0]);
        const char *said = shell(2, "heist sweep a.ini --out o")->err;
        assert_contains(said, cases[i][1]);
        assert_contains(said, cases[i][2]);
    }
    assert_false(g_file_test("o", G_FILE_TEST_EXISTS));
    assert_contains(shell(2, "ln -s /dev/zero z.ini; heist run z.ini")->err, "limit");
}

static void a_command_keeps_its_quoted_semicolons(void **state G_GNUC_UNUSED)
{
    g_autofree char *cells = cells_of("[job]\ncommand = a: sh -c 'x ; y' ; comment\n", "");
    assert_contains(cells, "job,a,1,,,,10,\"sh -c 'x ; y'\"");
    g_autofree char *split = cells_of("command = sh -c 'x \\\n y ; z'\nname = Bob's ; comment", "");
    assert_contains(split, "Bob's,sh,1,,,,10,\"sh -c 'x  y ; z'\"");
}

static void quotes_around_a_command_are_kept_only_for_a_path(void **state G_GNUC_UNUSED)
{
    shell(0, "touch 'my prog'; chmod +x 'my prog'");
    g_autofree char *cells = cells_of("command = './my prog'\ncommand = 'echo {threads}'\n", "");
    assert_contains(cells, "command,my prog,1,");
    assert_contains(cells, ",echo 1\n");
}

static void the_tour_and_the_studies_are_valid(void **state G_GNUC_UNUSED)
{
    const char *said =
        shell(0, "for f in \"$SOURCE\"/sweeps/*.ini; do heist sweep \"$f\" --dry-run || exit; done")
            ->err;
    assert_true(occurrences(said, " cells, ") >= 11);
}

/* The more cores, the more cells there are to rank. */
static void quick_studies_have_the_rounds_for_verdicts_on_256_cores(void **state G_GNUC_UNUSED)
{
    g_auto(GStrv) files =
        g_strsplit(shell(0, "cd \"$SOURCE/sweeps\"; echo tour.ini *-quick.ini")->out, " ", -1);
    for (char **file = files; *file; file++) {
        shell(0,
              "cp \"$SOURCE/sweeps/%s\" a.ini; heist sweep a.ini --dry-run --threads '1..256*2' "
              ">cells",
              g_strchomp(*file));
        size_t cells =
            strtoul(shell(0, "cut -d: -f1 cells | sort | uniq -c | sort -rn")->out, NULL, 10);
        size_t rounds =
            strtoul(shell(0, "sed -n 's/^repeat = //p' a.ini | sort -n")->out, NULL, 10);
        assert_true(cells > 1);
        assert_in_range(rounds, rank_rounds_needed(cells), 100);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(quick_studies_have_the_rounds_for_verdicts_on_256_cores),
        test_in_folder(spelling_makes_no_difference),
        test_in_folder(a_long_list_is_read_whole),
        test_in_folder(options_override_sections_which_override_the_top),
        test_in_folder(a_mistake_has_its_file_line_and_choices),
        test_in_folder(a_command_keeps_its_quoted_semicolons),
        test_in_folder(quotes_around_a_command_are_kept_only_for_a_path),
        test_in_folder(the_tour_and_the_studies_are_valid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
