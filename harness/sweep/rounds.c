#include "sweep/rounds.h"

#include "base/number.h"
#include "base/shuffle.h"
#include "stats/interval.h"
#include "sweep/measure/program_run.h"
#include "sweep/plan/bounds.h"
#include "sweep/plan/home.h"
#include "sweep/progress.h"

typedef struct entry {
    const plan_cell *cell;
    unsigned index;         /* for the progress */
    unsigned rounds;        /* asked for */
    unsigned rounds_done;   /* before it was entered */
    unsigned statuses_told; /* a bit for each run_status whose message has been shown */
} entry;

typedef struct course {
    GArray *entries; /* entry: those that have rounds left */
    runner *measuring;
    recorder *rows;
    progress *shown;
    GRand *random;
} course;

static void tell_once(course *self, entry *next, const result_row *row)
{
    if (!row->message || next->statuses_told & 1U << row->status)
        return;
    next->statuses_told |= 1U << row->status;
    g_autofree char *label = cell_label(&row->cell);
    progress_say(self->shown, "heist: %s: %s: %s", label,
                 row->status == RUN_OK ? "warning" : run_status_name(row->status), row->message);
}

static bool is_due(const course *self, const entry *next, unsigned round)
{
    return round > next->rounds_done && !recorder_has(self->rows, &next->cell->key, round);
}

static bool run_round(course *self, unsigned round, GError **error)
{
    shuffle_array(self->entries, self->random);
    for (unsigned i = 0; i < self->entries->len; i++) {
        entry *next = &g_array_index(self->entries, entry, i);
        if (!is_due(self, next, round))
            continue;
        result_row row;
        progress_begin(self->shown, &next->cell->key, round);
        if (!runner_measure(self->measuring, next->cell, round, &row, error))
            return false;
        if (recorder_prints(self->rows))
            progress_hide(self->shown);
        if (!recorder_add(self->rows, &row, error))
            return false;
        progress_end(self->shown, next->index);
        tell_once(self, next, &row);
    }
    return true;
}

/* Stored rows are never replaced, so a peer that has been installed since its rounds were skipped
 * makes up for them in later ones. */
static unsigned rounds_to_make_up(const plan_cell *cell, const result_cell *stored)
{
    const peer *other = cell->rival->peer;
    for (unsigned i = 0; other && stored && i < stored->failures->len; i++) {
        const failure *some = &g_array_index(stored->failures, failure, i);
        g_autofree char *missing = peer_missing_message(other);
        g_autofree char *program = home_peer_program(other->name);
        if (program && g_str_equal(some->message, missing))
            return some->count;
    }
    return 0;
}

/* Returns how many of the cell's rows are stored already. */
static unsigned enter(course *self, const plan_cell *cell, unsigned index)
{
    const result_cell *stored = results_find(recorder_results(self->rows), &cell->key);
    entry added = {cell, index, cell->options.rounds + rounds_to_make_up(cell, stored), 0, 0};
    g_array_append_val(self->entries, added);
    unsigned kept = 0;
    for (unsigned round = 1; stored && round <= added.rounds; round++)
        kept += recorder_has(self->rows, &cell->key, round);
    if (stored)
        runner_recall(self->measuring, cell, stored->answer);
    progress_expect(self->shown, index, added.rounds - kept);
    return kept;
}

static void enter_all(course *self, const GPtrArray *cells)
{
    size_t kept = 0;
    unsigned fewest = ROUNDS_MAX, most = 0;
    for (unsigned i = 0; i < cells->len; i++) {
        unsigned stored = enter(self, cells->pdata[i], i);
        kept += stored;
        fewest = MIN(fewest, stored);
        most = MAX(most, stored);
    }
    if (kept > 0)
        progress_say(self->shown, "Resuming: %zu of the runs are already stored.", kept);
    /* A sweep that was cut short leaves cells at most one round apart. */
    if (fewest == 0 && most > 1)
        progress_say(self->shown,
                     "heist: note: the new cells cannot be interleaved with the stored "
                     "rounds; if the machine has drifted since, ratios between them show that too");
}

static bool run_asked_rounds(course *self, const GPtrArray *cells, GError **error)
{
    enter_all(self, cells);
    for (unsigned round = 1; self->entries->len > 0; round++) {
        if (!run_round(self, round, error))
            return false;
        for (unsigned i = self->entries->len; i-- > 0;)
            if (g_array_index(self->entries, entry, i).rounds == round)
                g_array_remove_index_fast(self->entries, i);
    }
    return true;
}

static unsigned count_imprecise(const course *self)
{
    unsigned count = 0;
    for (unsigned i = 0; i < self->entries->len; i++) {
        const plan_cell *cell = g_array_index(self->entries, entry, i).cell;
        count += !precise_enough(results_find(recorder_results(self->rows), &cell->key),
                                 cell->options.precision);
    }
    return count;
}

/* Cells that are precise enough go on too: ratios pair the rounds that two cells share. */
static bool run_added_rounds(course *self, const GPtrArray *cells, double budget, GError **error)
{
    unsigned round = ROUNDS_MAX;
    for (unsigned i = 0; i < cells->len; i++) {
        const plan_cell *cell = cells->pdata[i];
        const entry added = {.cell = cell, .index = i, .rounds_done = cell->options.rounds};
        const result_cell *stored = results_find(recorder_results(self->rows), &cell->key);
        if (cell->options.precision == 0 || !stored || stored->samples->len == 0)
            continue;
        g_array_append_val(self->entries, added);
        round = MIN(round, cell->options.rounds);
    }
    int64_t deadline = g_get_monotonic_time() + (int64_t)(budget * G_USEC_PER_SEC);
    for (unsigned imprecise; (imprecise = count_imprecise(self)) > 0;) {
        if (g_get_monotonic_time() >= deadline || round >= ROUNDS_MAX ||
            recorder_results(self->rows)->rows + self->entries->len > ROWS_MAX) {
            progress_say(
                self->shown,
                "heist: the budget of %s ended after %u rounds; %u of %u cells lack the precision",
                number_seconds(budget).text, round, imprecise, self->entries->len);
            break;
        }
        round++;
        for (unsigned i = 0; i < self->entries->len; i++) {
            const entry *next = &g_array_index(self->entries, entry, i);
            progress_expect(self->shown, next->index, is_due(self, next, round));
        }
        if (!run_round(self, round, error))
            return false;
    }
    return true;
}

bool rounds_run(const GPtrArray *cells, double budget, runner *measuring, recorder *rows,
                GError **error)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(entry));
    g_autoptr(progress) shown = progress_new(cells->len);
    g_autoptr(GRand) random = g_rand_new();
    course self = {entries, measuring, rows, shown, random};
    bool complete =
        run_asked_rounds(&self, cells, error) && run_added_rounds(&self, cells, budget, error);
    return recorder_checkpoint(rows, complete ? error : NULL) && complete;
}

size_t rounds_failed_runs(const GPtrArray *cells, const result_set *rows)
{
    size_t count = 0;
    for (unsigned i = 0; i < cells->len; i++) {
        const result_cell *stored = results_find(rows, &((const plan_cell *)cells->pdata[i])->key);
        for (unsigned j = 0; stored && j < stored->failures->len; j++) {
            const failure *some = &g_array_index(stored->failures, failure, j);
            count += some->status == RUN_SKIPPED ? 0 : some->count;
        }
    }
    return count;
}
