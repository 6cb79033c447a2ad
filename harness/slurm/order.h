/* An order is what one job array is to measure. It has a folder of its own, through which the
 * command that submitted it, its tasks and later commands learn all that they know of each other:
 *
 *   DIR/slurm/NUMBER-RANDOM/order, job.sh   written once, before sbatch
 *                           INDEX.log       what a task printed
 *                           INDEX/status    a task_status
 *                           INDEX/KIND/     its results folder for one kind of machine
 */
#ifndef HARNESS_SLURM_ORDER_H
#define HARNESS_SLURM_ORDER_H

#include "base/error.h"

/* `heist sweep ORDER_TASK_OPTION FOLDER` is what a job runs. */
#define ORDER_TASK_OPTION "--slurm-task"

/* What the orders of one command have in common. */
typedef struct order_terms {
    char *request;          /* equal for commands that ask for the same rows */
    char *directory;        /* where the command was given */
    GPtrArray *experiments; /* as read then, so that a sweep file may change while jobs wait */
    GStrv sbatch_options;
    bool show_output;
    unsigned user;
} order_terms;

void order_terms_clear(order_terms *terms);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(order_terms, order_terms_clear)

typedef struct order {
    char *folder;
    const char *name; /* the last part of `folder` */
    unsigned number;  /* from 1, in the order of submission */
    order_terms terms;
    GPtrArray *tasks; /* GStrv: each one's workloads */
} order;

/* Deals `workloads` (char *) out to at most `most_tasks`, and stores the order below `results`. */
order *order_create(const char *results, unsigned number, const order_terms *terms,
                    const GPtrArray *workloads, unsigned most_tasks, GError **error);
order *order_read(const char *folder, GError **error);
void order_free(order *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(order, order_free)

/* Removes the files of an order that has no job. */
void order_withdraw(const order *self);

/* A results folder's orders, oldest first; the array owns them. */
GPtrArray *orders_read(const char *results, GError **error);

/* Submits `count` tasks from `first`, as an array if `as_array`, to `node` unless that is NULL.
 * Returns the job's number, to free. */
char *order_submit(const order *self, unsigned first, unsigned count, bool as_array,
                   const char *node, GError **error);

/* The name of the order that a queued job's command is for, if any is; the caller frees. */
char *order_name_in(const char *command);

/* Paths; the caller frees. */
char *order_results_folder(const order *self);
char *order_task_folder(const order *self, unsigned index);
char *order_task_log(const order *self, unsigned index);

#endif
