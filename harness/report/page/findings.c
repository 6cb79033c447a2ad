/* The findings, in plain words. They name a winner only where the ranking does. */
#include "base/number.h"
#include "report/charts/family.h"
#include "report/page/sections.h"
#include "report/text.h"
#include "results/pairs.h"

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

static const char *separator(size_t named, size_t count)
{
    return named == 1 ? "" : named == count ? " or " : ", ";
}

static void put_rivals(GString *out, const job_summary *job, standing place)
{
    size_t count = count_rivals(job, place);
    size_t named = 0;
    for (size_t i = 0; i < job->count && named < RIVALS_NAMED; i++) {
        if (&job->cells[i] == job->leader || job->cells[i].rank.standing != place)
            continue;
        named++;
        g_string_append(out, separator(named, count));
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
        g_string_append_printf(out, ": %zu settings take %u rounds", job->count,
                               rank_rounds_needed(job->count));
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

/* A value of a parameter, ranked by its fastest cell. */
typedef struct ranked_value {
    const family_member *member;
    rank rank;
} ranked_value;

static double seconds_of(const ranked_value *value)
{
    return value->member->job->leader->seconds.value;
}

static int order_values(gconstpointer a, gconstpointer b)
{
    return (seconds_of(a) > seconds_of(b)) - (seconds_of(a) < seconds_of(b));
}

/* Fastest first. All cells are ranked together, or a value with more of them would have more luck;
 * and a value is slower only if all of its cells are. */
static GArray *rank_values(const job_family *family)
{
    const family_member *members = &g_array_index(family->members, family_member, 0);
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    for (unsigned i = 0; i < family->members->len; i++)
        for (size_t j = 0; j < members[i].job->count; j++)
            g_ptr_array_add(cells, &members[i].job->cells[j]);
    g_autofree rank *ranks = rank_among(cells);

    GArray *values = g_array_new(FALSE, FALSE, sizeof(ranked_value));
    const rank *own = ranks;
    for (unsigned i = 0; i < family->members->len; own += members[i++].job->count) {
        const job_summary *job = members[i].job;
        ranked_value value = {&members[i], own[job->leader - job->cells]};
        for (size_t j = 0; j < job->count && value.rank.standing == STANDING_SLOWER; j++)
            if (own[j].standing != STANDING_NONE)
                value.rank.standing = own[j].standing;
        g_array_append_val(values, value);
    }
    g_array_sort(values, order_values);
    return values;
}

/* Names those behind the first that are, or are not, slower beyond doubt. Returns how many. */
static size_t put_values(GString *out, const GArray *values, bool slower, const char *opening)
{
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    for (unsigned i = 1; i < values->len; i++)
        if ((g_array_index(values, ranked_value, i).rank.standing == STANDING_SLOWER) == slower)
            g_ptr_array_add(wanted, &g_array_index(values, ranked_value, i));
    g_string_append(out, wanted->len ? opening : "");
    for (unsigned i = 0; i < MIN(wanted->len, RIVALS_NAMED); i++) {
        const ranked_value *value = wanted->pdata[i];
        g_string_append(out, slower && i > 0 ? "; " : separator(i + 1, wanted->len));
        g_string_append(out, value->member->value);
        if (slower) {
            g_string_append(out, " takes ");
            put_ratio(out, value->rank.behind, "as long");
        }
    }
    if (wanted->len > RIVALS_NAMED)
        g_string_append_printf(out, slower ? "; and %u more" : " or %u more",
                               wanted->len - RIVALS_NAMED);
    g_string_append(out, wanted->len ? "." : "");
    return wanted->len;
}

static void put_parameter(page *html, const char *title, const job_family *family)
{
    g_autoptr(GArray) values = rank_values(family);
    const family_member *first = g_array_index(values, ranked_value, 0).member;
    g_autoptr(GString) rest = g_string_new(NULL);
    bool clear = put_values(rest, values, false, " These rounds cannot tell it from ") == 0;
    put_values(rest, values, true, " Slower: ");

    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s %s=%s, at %s (", clear ? "The fastest value is" : "In front is",
                    family->swept, first->value,
                    number_seconds(first->job->leader->seconds.value).text);
    put_setting(text, first->job, first->job->leader);
    g_string_append_printf(text, ").%s", rest->str);

    cell_key key = *key_of(first->job->cells);
    g_autoptr(pairs) params = pairs_parse(key.params);
    pairs_set(params, family->swept, "*");
    g_autofree char *others = pairs_format(params);
    key.workload = title;
    key.params = others;
    g_autofree char *subject = cell_job_label(&key);
    page_item(html, subject, text->str);
}

/* One for each parameter, from the family of the most interesting job. Returns how many. */
static size_t put_parameters(page *html, const char *title, const GPtrArray *jobs, size_t limit)
{
    g_autoptr(GPtrArray) families = families_find(jobs);
    const char *last = NULL;
    size_t count = 0;
    for (unsigned i = 0; i < families->len && count < limit; i++) {
        const job_family *family = families->pdata[i];
        if (g_str_equal(family->swept, "size") || g_strcmp0(family->swept, last) == 0)
            continue;
        put_parameter(html, title, family);
        last = family->swept;
        count++;
    }
    return count;
}

void put_findings(page *html, const workload_jobs *workload, size_t limit)
{
    g_autofree char *title = workload_title(workload);
    g_autoptr(GPtrArray) jobs = jobs_by_interest(workload);
    if (jobs->len == 0)
        page_item(html, title, "No run gave a time.");
    limit -= put_parameters(html, title, jobs, limit / 2);
    for (unsigned i = 0; i < MIN(jobs->len, limit); i++)
        put_finding(html, workload, jobs->pdata[i]);
    if (jobs->len > limit) {
        g_autofree char *rest =
            g_strdup_printf("Its other sizes and parameters (%zu more) are ranked in summary.csv.",
                            jobs->len - limit);
        page_item(html, title, rest);
    }
}
