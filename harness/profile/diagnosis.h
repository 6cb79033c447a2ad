/* Names the one thing that most keeps a workload from scaling to a number of cores. */
#ifndef HARNESS_PROFILE_DIAGNOSIS_H
#define HARNESS_PROFILE_DIAGNOSIS_H

#include "profile/graph/shape.h"
#include "profile/replay.h"

typedef enum scaling_fault {
    FAULT_NONE,
    FAULT_LITTLE_PARALLELISM,
    FAULT_SERIAL_STRETCH,
    FAULT_SMALL_TASKS,
    FAULT_IMBALANCE,
    FAULT_BLOCKED,
} scaling_fault;

typedef struct evidence {
    GArray *steps;
    graph_totals total;
    graph_shape shape;
    machine_costs costs;
    double waiting; /* see timeline_run.h */
    bool has_threshold;
    heist_scheduler scheduler;
    unsigned cores;
} evidence;

typedef struct diagnosis {
    scaling_fault fault;
    char *finding, *advice; /* a sentence or two each; the advice is NULL without a fault */
} diagnosis;

diagnosis diagnose(const evidence *known);
void diagnosis_clear(diagnosis *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(diagnosis, diagnosis_clear)

/* One word, for files: "none", "serial-stretch"... */
const char *fault_name(scaling_fault fault);

#endif
