#include "slurm/client.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define DEFAULT_MAX_ARRAY_SIZE 1001

/* The command comes first, since it alone may hold any text, line ends included. */
#define QUEUE_FORMAT "%o|heist|%F|%K|%T|%h|%r"
#define QUEUE_PATTERN "\\|heist\\|(\\d+)\\|([^|\\n]*)\\|(\\w+)\\|(\\w*)\\|(.*)\\n"

bool slurm_is_installed(GError **error)
{
    g_autofree char *found = g_find_program_in_path("sbatch");
    return found || fail_input(error, "--slurm needs Slurm's sbatch, which is not on the PATH. Run "
                                      "this on a cluster's login node, or leave out --slurm to "
                                      "measure here");
}

/* Without the variables that would hide jobs from squeue and scancel, make sbatch wait, or pass
 * for a new job's own when they are those of a job that heist itself runs in. */
static GStrv clean_environment(void)
{
    GStrv environment = g_get_environ();
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (g_regex_match_simple("^(SQUEUE_|SCANCEL_|SINFO_|SLURM_ARRAY_|SLURM_CPUS_PER_TASK$|"
                                 "SBATCH_(WAIT|ARRAY_INX)$)",
                                 *name, G_REGEX_RAW, 0))
            environment = g_environ_unsetenv(environment, *name);
    return environment;
}

/* Ctrl-C must not stop an sbatch half-way: its job would be neither known nor cancelled. */
static void leave_process_group(gpointer unused G_GNUC_UNUSED)
{
    setpgid(0, 0);
}

/* Returns what it printed. Its warnings are passed on if `warns`. */
static char *run(const char *const *argv, bool warns, GError **error)
{
    g_auto(GStrv) environment = clean_environment();
    g_autofree char *out = NULL, *complaint = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, (char **)argv, environment, G_SPAWN_SEARCH_PATH, leave_process_group,
                      NULL, &out, &complaint, &status, error))
        return NULL;
    if (status != 0) {
        fail_run(error, "%s", *g_strchomp(complaint) ? complaint : "it gave no reason");
        return NULL;
    }
    if (warns)
        fputs(complaint, stderr);
    return g_steal_pointer(&out);
}

/* What the one group of `pattern` matches first, or NULL. */
static char *find(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex =
        g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return text && g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static unsigned number_or(const char *text, unsigned least, unsigned otherwise)
{
    guint64 number = 0;
    return text && g_ascii_string_to_unsigned(text, 10, least, UINT_MAX, &number, NULL)
               ? (unsigned)number
               : otherwise;
}

unsigned slurm_array_limit(void)
{
    g_autofree char *config =
        run((const char *[]){"scontrol", "show", "config", NULL}, false, NULL);
    g_autofree char *size = find("^MaxArraySize\\s*=\\s*(\\d+)", config);
    g_autofree char *tasks = find("^SchedulerParameters.*\\bmax_array_tasks=(\\d+)", config);
    unsigned limit = number_or(size, 0, DEFAULT_MAX_ARRAY_SIZE);
    return MIN(limit, number_or(tasks, 1, limit));
}

GHashTable *slurm_usable_nodes(void)
{
    GHashTable *usable = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *text =
        run((const char *[]){"sinfo", "--all", "--Node", "--noheader", "--format=%N %T", NULL},
            false, NULL);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", 0);
    /* A state's suffix is * for a node that does not respond, and $ for one in maintenance. */
    g_autoptr(GRegex) takes_jobs = g_regex_new(
        "^\\S+ (idle|allocated|mixed|completing|planned|reserved)[^*$]*$", G_REGEX_RAW, 0, NULL);
    for (char **line = lines; *line; line++)
        if (g_regex_match(takes_jobs, *line, 0, NULL))
            g_hash_table_add(usable, g_strndup(*line, strcspn(*line, " ")));
    return usable;
}

char *slurm_submit(const char *const *arguments, GError **error)
{
    g_autoptr(GPtrArray) argv = g_ptr_array_new();
    g_ptr_array_add(argv, (gpointer) "sbatch");
    for (const char *const *word = arguments; *word; word++)
        g_ptr_array_add(argv, (gpointer)*word);
    g_ptr_array_add(argv, NULL);
    g_autoptr(GError) refusal = NULL;
    g_autofree char *out = run((const char *const *)argv->pdata, true, &refusal);
    char *number = find("^(\\d+)(?:;.*)?$", out);
    if (!out)
        fail_input(error, "sbatch refused the job: %s", refusal->message);
    else if (!number)
        fail_input(error, "sbatch gave no job number, but '%.200s'", g_strchomp(out));
    return number;
}

/* A state that is not known here counts as waiting, so that its job is not submitted again. */
static job_phase phase_of(const char *state)
{
    static const char *const ended[] = {"BOOT_FAIL",     "CANCELLED", "COMPLETED", "DEADLINE",
                                        "FAILED",        "NODE_FAIL", "PREEMPTED", "TIMEOUT",
                                        "OUT_OF_MEMORY", NULL};
    if (g_strv_contains(ended, state))
        return JOB_ENDED;
    if (g_str_equal(state, "COMPLETING"))
        return JOB_ENDING;
    return g_str_equal(state, "RUNNING") ? JOB_RUNNING : JOB_WAITING;
}

static void free_job(gpointer entry)
{
    slurm_job *job = entry;
    g_free(job->command);
    g_free(job->number);
    g_free(job->state);
    g_free(job->reason);
    g_free(job);
}

GPtrArray *slurm_queue(const char *users, GError **error)
{
    g_autofree char *whose = g_strconcat("--user=", users, NULL);
    g_autofree char *text =
        run((const char *[]){"squeue", "--all", "--array", "--noheader", "--states=all", whose,
                             "--format", QUEUE_FORMAT, NULL},
            false, error);
    if (!text) {
        g_prefix_error(error, "squeue failed: ");
        return NULL;
    }
    GPtrArray *jobs = g_ptr_array_new_with_free_func(free_job);
    g_autoptr(GRegex) fields = g_regex_new(QUEUE_PATTERN, G_REGEX_RAW, 0, NULL);
    /* Each command is followed by the five groups. */
    g_auto(GStrv) pieces = g_regex_split(fields, text, 0);
    for (unsigned left = g_strv_length(pieces), at = 0; left >= 6; left -= 6, at += 6) {
        char **field = pieces + at;
        slurm_job *job = g_new(slurm_job, 1);
        *job = (slurm_job){.command = g_strdup(field[0]),
                           .number = g_strdup(field[1]),
                           .index = number_or(field[2], 0, 0),
                           .phase = phase_of(field[3]),
                           .state = g_strdup(field[3]),
                           .shares_node = g_str_equal(field[4], "YES"),
                           .reason = g_strdup(field[5])};
        g_ptr_array_add(jobs, job);
    }
    return jobs;
}

bool slurm_cancel(const char *number, GError **error)
{
    g_autofree char *out = run((const char *[]){"scancel", "--quiet", number, NULL}, false, error);
    if (!out)
        g_prefix_error(error, "scancel %s failed: ", number);
    return out != NULL;
}

bool slurm_allocation_read(slurm_allocation *given, GError **error)
{
    unsigned on_node = number_or(g_getenv("SLURM_CPUS_ON_NODE"), 1, UINT_MAX);
    unsigned asked = number_or(g_getenv("SLURM_CPUS_PER_TASK"), 1, UINT_MAX);
    const char *index = g_getenv("SLURM_ARRAY_TASK_ID");
    *given = (slurm_allocation){g_getenv("SLURMD_NODENAME"), index != NULL, number_or(index, 0, 0),
                                MIN(on_node, asked)};
    return given->node || fail_input(error, "this is no Slurm job: SLURMD_NODENAME is not set");
}
