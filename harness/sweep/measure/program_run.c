#include "sweep/measure/program_run.h"

#include "sweep/measure/result_line.h"
#include "sweep/plan/home.h"
#include "workloads/support/param.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

static GVariant *execute(GVariant *words, struct hwloc_topology *topology G_GNUC_UNUSED)
{
    g_auto(GStrv) argv = g_variant_dup_bytestring_array(words, NULL);
    execvp(argv[0], argv);
    int cause = errno;
    g_autofree char *found = cause == ENOENT ? g_find_program_in_path(argv[0]) : NULL;
    dprintf(STDERR_FILENO, "cannot run %s: %s", argv[0],
            found ? "its interpreter is missing, or its #! line ends with CRLF"
                  : g_strerror(cause));
    _exit(127);
}

/* `*code` is 0 unless the program exited with another. */
static bool run_program(launcher *processes, const char *const *argv, double timeout,
                        measurement *result, int *code, GError **error)
{
    child_outcome outcome;
    if (!launcher_call(processes, execute, g_variant_new_bytestring_array(argv, -1), timeout,
                       &outcome, error))
        return false;
    result->seconds = outcome.seconds;
    result->cpu_seconds = outcome.cpu_seconds;
    result->peak_rss_bytes = outcome.peak_rss_bytes;
    if (outcome.ending == CHILD_EXITED && outcome.code == 0)
        result_line_read(outcome.result_line, result);
    else
        result->status = child_fault(&outcome, timeout, &result->message);
    g_autofree char *printed = result->answer;
    result->answer = printed ? answer_as_stored(printed) : NULL;
    *code = outcome.ending == CHILD_EXITED ? outcome.code : 0;
    return true;
}

bool command_measure(launcher *processes, const plan_cell *cell, measurement *result,
                     GError **error)
{
    g_auto(GStrv) argv = cell_command(cell, error);
    int code = 0;
    return argv && run_program(processes, (const char *const *)argv, cell->options.timeout, result,
                               &code, error);
}

static char *peer_param(const plan_cell *cell, const char *name, const char *text)
{
    const heist_param *param = param_find(&cell->work->declared, name, NULL);
    param_value value;
    param_problem problem;
    if (param->kind == HEIST_PARAM_DURATION && param_parse(param, text, &value, &problem))
        return g_strdup_printf("%s=%" PRId64, name, value.integer);
    return g_strdup_printf("%s=%s", name, text);
}

static GPtrArray *peer_words(const char *program, const plan_cell *cell)
{
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(words, g_strdup(program));
    g_ptr_array_add(words, g_strdup(cell->work->declared.name));
    g_ptr_array_add(words, g_strdup_printf("threads=%u", cell->key.threads));
    g_ptr_array_add(words, g_strdup_printf("size=%" PRId64, cell->key.size));
    if (cell->key.threshold)
        g_ptr_array_add(words, g_strdup_printf("threshold=%" PRId64, cell->key.threshold));
    if (cell->options.warmup != WARMUP_AS_NEEDED)
        g_ptr_array_add(words, g_strdup_printf("warmup=%" PRId64, cell->options.warmup));
    g_autoptr(pairs) params = pairs_parse(cell->params);
    for (unsigned i = 0; i < pairs_count(params); i++)
        g_ptr_array_add(words, peer_param(cell, pairs_name(params, i), pairs_value(params, i)));
    g_ptr_array_add(words, NULL);
    return words;
}

char *peer_missing_message(const peer *other)
{
    return g_strdup_printf("%s is not installed: %s", other->name, other->how_to_get);
}

bool peer_measure(launcher *processes, const plan_cell *cell, measurement *result, GError **error)
{
    const peer *other = cell->rival->peer;
    if (cell->work->kind != SUBJECT_BUILT_IN ||
        !peer_has_workload(other, cell->work->declared.name)) {
        measurement_judge(result, RUN_SKIPPED, "%s has no version of %s", other->name,
                          cell->key.workload);
        return true;
    }
    g_autofree char *program = home_peer_program(other->name);
    if (!program) {
        *result = (measurement){.status = RUN_SKIPPED, .message = peer_missing_message(other)};
        return true;
    }
    g_autoptr(GPtrArray) words = peer_words(program, cell);
    int code = 0;
    if (!run_program(processes, (const char *const *)words->pdata, cell->options.timeout, result,
                     &code, error))
        return false;
    if (code == PEER_EXIT_UNSUPPORTED || code == PEER_EXIT_WRONG)
        result->status = code == PEER_EXIT_WRONG ? RUN_WRONG : RUN_SKIPPED;
    else if (result->status == RUN_OK && !result->answer)
        measurement_judge(result, RUN_FAILED, "%s printed no answer", other->name);
    return true;
}

char *peer_version(const peer *other)
{
    g_autofree char *program = home_peer_program(other->name);
    const char *argv[] = {program, "--version", NULL};
    g_autofree char *line = NULL;
    int status = 0;
    if (!program ||
        !g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &line,
                      NULL, &status, NULL) ||
        status != 0)
        return NULL;
    return g_strstrip(g_steal_pointer(&line));
}
