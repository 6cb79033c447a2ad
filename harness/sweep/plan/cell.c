#include "sweep/plan/cell.h"

static void set_amount(pairs *values, const char *name, int64_t amount)
{
    g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT, amount);
    if (amount > 0)
        pairs_set(values, name, text);
}

GStrv cell_command(const plan_cell *cell, GError **error)
{
    g_autoptr(pairs) values = pairs_parse(cell->params);
    set_amount(values, "threads", cell->key.threads);
    set_amount(values, "threshold", cell->key.threshold);
    set_amount(values, "size", cell->key.size);
    if (cell->rival->scheduler_word)
        pairs_set(values, "scheduler", cell->rival->scheduler_word);
    return template_fill(cell->rival->command, values, error);
}
