/* The findings, in plain words. They name a winner only where the ranking does. */
#include "base/number.h"
#include "report/page/sections.h"
#include "report/text.h"

enum {
    RIVALS_NAMED = 3
};

/* The leader is named in full, and the others by how they differ from it. */
static void put_setting(GString *out, const job_summary *job, const cell_summary *cell)
{
    const cell_key *key = key_of(cell);
    const cell_key *leader = key_of(job->leader);
    g_string_append(out, key->scheduler);
    if (key == leader || key->threads != leader->threads)
        g_string_append_printf(out, " on %u thread%s", key->threads, text_plural(key->threads));
    if (key->threshold != 0 && (key == leader || key->threshold != leader->threshold))
        g_string_append_printf(out, " with threshold %s", number_setting(key->threshold).text);
}

static void put_ratio(GString *out, interval ratio, const char *comparison_words)
{
    g_string_append_printf(out, "%s×", number_short(ratio.value).text);
    if (ratio.enough)
        g_string_append_printf(out, " (%s to %s)", number_short(ratio.low).text,
                               number_short(ratio.high).text);
    g_string_append_printf(out, " %s", comparison_words);
}

static size_t count_rivals(const job_summary *job, standing place)
{
    size_t count = 0;
    for (const cell_summary *cell = job->cells; cell < job->cells + job->count; cell++)
        count += cell != job->leader && cell->rank.standing == place;
    return count;
}

static void put_rivals(GString *out, const job_summary *job, standing place)
{
    size_t count = count_rivals(job, place);
    size_t named = 0;
    for (size_t i = 0; i < job->count && named < RIVALS_NAMED; i++) {
        if (&job->cells[i] == job->leader || job->cells[i].rank.standing != place)
            continue;
        named++;
        g_string_append(out, named == 1 ? "" : named == count ? " or " : ", ");
        put_setting(out, job, &job->cells[i]);
    }
    if (named < count)
        g_string_append_printf(out, " or %zu more", count - named);
}

static void put_ranking(GString *out, const job_summary *job)
{
    bool undecided = count_rivals(job, STANDING_UNDECIDED) > 0;
    bool tied = count_rivals(job, STANDING_TIE) > 0;
    if (undecided || tied)
        g_string_append_printf(out, "%s. In front is ", tied ? "A tie" : "Undecided");
    else if (job->leader->rank.standing == STANDING_BEST)
        g_string_append(out, "Fastest is ");
    else
        g_string_append(out, "One setting was timed: ");
    put_setting(out, job, job->leader);
    g_string_append_printf(out, ", at %s", number_seconds(job->leader->seconds.value).text);
    if (tied) {
        g_string_append(out, ", but it cannot be told from ");
        put_rivals(out, job, STANDING_TIE);
    }
    if (undecided) {
        g_string_append(out, "; there are too few rounds to tell it from ");
        put_rivals(out, job, STANDING_UNDECIDED);
    }
    g_string_append_c(out, '.');
}

static void put_margins(GString *out, const job_summary *job)
{
    const cell_summary *leader = job->leader;
    const cell_summary *next = NULL;
    for (const cell_summary *cell = job->cells; cell < job->cells + job->count; cell++)
        if (cell->rank.standing == STANDING_SLOWER &&
            (!next || cell->seconds.value < next->seconds.value))
            next = cell;
    if (leader->baseline != leader && leader->baseline != next) {
        g_autofree char *baseline = summary_baseline_label(leader);
        g_string_append(out, " It has ");
        put_ratio(out, leader->speedup, "the speed of ");
        g_string_append_printf(out, "%s.", baseline);
    }
    if (next) {
        g_string_append(out, " Next comes ");
        put_setting(out, job, next);
        g_string_append(out, ", which takes ");
        put_ratio(out, next->rank.behind, "as long.");
    }
}

/* The cells by threads of the fastest scheduler that ran on several counts; NULL if none did. */
static GPtrArray *best_scaling(const job_summary *job)
{
    g_autoptr(GPtrArray) best = NULL;
    double best_seconds = G_MAXDOUBLE;
    for (scheduler_cells scheduler = {0}; next_scheduler(job, &scheduler);) {
        g_autoptr(GPtrArray) line = scaling_cells(&scheduler);
        if (line->len < 2 || fastest_cell(&scheduler, 0)->seconds.value >= best_seconds)
            continue;
        best_seconds = fastest_cell(&scheduler, 0)->seconds.value;
        g_clear_pointer(&best, g_ptr_array_unref);
        best = g_steal_pointer(&line);
    }
    return g_steal_pointer(&best);
}

/* A tie shows that scaling has stopped only if its interval leaves no room for a real gain. */
static bool may_hide_gain(const cell_summary *fewer, const cell_summary *more)
{
    const double real_gain = 1.25;
    const GArray *before = fewer->cell->samples;
    const GArray *after = more->cell->samples;
    return fewer != more && ratio_interval(before, after, true, ERROR_RATE).high > real_gain;
}

/* Scaling stops at the fewest threads that are not slower, beyond doubt, than the fastest. */
static void put_scaling(GString *out, const GPtrArray *line)
{
    g_autofree rank *ranks = rank_among(line);
    unsigned last = line->len - 1;
    unsigned most = key_of(line->pdata[last])->threads;
    unsigned knee = 0;
    while (knee < last && ranks[knee].standing == STANDING_SLOWER)
        knee++;

    const cell_summary *at_knee = line->pdata[knee];
    const cell_key *key = key_of(at_knee);
    if (ranks[knee].standing == STANDING_UNDECIDED || may_hide_gain(at_knee, line->pdata[last])) {
        g_string_append_printf(out, " More rounds would show how far %s scales.", key->scheduler);
    } else if (knee == last) {
        g_string_append_printf(out,
                               " With %s it still scales at %u threads, the most measured "
                               "(efficiency %s).",
                               key->scheduler, key->threads,
                               number_percent(at_knee->efficiency).text);
    } else {
        g_string_append_printf(out, " With %s, scaling stops at %u thread%s: ", key->scheduler,
                               key->threads, text_plural(key->threads));
        if (ranks[last].standing == STANDING_SLOWER)
            g_string_append_printf(out, "%u take %s× as long as the best.", most,
                                   number_short(ranks[last].behind.value).text);
        else
            g_string_append_printf(out, "up to %u bring no gain that these rounds can show.", most);
    }
}

static void put_finding(page *html, const workload_jobs *workload, const job_summary *job)
{
    g_autoptr(GString) text = g_string_new(NULL);
    put_ranking(text, job);
    put_margins(text, job);
    g_autoptr(GPtrArray) line = best_scaling(job);
    if (line)
        put_scaling(text, line);

    g_autofree char *title = workload_title(workload);
    cell_key key = *key_of(job->cells);
    key.workload = title;
    g_autofree char *subject = cell_job_label(&key);
    page_item(html, subject, text->str);
}

void put_findings(page *html, const workload_jobs *workload, size_t limit)
{
    g_autofree char *title = workload_title(workload);
    g_autoptr(GPtrArray) jobs = jobs_by_interest(workload);
    if (jobs->len == 0)
        page_item(html, title, "No run gave a time.");
    for (unsigned i = 0; i < MIN(jobs->len, limit); i++)
        put_finding(html, workload, jobs->pdata[i]);
    if (jobs->len > limit) {
        g_autofree char *rest =
            g_strdup_printf("Its other sizes and parameters (%zu more) are ranked in summary.csv.",
                            jobs->len - limit);
        page_item(html, title, rest);
    }
}
