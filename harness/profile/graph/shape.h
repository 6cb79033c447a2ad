/* What a graph's steps say of its tasks' sizes, and of why its span is as long as it is. */
#ifndef HARNESS_PROFILE_SHAPE_H
#define HARNESS_PROFILE_SHAPE_H

#include "profile/graph/steps.h"

/* Class 0 is below 10 ns, each next one ten times as wide, and the last has no end. */
#define SIZE_CLASSES 11

typedef struct size_class {
    double tasks, seconds;
} size_class;

typedef struct graph_shape {
    /* A task's size is its own work, without what it forks. The root counts as a task. */
    size_class classes[SIZE_CLASSES];
    double smallest, median, p99, largest;
    double widest_join; /* about the most forks that one join waits for */
    /* A strand is a task's work between two forks or joins. */
    double serial;          /* seconds in strands beside which next to nothing can run */
    double serial_start;    /* the share of the work that precedes the longest of those */
    double usual_strand;    /* the mean of the other strands, less the negligible ones */
    double critical_strand; /* the mean of those on the longest path, weighted by their time */
} graph_shape;

graph_shape shape_of(const GArray *steps);

/* In seconds: where a class begins. */
double size_class_start(int index);

#endif
