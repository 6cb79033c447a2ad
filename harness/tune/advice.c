#include "tune/advice.h"

#include "base/grid.h"
#include "base/number.h"
#include "report/table.h"
#include "report/text.h"
#include "results/csv_write.h"

#include <math.h>

enum {
    TROUBLES_NAMED = 10
};

/* Tied settings of one scheduler. */
typedef struct tied_range {
    const cell_key *low, *high; /* NULL if there are none */
} tied_range;

static size_t count_fate(const tune_job *job, const search_result *found, fate wanted)
{
    size_t count = 0;
    for (unsigned i = 0; i < job->cells->len; i++)
        count += found->fates[i] == wanted;
    return count;
}

static void add_setting(grid *table, const char *role, const cell_key *key, interval seconds)
{
    grid_add(table, role);
    grid_add(table, key->scheduler);
    grid_addf(table, "%u", key->threads);
    grid_add(table, key->threshold ? number_setting(key->threshold).text : "");
    grid_add(table, number_seconds(seconds.value).text);
    table_add_range(table, seconds, number_seconds, seconds.low < seconds.high);
}

static void add_span(grid *table, int64_t low, int64_t high)
{
    if (low == high)
        grid_add(table, low ? number_setting(low).text : "");
    else
        grid_addf(table, "%s .. %s", number_setting(low).text, number_setting(high).text);
}

static void add_range(grid *table, tied_range range)
{
    if (!range.low)
        return;
    grid_add(table, "tie");
    grid_add(table, range.low->scheduler);
    add_span(table, range.low->threads, range.high->threads);
    add_span(table, range.low->threshold, range.high->threshold);
    grid_add(table, "");
    grid_add(table, "");
}

/* Of the cells from `*next` on that have one scheduler and thread count; moves past them. */
static tied_range next_range(const tune_job *job, const search_result *found, unsigned *next)
{
    tied_range range = {0};
    do {
        if (found->fates[*next] == FATE_TIED) {
            range.high = &tune_job_cell(job, *next)->key;
            range.low = range.low ? range.low : range.high;
        }
    } while (++*next < job->cells->len && job->places[*next].threshold > 0);
    return range;
}

static bool continues(tied_range range, tied_range next)
{
    return range.low && next.low && g_str_equal(range.low->scheduler, next.low->scheduler) &&
           range.low->threshold == next.low->threshold &&
           range.high->threshold == next.high->threshold;
}

static void add_ties(grid *table, const tune_job *job, const search_result *found)
{
    tied_range range = {0};
    for (unsigned i = 0; i < job->cells->len;) {
        tied_range next = next_range(job, found, &i);
        if (continues(range, next)) {
            range.high = next.high;
        } else {
            add_range(table, range);
            range = next;
        }
    }
    add_range(table, range);
}

static void put_settings(GString *out, const tune_job *job, const search_result *found)
{
    static const char *const headings[] = {"",          "scheduler", "threads",
                                           "threshold", "median",    "95% interval"};
    g_autoptr(grid) table = grid_new(TEXT_TERMINAL, "llrrrl");
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
        grid_add(table, headings[i]);
    add_setting(table, "choice", &tune_job_cell(job, found->choice)->key, found->seconds);
    add_setting(table, "default", &job->preset.key, found->preset_seconds);
    if (count_fate(job, found, FATE_TIED) > 1)
        add_ties(table, job, found);
    grid_put(out, table);
}

static void put_gain(GString *out, const tune_job *job, const search_result *found)
{
    interval gain = found->gain;
    if (found->choice == job->preset_index) {
        g_string_append(out, " Gain over the default: none, since it is the choice.\n");
        return;
    }
    if (isnan(gain.value)) {
        g_string_append_printf(out, " Gain over the default: unknown, since it %s.\n",
                               found->preset_cut_off ? "was too slow to wait for" : "failed");
        return;
    }
    g_string_append_printf(out, " Gain over the default: %sx", number_short(gain.value).text);
    if (gain.enough)
        g_string_append_printf(out, " (%s .. %s)", number_short(gain.low).text,
                               number_short(gain.high).text);
    g_string_append_printf(out, " in %u fresh round%s%s.\n", found->final_rounds,
                           text_plural(found->final_rounds),
                           !gain.enough    ? ", too few for an interval"
                           : gain.high < 1 ? "; the default is faster than all that was listed"
                           : gain.low <= 1 ? ", which cannot tell the two apart"
                                           : "");
}

static void put_effort(GString *out, const tune_job *job, const search_result *found)
{
    size_t count = job->cells->len, tied = count_fate(job, found, FATE_TIED);
    size_t cut_off = count_fate(job, found, FATE_CUT_OFF);
    g_string_append_printf(out, " Of %zu setting%s, ", count, text_plural(count));
    if (tied > 1)
        g_string_append_printf(out, "%zu cannot be told from the choice", tied - 1);
    else
        g_string_append(out, "no other comes close");
    if (cut_off)
        g_string_append_printf(out, ", and %zu %s cut off as far slower", cut_off,
                               cut_off == 1 ? "was" : "were");
    g_string_append_printf(out, ".\n That took %zu runs; a full sweep takes %zu.\n", found->runs,
                           count * job->preset.options.rounds);
}

void advice_put_text(GString *out, const tune_job *job, const search_result *found)
{
    g_autofree char *title = cell_job_label(&job->preset.key);
    text_put(out, TEXT_TERMINAL, "%s", title);
    g_string_append_c(out, '\n');
    if (found->choice == NO_SETTING) {
        g_string_append(out, " No setting works.\n");
        return;
    }
    put_settings(out, job, found);
    put_gain(out, job, found);
    put_effort(out, job, found);
}

/* NULL if the setting had none. */
static char *trouble_of(const tune_job *job, const search_result *found, size_t index,
                        const result_set *rows)
{
    const result_cell *stored = results_find(rows, &tune_job_cell(job, index)->key);
    if (!stored)
        return NULL;
    if (stored->failures->len > 0)
        return cell_failures_label(stored);
    if (index == job->cells->len || found->fates[index] != FATE_OUTVOTED)
        return NULL;
    return g_strdup_printf("its answer '%.200s' is not that of most settings",
                           *stored->other_answer ? stored->other_answer : stored->answer);
}

void advice_put_troubles(GString *out, const tune_job *job, const search_result *found,
                         const result_set *rows)
{
    size_t count = 0;
    for (size_t i = 0; i < MAX(job->cells->len, job->preset_index + 1); i++) {
        g_autofree char *trouble = trouble_of(job, found, i, rows);
        if (!trouble || count++ >= TROUBLES_NAMED)
            continue;
        g_autofree char *label = cell_setting_label(&tune_job_cell(job, i)->key);
        text_put(out, TEXT_TERMINAL, " Left out: %s: %s", label, trouble);
        g_string_append_c(out, '\n');
    }
    if (count > TROUBLES_NAMED)
        g_string_append_printf(out, " Left out: %zu more.\n", count - TROUBLES_NAMED);
}

void advice_put_csv_header(GString *out)
{
    g_string_append(out, CSV_CELL_HEADER "seconds,default_seconds,gain,gain_low,gain_high,"
                                         "threads_low,threads_high,threshold_low,threshold_high,"
                                         "settings,tied,runs\n");
}

/* As far as the ties reach along one axis, with the other values as chosen. */
static void put_csv_span(GString *out, const tune_job *job, const search_result *found,
                         bool along_threads)
{
    const cell_key *choice = &tune_job_cell(job, found->choice)->key;
    int64_t low = INT64_MAX, high = 0;
    for (unsigned i = 0; i < job->cells->len; i++) {
        const cell_key *key = &tune_job_cell(job, i)->key;
        if (found->fates[i] != FATE_TIED || !g_str_equal(key->scheduler, choice->scheduler) ||
            (along_threads ? key->threshold != choice->threshold : key->threads != choice->threads))
            continue;
        int64_t value = along_threads ? key->threads : key->threshold;
        low = MIN(low, value);
        high = MAX(high, value);
    }
    csv_put_setting(out, low);
    csv_put_setting(out, high);
}

void advice_put_csv_row(GString *out, const tune_job *job, const search_result *found)
{
    csv_put_cell(out, &tune_job_cell(job, found->choice)->key);
    csv_put_number(out, found->seconds.value);
    csv_put_number(out, found->preset_seconds.value);
    csv_put_number(out, found->gain.value);
    csv_put_number(out, found->gain.enough ? found->gain.low : NAN);
    csv_put_number(out, found->gain.enough ? found->gain.high : NAN);
    put_csv_span(out, job, found, true);
    put_csv_span(out, job, found, false);
    csv_put_number(out, job->cells->len);
    csv_put_number(out, (double)(count_fate(job, found, FATE_TIED) - 1));
    csv_put_number(out, (double)found->runs);
    csv_end_line(out);
}
