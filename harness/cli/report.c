/* heist report: a summary, charts and a page from stored results. */
#include "cli/commands.h"

#include "report/report.h"

#include <stdio.h>

static exit_code report_main(int argc, const char **argv)
{
    g_autofree char *out = NULL;
    const struct poptOption options[] = {
        {"out", 'o', POPT_ARG_STRING, &out, 0,
         "where to write; by default the input, if that is one folder", "DIR"},
        POPT_TABLEEND,
    };
    exit_code code = EXIT_FINE;
    g_auto(GStrv) inputs = cli_parse(&report_command, argc, argv, options, &code);
    if (!inputs)
        return code;
    if (!inputs[0])
        return cli_misuse(&report_command, "name a results folder or a CSV file");
    if (!out && !inputs[1] && g_file_test(inputs[0], G_FILE_TEST_IS_DIR))
        out = g_strdup(inputs[0]);
    if (!out || !*out)
        return cli_misuse(&report_command, "--out must name the folder for the report");

    g_autoptr(GError) error = NULL;
    if (!report_write((const char *const *)inputs, out, &error))
        return cli_error(error);
    g_autofree char *path = g_build_filename(out, REPORT_FILE, NULL);
    puts(path);
    return EXIT_FINE;
}

const cli_command report_command = {
    .name = "report",
    .summary = "make a summary, charts and a page from stored results",
    .usage = "DIR|FILE.csv... --out DIR",
    .details = "Writes summary.csv, report.html, and charts/ with each chart as SVG, PNG and PDF\n"
               "beside the gnuplot script and data that redraw it. A CSV file from another tool\n"
               "needs the columns workload, scheduler, threads and seconds. Several inputs are\n"
               "pooled, unless their builds, programs or machines differ; two that share cells\n"
               "are also shown as old against new.\n\n"
               "Examples:\n"
               "  heist report results/sum\n"
               "  heist report before after --out both\n"
               "  heist report timings.csv --out charts-of-timings\n",
    .main = report_main,
};
