/* heist run: measures and prints. */
#include "cli/bench.h"
#include "cli/commands.h"
#include "sweep/provenance.h"

static exit_code run_main(int argc, const char **argv)
{
    const bench_usage usage = {&run_command, PLAN_ONE_SETTING, 1U << OPTION_OUT, NULL};
    exit_code code = EXIT_FINE;
    g_autoptr(bench) self = bench_open(&usage, argc, argv, &code);
    if (!self)
        return code;

    bool csv = self->plan->options.csv;
    g_autoptr(recorder) rows =
        recorder_in_memory(provenance_brief(self->processes), self->processes, csv);
    g_autoptr(GError) error = NULL;
    bool complete = bench_measure(self, rows, &error);
    /* Nothing is stored, so after Ctrl-C this is all that is left of the runs so far. */
    if (!csv && recorder_results(rows)->rows > 0)
        bench_print_results(recorder_results(rows));
    return complete ? bench_verdict(self, rows) : cli_error(error);
}

const cli_command run_command = {
    .name = "run",
    .summary = "measure and print; stores nothing",
    .usage = "WORKLOAD...|FILE.ini [OPTIONS]",
    .details = BENCH_HELP
    "By default it makes 10 rounds of stealing on max threads.\n"
    "\n"
    "Examples:\n"
    "  heist run fib --size 35 --scheduler plain,stealing --threads 1,max\n"
    "  heist run topk --size 1e8 --set k=10,1000 --format csv\n"
    "  heist run mine.c --precision 2%\n"
    "  heist run --command 'env OMP_NUM_THREADS={threads} ./solver' --threads 1..4\n",
    .main = run_main,
};
