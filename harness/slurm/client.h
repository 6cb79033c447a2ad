/* Slurm's commands, run without a shell. None of them needs an accounting database. */
#ifndef HARNESS_SLURM_CLIENT_H
#define HARNESS_SLURM_CLIENT_H

#include "base/error.h"

/* Bad input if there is no sbatch. */
bool slurm_is_installed(GError **error);

/* The most tasks that one array may have; 0 if the cluster allows no arrays. */
unsigned slurm_array_limit(void);

/* The set of the nodes that take jobs, now or once they are free. Empty if Slurm does not say. */
GHashTable *slurm_usable_nodes(void);

/* Runs sbatch, and returns the job's number to free. A refusal is bad input, in sbatch's words. */
char *slurm_submit(const char *const *arguments, GError **error);

/* In order of liveliness. */
typedef enum job_phase {
    JOB_ENDED,
    JOB_ENDING, /* it may yet be requeued */
    JOB_WAITING,
    JOB_RUNNING,
} job_phase;

/* One task of an array, or a job that is no array. */
typedef struct slurm_job {
    char *command; /* its script's path, and in some versions the arguments */
    char *number;  /* of the whole array */
    unsigned index;
    job_phase phase;
    char *state, *reason; /* Slurm's words */
    bool shares_node;
} slurm_job;

/* The jobs (slurm_job *) of a comma-separated list of users, with those that ended lately. */
GPtrArray *slurm_queue(const char *users, GError **error);

bool slurm_cancel(const char *number, GError **error);

/* What a job is told of itself. */
typedef struct slurm_allocation {
    const char *node;
    bool in_array;
    unsigned index;
    unsigned cpus;
} slurm_allocation;

/* Bad input outside a job. */
bool slurm_allocation_read(slurm_allocation *given, GError **error);

#endif
