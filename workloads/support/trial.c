#include "workloads/support/trial_state.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WORKER_STACK_SIZE = 64 << 20
};

static void call(heist_trial *trial, void (*hook)(heist_trial *))
{
    if (hook && trial_status_of(trial) == TRIAL_OK)
        hook(trial);
}

static void set_param(trial_state *state, const char *name, const char *text)
{
    param_problem problem;
    const heist_param *param = param_find(state->workload, name, &problem);
    if (!param ||
        !param_parse(param, text, &state->values[param - state->workload->params], &problem))
        heist_fail(&state->trial, "%s", problem.text);
}

static void set_params(trial_state *state, const char *pairs)
{
    const heist_param *params = state->workload->params;
    for (size_t i = 0; params && params[i].name; i++)
        set_param(state, params[i].name, params[i].preset ? params[i].preset : "");
    char *copy = strdup(pairs ? pairs : "");
    if (!copy)
        heist_fail(&state->trial, "no memory for the parameters");
    for (char *rest = copy, *value; (value = strsep(&rest, " "));) {
        const char *name = strsep(&value, "=");
        if (value)
            set_param(state, name, value);
        else if (*name)
            heist_fail(&state->trial, "'%.80s' is not NAME=VALUE", name);
    }
    free(copy);
}

static void check_sizes(heist_trial *trial, const heist_workload *workload)
{
    if (trial->size < 0 || trial->threshold < 0)
        heist_fail(trial, "%s: size and threshold must be positive", workload->name);
    if (workload->max_size && trial->size > workload->max_size)
        heist_fail(trial, "%s: size %" PRId64 " is too large; it must be at most %" PRId64,
                   workload->name, trial->size, workload->max_size);
}

heist_trial *trial_new(const heist_workload *workload, const trial_settings *settings)
{
    trial_state *state = calloc(1, sizeof *state + param_count(workload) * sizeof(param_value));
    if (!state)
        return NULL;
    pthread_mutex_init(&state->lock, NULL);
    state->workload = workload;
    heist_trial *trial = &state->trial;
    trial->size = settings->size ? settings->size : workload->size;
    trial->threshold = settings->threshold ? settings->threshold : workload->threshold;
    trial->threads = settings->threads ? settings->threads : 1;
    check_sizes(trial, workload);
    set_params(state, settings->params);
    call(trial, workload->validate);
    return trial;
}

void trial_free(heist_trial *trial)
{
    if (!trial)
        return;
    trial_state *state = trial_state_of(trial);
    trial->pool = NULL;
    if (state->is_set_up && state->workload->teardown)
        state->workload->teardown(trial);
    pthread_mutex_destroy(&state->lock);
    free(state->answer);
    free(state);
}

void trial_setup(heist_trial *trial)
{
    trial_state *state = trial_state_of(trial);
    state->is_set_up = trial_status_of(trial) == TRIAL_OK;
    call(trial, state->workload->setup);
}

void trial_reset(heist_trial *trial, heist_pool *pool)
{
    trial->pool = pool;
    call(trial, trial_state_of(trial)->workload->reset);
}

typedef struct batch {
    heist_trial *trial;
    void (*hook)(heist_trial *); /* NULL for `run` */
    int64_t count;
    heist_time elapsed;
} batch;

static int64_t repeat(heist_ctx *heist, void *arg)
{
    batch *work = arg;
    heist_trial *trial = work->trial;
    void (*run)(heist_ctx *, heist_trial *) = trial_state_of(trial)->workload->run;
    int64_t first = 0;
    heist_time start = heist_now();
    for (int64_t i = 0; i < work->count && trial->result == first; i++) {
        trial->result = 0;
        if (work->hook)
            work->hook(trial);
        else
            run(heist, trial);
        first = i ? first : trial->result;
    }
    work->elapsed = heist_now() - start;
    if (trial->result != first)
        heist_wrong(trial, "repetitions gave different answers: %" PRId64 " and %" PRId64, first,
                    trial->result);
    return 0;
}

static void *repeat_on_thread(void *work)
{
    repeat(NULL, work);
    return NULL;
}

/* Ordinary C may recurse as deep as a task, whatever limit the user has on the main stack. */
static void repeat_on_large_stack(batch *work)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, WORKER_STACK_SIZE);
    pthread_t thread;
    int error = pthread_create(&thread, &attributes, repeat_on_thread, work);
    if (error)
        heist_fail(work->trial, "starting a thread: %s", strerror(error));
    else
        pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
}

double trial_run(heist_trial *trial, heist_pool *pool, int64_t count)
{
    trial_state *state = trial_state_of(trial);
    const heist_workload *workload = state->workload;
    if (trial_status_of(trial) != TRIAL_OK)
        return 0;
    trial->pool = pool;
    trial->result = 0;
    batch work = {trial, pool ? workload->drive : workload->plain, count, 0};
    if (!pool && workload->plain)
        repeat_on_large_stack(&work);
    else if (pool && workload->drive)
        repeat(NULL, &work);
    else if (pool && workload->run)
        heist_succeeded(trial, heist_invoke(pool, repeat, &work, NULL), "starting the run");
    else
        heist_fail(trial, "%s has no %s", workload->name, pool ? "run or drive" : "plain version");
    state->seconds = (double)work.elapsed / 1e9 / (double)count;
    return state->seconds;
}

void trial_finish(heist_trial *trial)
{
    call(trial, trial_state_of(trial)->workload->finish);
}

bool trial_expect(heist_trial *trial)
{
    const heist_workload *workload = trial_state_of(trial)->workload;
    if (workload->expect) {
        if (trial_status_of(trial) == TRIAL_OK)
            repeat_on_large_stack(&(batch){trial, workload->expect, 1, 0});
    } else if (workload->plain) {
        trial_setup(trial);
        trial_reset(trial, NULL);
        trial_run(trial, NULL, 1);
        trial_finish(trial);
    }
    return workload->expect || workload->plain;
}

trial_status trial_status_of(heist_trial *trial)
{
    trial_state *state = trial_state_of(trial);
    pthread_mutex_lock(&state->lock);
    trial_status status = state->status;
    pthread_mutex_unlock(&state->lock);
    return status;
}

const char *trial_message(heist_trial *trial)
{
    return trial_status_of(trial) == TRIAL_OK ? "" : trial_state_of(trial)->message;
}

const char *trial_answer(heist_trial *trial)
{
    trial_state *state = trial_state_of(trial);
    if (state->answer)
        return state->answer;
    snprintf(state->result_text, sizeof state->result_text, "%" PRId64, trial->result);
    return state->result_text;
}

const trial_metric *trial_metrics(heist_trial *trial, size_t *count)
{
    *count = trial_state_of(trial)->metric_count;
    return trial_state_of(trial)->metrics;
}
