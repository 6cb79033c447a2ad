#include "sweep/process/capture.h"

#include <string.h>

void capture_start(capture *output)
{
    output->line_length = output->tail_length = 0;
    output->tail_is_cut = false;
    output->result_line[0] = '\0';
}

static void end_line(capture *output)
{
    size_t length = output->line_length, prefix = strlen(RESULT_LINE_PREFIX);
    output->line_length = 0;
    if (length < prefix || memcmp(output->line, RESULT_LINE_PREFIX, prefix) != 0 ||
        !memchr(output->line, '=', length))
        return;
    memcpy(output->result_line, output->line, length);
    output->result_line[length] = '\0';
}

/* Fortran starts each line with a space. */
static void extend_line(capture *output, const char *bytes, const char *end)
{
    while (output->line_length == 0 && bytes < end && (*bytes == ' ' || *bytes == '\t'))
        bytes++;
    size_t kept = MIN((size_t)(end - bytes), sizeof output->line - output->line_length);
    memcpy(output->line + output->line_length, bytes, kept);
    output->line_length += kept;
}

/* A progress bar ends its lines with a carriage return alone. */
static void take_up_to_newline(capture *output, const char *bytes, const char *end)
{
    for (const char *cut; (cut = memchr(bytes, '\r', (size_t)(end - bytes))); bytes = cut + 1) {
        extend_line(output, bytes, cut);
        end_line(output);
    }
    extend_line(output, bytes, end);
}

void capture_stdout(capture *output, const char *bytes, size_t count)
{
    for (const char *end = bytes + count; bytes < end;) {
        const char *newline = memchr(bytes, '\n', (size_t)(end - bytes));
        take_up_to_newline(output, bytes, newline ? newline : end);
        if (!newline)
            return;
        end_line(output);
        bytes = newline + 1;
    }
}

void capture_stderr(capture *output, const char *bytes, size_t count)
{
    size_t fresh = MIN(count, COMPLAINT_MAX_BYTES);
    size_t old = MIN(output->tail_length, COMPLAINT_MAX_BYTES - fresh);
    output->tail_is_cut |= fresh + old < count + output->tail_length;
    memmove(output->tail, output->tail + output->tail_length - old, old);
    memcpy(output->tail + old, bytes + count - fresh, fresh);
    output->tail_length = old + fresh;
}

void capture_end(capture *output)
{
    end_line(output);
    for (size_t i = 0; i < output->tail_length; i++)
        if (g_ascii_iscntrl(output->tail[i]))
            output->tail[i] = ' ';
    output->tail[output->tail_length] = '\0';
    if (output->tail_is_cut)
        memset(output->tail, '.', 3);
    g_strstrip(output->tail);
}
