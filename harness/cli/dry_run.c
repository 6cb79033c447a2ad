#include "cli/dry_run.h"

#include "cli/command.h"
#include "results/csv_write.h"
#include "sweep/provenance.h"

#include <stdio.h>

static void put_cell(GString *out, const plan_cell *cell, bool csv)
{
    g_auto(GStrv) words = cell->rival->command ? cell_command(cell, NULL) : NULL;
    g_autofree char *command = words ? shell_words((const char *const *)words) : NULL;
    if (csv) {
        csv_put_cell(out, &cell->key);
        csv_put_number(out, cell->options.rounds);
        csv_put_text(out, command);
        csv_end_line(out);
        return;
    }
    g_autofree char *label = cell_label(&cell->key);
    g_string_append_printf(out, "%s%s%s\n", label, command ? ": " : "", command ? command : "");
}

void dry_run_print(const plan *cells)
{
    if (cells->options.csv)
        puts(CSV_CELL_HEADER "rounds,command");
    size_t runs = 0;
    g_autoptr(GString) line = g_string_new(NULL);
    for (unsigned i = 0; i < cells->cells->len; i++) {
        const plan_cell *cell = cells->cells->pdata[i];
        put_cell(g_string_truncate(line, 0), cell, cells->options.csv);
        fputs(line->str, stdout);
        runs += cell->options.rounds;
    }
    cli_flush();
    fprintf(stderr, "%u %s, %zu %s\n", cells->cells->len, cells->cells->len == 1 ? "cell" : "cells",
            runs, runs == 1 ? "run" : "runs");
}
