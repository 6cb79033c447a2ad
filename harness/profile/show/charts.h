/* The charts of a profile. */
#ifndef HARNESS_PROFILE_CHARTS_H
#define HARNESS_PROFILE_CHARTS_H

#include "profile/profile.h"
#include "report/draw/chart.h"

chart *prediction_chart(const profile *self);
chart *task_size_chart(const profile *self);
chart *timeline_chart(const profile *self);

#endif
