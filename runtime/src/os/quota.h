/* CPU quotas of control groups, which hwloc does not read. */
#ifndef HEIST_OS_QUOTA_H
#define HEIST_OS_QUOTA_H

/* The tightest quota of the process's groups and their ancestors, in processors, rounded up;
 * UINT_MAX if there is none. `proc` is the process's folder, "/proc/self". */
unsigned heist_cpu_quota(const char *proc);

#endif
