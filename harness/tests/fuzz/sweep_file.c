/* A sweep file, from its text to its cells. Nothing is run. */
#include "sweep/plan/sweep_file.h"
#include "results/csv_write.h"
#include "sweep/plan/bounds.h"
#include "sweep/plan/plan.h"
#include "tests/fuzz/fuzz.h"

#include <heist/pool.h>
#include <signal.h>
#include <string.h>

/* Plug-ins' paths start in this folder, so none is found. */
#define PATH "/dev/null/in.ini"

static launcher *processes(void)
{
    static launcher *started;
    if (!started) {
        started = launcher_start(false, NULL);
        signal(SIGINT, SIG_DFL);
        signal(SIGTERM, SIG_DFL);
    }
    return started;
}

/* All that was understood, with its line numbers; or the error. */
static char *understood(const char *text, GPtrArray *experiments)
{
    g_autoptr(GError) error = NULL;
    if (!accepted(sweep_file_parse(PATH, text, experiments, &error), &error, PATH)) {
        require(experiments->len == 0);
        return g_strdup(error->message);
    }
    require(experiments->len > 0);
    GString *all = g_string_new(NULL);
    for (unsigned i = 0; i < experiments->len; i++) {
        const experiment *section = experiments->pdata[i];
        g_string_append_printf(all, "%s %s\n", section->origin,
                               section->section ? section->section : "");
        for (unsigned j = 0; j < section->settings->len; j++) {
            const setting *given = section->settings->pdata[j];
            g_string_append_printf(all, "%s = %s\n", given->origin, given->value);
        }
    }
    return g_string_free(all, FALSE);
}

static void saved_on_windows_and_indented_it_is_the_same(const char *text, const char *wanted)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autofree char *joined = g_strjoinv("\r\n \t", lines);
    g_autofree char *saved = g_strconcat("\uFEFF", joined, NULL);
    g_autoptr(GPtrArray) experiments = experiment_array_new();
    g_autofree char *got = understood(saved, experiments);
    require(g_str_equal(got, wanted));
}

static void its_cells_can_be_run_and_stored(const GPtrArray *experiments)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(plan) made = plan_new(experiments, PLAN_ALL_SETTINGS, processes(), &error);
    if (!accepted(made != NULL, &error, PATH))
        return;
    require(made->cells->len >= 1 && made->cells->len <= CELLS_MAX);
    for (unsigned i = 0; i < made->cells->len; i++) {
        const plan_cell *cell = made->cells->pdata[i];
        require(cell->key.threads >= 1 && cell->key.threads <= HEIST_MAX_WORKERS);
        require(cell->options.rounds >= 1 && cell->options.rounds <= ROUNDS_MAX);
        require(cell->options.timeout > 0 && cell->options.timeout <= SECONDS_MAX);
        require(csv_cell_reads_back(&cell->key));
    }
    const plan_cell *last = made->cells->pdata[made->cells->len - 1];
    require_row_reads_back(&(result_row){.cell = last->key, .round = 1, .seconds = 1});
}

void fuzz_one(const char *text, size_t size G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) experiments = experiment_array_new();
    g_autofree char *meaning = understood(text, experiments);
    if (!strchr(text, '\r'))
        saved_on_windows_and_indented_it_is_the_same(text, meaning);
    if (experiments->len > 0 && !strchr(text, '/')) /* an absolute path could be a real plug-in */
        its_cells_can_be_run_and_stored(experiments);
}
