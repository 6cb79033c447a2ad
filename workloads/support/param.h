/* Checks what a user wrote for a workload's parameter. */
#ifndef HEIST_SUPPORT_PARAM_H
#define HEIST_SUPPORT_PARAM_H

#include "workloads/workload.h"

enum {
    PARAM_TEXT_SIZE = 1024,
    PARAM_PROBLEM_SIZE = 1024
};

typedef struct param_value {
    int64_t integer; /* or a duration, in nanoseconds */
    double real;
    /* The one spelling that all equal values share: "10000" for 10k, "1s" for 1000ms. */
    char text[PARAM_TEXT_SIZE];
} param_value;

/* Why something was refused: a sentence that names the parameter, the cause and what is valid. */
typedef struct param_problem {
    char text[PARAM_PROBLEM_SIZE];
} param_problem;

size_t param_count(const heist_workload *workload);

/* NULL if the workload has no such parameter. `problem` may be NULL. */
const heist_param *param_find(const heist_workload *workload, const char *name,
                              param_problem *problem);

/* Fills in `value` and returns true, or `problem` and returns false. */
bool param_parse(const heist_param *param, const char *text, param_value *value,
                 param_problem *problem);

#endif
