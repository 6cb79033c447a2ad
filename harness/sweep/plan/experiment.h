/* What the user asked for, still as text: the options of a command line, or a section of a sweep
 * file. Both have the same names. */
#ifndef HARNESS_SWEEP_EXPERIMENT_H
#define HARNESS_SWEEP_EXPERIMENT_H

#include "base/error.h"

typedef enum option_id {
    OPTION_WORKLOAD,
    OPTION_SCHEDULER,
    OPTION_THREADS,
    OPTION_THRESHOLD,
    OPTION_SIZE,
    OPTION_SET,
    OPTION_COMMAND,
    OPTION_NAME,
    OPTION_REPEAT,
    OPTION_WARMUP,
    OPTION_TIMEOUT,
    OPTION_PIN,
    OPTION_PRECISION,
    OPTION_BUDGET,
    OPTION_FORMAT,
    OPTION_OUT,
    OPTION_COUNT,
} option_id;

typedef struct option_info {
    const char *name;
    const char *argument; /* NULL for a switch */
    const char *help;
    bool adds_up; /* given again, it adds to its earlier values */
} option_info;

extern const option_info option_table[OPTION_COUNT];

typedef struct setting {
    option_id option;
    char *value;
    char *origin; /* starts a message about it: "--threads", "a.ini:3: threads"; may be "" */
} setting;

typedef struct experiment {
    GPtrArray *settings; /* setting *, in the order given */
    char *section;       /* NULL on a command line */
    char *origin;        /* of the section */
    char *folder;        /* that its plug-ins' paths start from; NULL for the current one */
} experiment;

experiment *experiment_new(void);
void experiment_free(experiment *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(experiment, experiment_free)

/* An empty array that owns its experiments. */
GPtrArray *experiment_array_new(void);

void experiment_add(experiment *self, option_id option, const char *value, const char *origin);

/* The last setting of an option, or NULL. */
const setting *experiment_get(const experiment *self, option_id option);

/* All settings of an option; the array does not own them. */
GPtrArray *experiment_get_all(const experiment *self, option_id option);

/* The length of all its values together. */
size_t experiment_bytes(const experiment *self);

/* Copies in the settings of `stronger` in place of its own, or those of `weaker` that it has none
 * for. `set` counts as one option for each parameter. */
void experiment_override(experiment *self, const experiment *stronger);
void experiment_inherit(experiment *self, const experiment *weaker);

/* Bad input whose message starts with the setting's origin. Returns false. */
bool setting_fail(const setting *given, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Puts the origin before an error's message. Returns false. */
bool setting_blame(const setting *given, GError **error);

/* The NAME of a `set`; the caller frees. */
char *setting_param_name(const setting *given);

#endif
