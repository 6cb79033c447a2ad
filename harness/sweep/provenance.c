#include "sweep/provenance.h"

#include "build_facts.h"
#include "sweep/measure/program_run.h"
#include "sweep/plan/home.h"
#include "sweep/plan/identity.h"

#include <string.h>

char *shell_words(const char *const *words)
{
    GString *line = g_string_new(NULL);
    for (const char *const *word = words; *word; word++) {
        size_t harmless = strspn(*word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "%+,-./:=@_");
        g_autofree char *quoted = harmless && !(*word)[harmless] ? NULL : g_shell_quote(*word);
        g_string_append_printf(line, "%s%s", word == words ? "" : " ", quoted ? quoted : *word);
    }
    return g_string_free(line, FALSE);
}

manifest *provenance_brief(const launcher *processes)
{
    manifest *run = manifest_new();
    run->heist_version = g_strdup(HEIST_VERSION);
    run->host = machine_describe(launcher_usable_cores(processes));
    return run;
}

/* Each option with its values as typed. Where the results go is no part of an experiment. */
static json_t *describe_experiment(const experiment *asked)
{
    json_t *described = json_object();
    if (asked->section)
        json_object_set_new(described, "section", manifest_string(asked->section));
    for (unsigned i = 0; i < asked->settings->len; i++) {
        const setting *given = asked->settings->pdata[i];
        const char *name = option_table[given->option].name;
        if (given->option == OPTION_OUT)
            continue;
        if (!json_object_get(described, name))
            json_object_set_new(described, name, json_array());
        json_array_append_new(json_object_get(described, name), manifest_string(given->value));
    }
    return described;
}

static void add_sweep(manifest *run, const plan *cells, const GPtrArray *experiments)
{
    json_t *described = json_array();
    for (unsigned i = 0; i < experiments->len; i++)
        json_array_append_new(described, describe_experiment(experiments->pdata[i]));
    json_object_set_new(run->sweep, "experiments", described);
    json_object_set_new(run->sweep, "cells", json_integer(cells->cells->len));
}

static void add_code(manifest *run, const plan *cells)
{
    GHashTableIter sources;
    g_hash_table_iter_init(&sources, cells->sources);
    for (gpointer name = NULL, identity = NULL; g_hash_table_iter_next(&sources, &name, &identity);)
        json_object_set_new(run->sources, name, manifest_string(identity));

    json_t *compilers = json_object();
    g_autoptr(GHashTable) asked = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < cells->cells->len; i++) {
        const plan_cell *cell = cells->cells->pdata[i];
        const peer *other = cell->rival->peer;
        if (cell->work->compiled_with)
            json_object_set_new(compilers, cell->key.workload,
                                manifest_string(cell->work->compiled_with));
        g_autofree char *version =
            other && g_hash_table_add(asked, (gpointer)other) ? peer_version(other) : NULL;
        if (version)
            json_object_set_new(run->peers, other->name, manifest_string(version));
    }
    json_object_set_new(run->sweep, "plugin_compilers", compilers);
}

manifest *provenance_full(const launcher *processes, const plan *cells,
                          const GPtrArray *experiments, const char *const *argv)
{
    manifest *run = provenance_brief(processes);
    run->build = identity_of_files(OWN_EXECUTABLE, NULL);
    run->compiler = g_strdup(HEIST_COMPILER);
    run->flags = g_strdup(HEIST_COMPILER_FLAGS);
    g_autofree char *words = shell_words(argv);
    g_autofree char *line = g_strconcat("heist ", words, NULL);
    json_array_append_new(run->commands, manifest_string(line));
    add_sweep(run, cells, experiments);
    add_code(run, cells);
    return run;
}
