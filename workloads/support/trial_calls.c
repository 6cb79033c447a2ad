/* The functions of workload.h. */
#include "workloads/support/trial_state.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void make_one_line(char *text)
{
    for (; *text; text++)
        if ((unsigned char)*text < ' ')
            *text = ' ';
}

__attribute__((format(printf, 3, 0))) static void end_as(heist_trial *trial, trial_status status,
                                                         const char *format, va_list arguments)
{
    trial_state *state = trial_state_of(trial);
    pthread_mutex_lock(&state->lock);
    if (state->status == TRIAL_OK) {
        state->status = status;
        vsnprintf(state->message, sizeof state->message, format, arguments);
        make_one_line(state->message);
    }
    pthread_mutex_unlock(&state->lock);
}

void heist_fail(heist_trial *trial, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    end_as(trial, TRIAL_FAILED, format, arguments);
    va_end(arguments);
}

void heist_wrong(heist_trial *trial, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    end_as(trial, TRIAL_WRONG, format, arguments);
    va_end(arguments);
}

bool heist_succeeded(heist_trial *trial, heist_status status, const char *doing)
{
    if (status == HEIST_OK)
        return true;
    heist_fail(trial, "%s: %s", doing,
               status == HEIST_SYSTEM ? strerror(errno) : heist_status_text(status));
    return false;
}

/* A choice counts as text. */
static const param_value *value_of(heist_trial *trial, const char *name, heist_param_kind kind)
{
    static const param_value nothing;
    trial_state *state = trial_state_of(trial);
    param_problem problem;
    const heist_param *param = param_find(state->workload, name, &problem);
    if (!param)
        heist_fail(trial, "%s", problem.text);
    else if (kind != (param->kind == HEIST_PARAM_CHOICE ? HEIST_PARAM_TEXT : param->kind))
        heist_fail(trial, "parameter %s is read as another kind than it was declared", name);
    else
        return &state->values[param - state->workload->params];
    return &nothing;
}

int64_t heist_param_integer(heist_trial *trial, const char *name)
{
    return value_of(trial, name, HEIST_PARAM_INTEGER)->integer;
}

double heist_param_real(heist_trial *trial, const char *name)
{
    return value_of(trial, name, HEIST_PARAM_REAL)->real;
}

heist_time heist_param_duration(heist_trial *trial, const char *name)
{
    return value_of(trial, name, HEIST_PARAM_DURATION)->integer;
}

const char *heist_param_text(heist_trial *trial, const char *name)
{
    return value_of(trial, name, HEIST_PARAM_TEXT)->text;
}

bool heist_param_is(heist_trial *trial, const char *name, const char *choice)
{
    return strcmp(heist_param_text(trial, name), choice) == 0;
}

void heist_answer(heist_trial *trial, const char *format, ...)
{
    char *answer;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&answer, format, arguments);
    va_end(arguments);
    if (length < 0) {
        heist_fail(trial, "no memory for the answer");
        return;
    }
    make_one_line(answer);
    trial_state *state = trial_state_of(trial);
    pthread_mutex_lock(&state->lock);
    free(state->answer);
    state->answer = answer;
    pthread_mutex_unlock(&state->lock);
}

static bool store_metric(trial_state *state, const trial_metric *metric)
{
    pthread_mutex_lock(&state->lock);
    size_t place = 0;
    while (place < state->metric_count && strcmp(state->metrics[place].name, metric->name) != 0)
        place++;
    if (place < TRIAL_MAX_METRICS) {
        state->metrics[place] = *metric;
        state->metric_count += place == state->metric_count;
    }
    pthread_mutex_unlock(&state->lock);
    return place < TRIAL_MAX_METRICS;
}

void heist_metric(heist_trial *trial, const char *name, double value)
{
    trial_metric metric = {.value = value};
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_");
    if (length == 0 || name[length] || length >= sizeof metric.name) {
        heist_fail(trial, "metric '%.80s': a name is 1 to %zu of a-z, 0-9 and _", name,
                   sizeof metric.name - 1);
        return;
    }
    memcpy(metric.name, name, length);
    if (isfinite(value) && !store_metric(trial_state_of(trial), &metric))
        heist_fail(trial, "metric %s: a run has at most %d metrics", name, TRIAL_MAX_METRICS);
}

double heist_trial_seconds(const heist_trial *trial)
{
    return ((const trial_state *)trial)->seconds;
}

void *heist_allocate(heist_trial *trial, int64_t count, size_t size)
{
    void *memory = calloc(count > 0 ? (size_t)count : 1, size);
    if (!memory)
        heist_fail(trial, "out of memory: %.0f MB are needed", (double)count * (double)size / 1e6);
    return memory;
}
