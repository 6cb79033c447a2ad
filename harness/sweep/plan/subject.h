/* A workload as the harness knows it. A plug-in is loaded only in child processes, so the harness
 * holds a copy of what it declares, and none of its code. */
#ifndef HARNESS_SWEEP_SUBJECT_H
#define HARNESS_SWEEP_SUBJECT_H

#include "sweep/process/launcher.h"
#include "workloads/workload.h"

typedef enum subject_kind {
    SUBJECT_BUILT_IN,
    SUBJECT_PLUGIN,
    SUBJECT_COMMANDS, /* only a name under which programs are compared */
} subject_kind;

typedef struct subject {
    subject_kind kind;
    heist_workload declared; /* its hooks are not for calling */
    bool has_plain, has_validate;
    bool has_reference;  /* `expect` or `plain` gives the right answer */
    char *locator;       /* for subject_load */
    char *identity;      /* changes with its code */
    char *compiled_with; /* NULL unless heist compiled it */
    int object_fd;
    GVariant *description; /* holds the text of a plug-in's `declared` */
    heist_param *params;
} subject;

/* Whether `word` names a plug-in's file and not a built-in. */
bool subject_is_file(const char *word);

/* A built-in's name, or a plug-in's file, which is compiled if need be and asked what it declares.
 * Every fault of a plug-in is bad input. */
subject *subject_open(const char *word, launcher *processes, double timeout, GError **error);

subject *subject_for_commands(void);
void subject_free(subject *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(subject, subject_free)

/* In a child process: the workload itself. On a fault it says why on stderr, and exits. */
const heist_workload *subject_load(const char *locator);

#endif
