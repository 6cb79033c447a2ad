/* What is tuned at a time: a plan's cells that differ only in scheduler, threads and threshold. */
#ifndef HARNESS_TUNE_JOB_H
#define HARNESS_TUNE_JOB_H

#include "sweep/plan/plan.h"
#include "tune/search.h"

/* It points into its plan. */
typedef struct tune_job {
    GPtrArray *cells;    /* const plan_cell *, in cell_key_order */
    grid_place *places;  /* of each */
    plan_cell preset;    /* the default */
    size_t preset_index; /* the number of cells if it is none of them */
} tune_job;

/* An array that owns its jobs, in the plan's order. `cores` is the default's thread count. */
GPtrArray *tune_jobs(const plan *all, unsigned cores);

/* A setting as the search numbers them. */
const plan_cell *tune_job_cell(const tune_job *job, size_t index);

#endif
