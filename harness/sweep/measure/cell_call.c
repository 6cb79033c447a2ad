#include "sweep/measure/cell_call.h"

GVariant *cell_settings_pack(const plan_cell *cell)
{
    /* A trial takes its parameters as typed, not as they are escaped for storing. */
    g_autoptr(pairs) params = pairs_parse(cell->params);
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < pairs_count(params); i++)
        g_string_append_printf(text, "%s%s=%s", i ? " " : "", pairs_name(params, i),
                               pairs_value(params, i));
    return g_variant_new(CELL_SETTINGS_TYPE, cell->key.size, cell->key.threshold, cell->key.threads,
                         text->str);
}

trial_settings cell_settings_unpack(GVariant *packed)
{
    trial_settings settings;
    g_variant_get(packed, "(xxu&s)", &settings.size, &settings.threshold, &settings.threads,
                  &settings.params);
    return settings;
}

static GVariant *load_and_call(GVariant *argument, struct hwloc_topology *topology)
{
    guint64 address = 0;
    const char *locator = NULL;
    g_autoptr(GVariant) settings = NULL;
    g_autoptr(GVariant) extra = NULL;
    gboolean plain = FALSE, pin = FALSE;
    loaded_cell cell = {.pool.topology = topology};
    g_variant_get(argument, "(t^&ay@" CELL_SETTINGS_TYPE "bubxv)", &address, &locator, &settings,
                  &plain, &cell.pool.scheduler, &pin, &cell.warmup, &extra);
    cell.workload = subject_load(locator);
    cell.settings = cell_settings_unpack(settings);
    cell.plain = plain;
    cell.pool.workers = cell.settings.threads;
    cell.pool.pin = pin;
    return ((cell_function *)(uintptr_t)address)(&cell, extra);
}

bool cell_call(launcher *processes, const plan_cell *cell, cell_function *function, GVariant *extra,
               child_outcome *outcome, GError **error)
{
    GVariant *argument = g_variant_new(
        "(t^ay@" CELL_SETTINGS_TYPE "bubxv)", (guint64)(uintptr_t)function, cell->work->locator,
        cell_settings_pack(cell), cell->rival->kind == CONTENDER_PLAIN, cell->rival->scheduler,
        cell->options.pin, cell->options.warmup, extra ? extra : g_variant_new("()"));
    return launcher_call(processes, load_and_call, argument, cell->options.timeout, outcome, error);
}
