/* What is kept of a child's output, in fixed memory however much it prints. */
#ifndef HARNESS_SWEEP_CAPTURE_H
#define HARNESS_SWEEP_CAPTURE_H

#include "results/row.h"

#define RESULT_LINE_PREFIX "heist:"
#define COMPLAINT_MAX_BYTES 400

typedef struct capture {
    size_t line_length, tail_length;
    bool tail_is_cut;
    char tail[COMPLAINT_MAX_BYTES + 1];
    /* A longer line is cut to one byte more than a field, which tells its reader. */
    char result_line[FIELD_MAX_BYTES + 2];
    char line[FIELD_MAX_BYTES + 1];
} capture;

void capture_start(capture *output);
void capture_stdout(capture *output, const char *bytes, size_t count);
void capture_stderr(capture *output, const char *bytes, size_t count);

/* After this, `result_line` and `tail` are each one line of text. */
void capture_end(capture *output);

#endif
