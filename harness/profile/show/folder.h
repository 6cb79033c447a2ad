/* A profile's folder: report.html, charts/, trace.json, profile.csv and scaling.csv. */
#ifndef HARNESS_PROFILE_FOLDER_H
#define HARNESS_PROFILE_FOLDER_H

#include "profile/profile.h"

#define PROFILE_PAGE "report.html"

/* Makes `out`. Bad input if writing would replace anything but an earlier profile. */
bool profile_check_folder(const char *out, GError **error);

bool profile_write(const profile *self, const result_set *measured, const char *out,
                   GError **error);

#endif
