#include "report/table.h"

/* Figures that say more about some workloads than their time does. The rest is in summary.csv. */
static const struct {
    const char *metric, *heading;
} shown_metrics[] = {
    {"items_per_second", "items/s"},
    {"latency_p99_seconds", "p99 latency"},
    {"lateness_p99_seconds", "p99 lateness"},
    {"bytes_each", "memory each"},
};

static void add_header(grid *table)
{
    static const char *const headings[] = {"scheduler", "threads",     "threshold",
                                           "rounds",    "median",      "95% interval",
                                           "speedup",   "95% interval"};
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
        grid_add(table, headings[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(shown_metrics); i++)
        grid_add(table, shown_metrics[i].heading);
    grid_add(table, "verdict");
}

static void add_verdict(grid *table, const cell_summary *cell)
{
    g_autoptr(GString) text = g_string_new(standing_name(cell->rank.standing));
    if (cell->rank.standing == STANDING_SLOWER)
        g_string_printf(text, "%sx slower", number_short(cell->rank.behind.value).text);
    for (unsigned i = 0; i < cell->cell->failures->len; i++)
        g_string_append_printf(
            text, "%s%s", text->len ? ", " : "",
            run_status_name(g_array_index(cell->cell->failures, failure, i).status));
    if (cell->oversubscribed)
        g_string_append(text, text->len ? ", threads > cores" : "threads > cores");
    grid_add(table, text->str);
}

void table_add_range(grid *table, interval range, number_text (*as_text)(double), bool shown)
{
    if (shown)
        grid_addf(table, range.enough ? "%s .. %s" : "(%s .. %s)", as_text(range.low).text,
                  as_text(range.high).text);
    else
        grid_add(table, "");
}

static void add_cell(grid *table, const job_summary *job, const cell_summary *cell)
{
    const cell_key *key = &cell->cell->key;
    unsigned rounds = cell->cell->samples->len;
    bool has_speedup = cell->baseline && job->count > 1;
    grid_add(table, key->scheduler);
    grid_addf(table, "%u", key->threads);
    grid_add(table, key->threshold ? number_setting(key->threshold).text : "");
    grid_addf(table, "%u", rounds);
    grid_add(table, number_seconds(cell->seconds.value).text);
    table_add_range(table, cell->seconds, number_seconds, rounds > 1);
    grid_addf(table, has_speedup ? "%sx" : "%.0s", number_short(cell->speedup.value).text);
    table_add_range(table, cell->speedup, number_short,
                    has_speedup && cell->baseline != cell && rounds > 1);
    for (size_t i = 0; i < G_N_ELEMENTS(shown_metrics); i++) {
        const char *name = shown_metrics[i].metric;
        grid_add(table, number_metric(name, summary_metric(cell, name)).text);
    }
    add_verdict(table, cell);
}

static void put_title(GString *out, const summary *all, const job_summary *job)
{
    const cell_key *key = &job->cells->cell->key;
    g_autofree char *label = cell_job_label(key);
    text_put(out, TEXT_TERMINAL, "%s", label);
    if (all->several_machines)
        text_put(out, TEXT_TERMINAL, " on %s", *key->machine ? key->machine : "an unknown machine");
    g_string_append_c(out, '\n');
}

/* Either all cells share a scheduler as their baseline, or each has its own. */
static void put_baseline(GString *out, const job_summary *job)
{
    if (!job->leader || job->count == 1)
        return;
    const char *scheduler = job->leader->baseline->cell->key.scheduler;
    bool shared = true;
    for (const cell_summary *cell = job->cells; cell < job->cells + job->count; cell++)
        shared &= !cell->baseline || cell->baseline->cell->key.scheduler == scheduler;
    g_autofree char *label = summary_baseline_label(job->leader);
    text_put(out, TEXT_TERMINAL, " Speedup is against %s.",
             shared ? label : "the same scheduler on its fewest threads");
    g_string_append_c(out, '\n');
}

static void put_answer(GString *out, const job_summary *job)
{
    if (!job->leader || !*job->leader->cell->answer)
        return;
    const char *answer = job->leader->cell->answer;
    bool agreed = true;
    for (const cell_summary *cell = job->cells; cell < job->cells + job->count; cell++)
        agreed &= !*cell->cell->answer || cell->cell->answer == answer;
    text_put(out, TEXT_TERMINAL, " Answer: %s%s", answer,
             agreed ? "" : " (the fastest cell's; the answers differ)");
    g_string_append_c(out, '\n');
}

static void put_failures(GString *out, const result_cell *cell)
{
    if (cell->failures->len == 0)
        return;
    g_autofree char *setting = cell_setting_label(&cell->key);
    g_autofree char *what = cell_failures_label(cell);
    text_put(out, TEXT_TERMINAL, " %s: %s", setting, what);
    g_string_append_c(out, '\n');
}

static void put_job(GString *out, const summary *all, const job_summary *job)
{
    g_autoptr(grid) table = grid_new(TEXT_TERMINAL, "lrrrrlrlrrrrl");
    add_header(table);
    for (size_t i = 0; i < job->count; i++)
        add_cell(table, job, &job->cells[i]);
    put_title(out, all, job);
    grid_put(out, table);
    put_baseline(out, job);
    put_answer(out, job);
    for (size_t i = 0; i < job->count; i++)
        put_failures(out, job->cells[i].cell);
}

void table_put_list_title(GString *out, text_style style, const char *title)
{
    g_string_append_printf(out, "\n%s:\n%s", title, style == TEXT_MARKDOWN ? "\n" : "");
}

void table_put_doubts(GString *out, text_style style, const GPtrArray *doubts)
{
    if (doubts->len)
        table_put_list_title(out, style, "Doubts");
    for (unsigned i = 0; i < doubts->len; i++) {
        text_put(out, style, "- %s", (const char *)doubts->pdata[i]);
        g_string_append_c(out, '\n');
    }
}

void table_put_summary(GString *out, const summary *all)
{
    for (size_t i = 0; i < all->job_count; i++) {
        if (i)
            g_string_append_c(out, '\n');
        put_job(out, all, &all->jobs[i]);
    }
    table_put_doubts(out, TEXT_TERMINAL, all->doubts);
}
