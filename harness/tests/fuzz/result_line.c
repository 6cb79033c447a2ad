/* A program's output, from the pipe to its stored row. */
#include "sweep/measure/result_line.h"
#include "results/pairs.h"
#include "sweep/process/capture.h"
#include "tests/fuzz/fuzz.h"

#include <math.h>
#include <string.h>

static const char *captured(capture *output, const char *text, size_t size, size_t piece)
{
    capture_start(output);
    for (size_t at = 0; at < size; at += piece) {
        capture_stdout(output, text + at, MIN(piece, size - at));
        capture_stderr(output, text + at, MIN(piece, size - at));
    }
    capture_end(output);
    return output->result_line;
}

static void metrics_are_in_their_stored_form(const char *metrics)
{
    g_autoptr(pairs) list = pairs_parse(metrics);
    g_autofree char *again = pairs_format(list);
    require(g_str_equal(again, metrics));
    require(!pairs_get(list, METRIC_MACHINE) && !pairs_get(list, METRIC_NODE));
}

void fuzz_one(const char *text, size_t size)
{
    static capture whole, pieces;
    const char *line = captured(&whole, text, size, size);
    require(g_str_equal(line, captured(&pieces, text, size, size % 7 + 1)));
    require(g_str_equal(whole.tail, pieces.tail) && !strchr(whole.tail, '\n'));

    g_auto(measurement) run = {.seconds = 1, .cpu_seconds = 1};
    result_line_read(line, &run);
    if (run.status == RUN_OK) {
        require(time_is_usable(run.seconds));
        require(run.cpu_seconds >= 0 && isfinite(run.cpu_seconds));
    } else {
        require(run.status == RUN_FAILED && strstr(run.message, "result line"));
    }
    if (run.metrics)
        metrics_are_in_their_stored_form(run.metrics);
    require_row_reads_back(&(result_row){.cell = {.workload = "w", .scheduler = "s", .threads = 1},
                                         .round = 1,
                                         .status = run.status,
                                         .message = run.message,
                                         .seconds = run.seconds,
                                         .cpu_seconds = run.cpu_seconds,
                                         .answer = run.answer,
                                         .metrics = run.metrics});
}
