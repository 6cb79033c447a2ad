/* Files that come with heist, found from the executable: in a build tree or under any prefix.
 * The caller frees each path. */
#ifndef HARNESS_SWEEP_HOME_H
#define HARNESS_SWEEP_HOME_H

#define OWN_EXECUTABLE "/proc/self/exe"

/* The folder that holds heist/workload.h. */
char *home_include_folder(void);

/* A peer's program, or NULL if it has not been built. */
char *home_peer_program(const char *name);

#endif
