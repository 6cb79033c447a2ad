#include "sweep/measure/result_line.h"

#include "results/pairs.h"
#include "sweep/process/capture.h"
#include "workloads/support/number.h"

#include <string.h>

#define SPACES " \t\r"

/* Returns what is wrong with the word, or NULL. */
static const char *read_figure(char *word, pairs *metrics, measurement *result)
{
    const char *name = strsep(&word, "=");
    double value = 0;
    if (!word || !name[0])
        return "is not NAME=NUMBER";
    bool is_number = number_parse_real(word, &value) == NUMBER_OK;
    if (g_ascii_strcasecmp(name, "seconds") == 0) {
        result->seconds = value;
        return is_number && time_is_usable(value) ? NULL : "is not a number of seconds above 0";
    }
    if (g_ascii_strcasecmp(name, "cpu_seconds") == 0) {
        result->cpu_seconds = value;
        return is_number && (value == 0 || time_is_usable(value)) ? NULL
                                                                  : "is not a number of seconds";
    }
    if (g_str_equal(name, METRIC_MACHINE) || g_str_equal(name, METRIC_NODE))
        return "uses a name that heist keeps for itself";
    if (is_number)
        pairs_set_number(metrics, name, value);
    else
        pairs_set(metrics, name, word);
    return NULL;
}

void result_line_read(const char *line, measurement *result)
{
    if (!g_str_has_prefix(line, RESULT_LINE_PREFIX))
        return;
    if (strlen(line) > FIELD_MAX_BYTES) {
        measurement_judge(result, RUN_FAILED, "its result line is too long: the limit is %d bytes",
                          FIELD_MAX_BYTES);
        return;
    }
    g_autoptr(pairs) metrics = pairs_new();
    for (const char *at = line + strlen(RESULT_LINE_PREFIX); *(at += strspn(at, SPACES));) {
        if (g_ascii_strncasecmp(at, "answer=", strlen("answer=")) == 0) {
            /* Otherwise the wall time would stand in for it without a word. */
            if (strstr(at, " seconds=") && strcasestr(line, "seconds=") > at) {
                measurement_judge(result, RUN_FAILED, "in its result line, answer= must be last");
                return;
            }
            result->answer = g_strstrip(g_strdup(at + strlen("answer=")));
            break;
        }
        size_t length = strcspn(at, SPACES);
        g_autofree char *word = g_strndup(at, length);
        const char *fault = read_figure(word, metrics, result);
        if (fault) {
            measurement_judge(result, RUN_FAILED, "in its result line, '%.*s' %s",
                              (int)MIN(length, 80), at, fault);
            return;
        }
        at += length;
    }
    result->metrics = pairs_format(metrics);
}
