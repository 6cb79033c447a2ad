/* What the runtime takes from the system, seen through the linker's --wrap. */
#ifndef HEIST_TESTS_RESOURCES_H
#define HEIST_TESTS_RESOURCES_H

#include <stdbool.h>

typedef enum resource {
    MEMORY,
    MAPPING,
    GUARD,
    THREAD,
    DESCRIPTOR,
    RESOURCE_COUNT
} resource;

typedef struct holdings {
    long blocks, mapped_bytes, threads, descriptors;
} holdings;

holdings resources_held(void);

/* False, with a message, if more or less is held than `before`. */
bool resources_are_back(holdings before);

/* Grants `granted` more requests for `kind`, refuses the `refused` after them, and grants the
 * rest. It replaces any earlier plan. */
void resources_refuse(resource kind, long granted, long refused);

/* Ends the plan, and says whether it came to a refusal. */
bool resources_relent(void);

/* As before Linux 6.13: MADV_GUARD_INSTALL is unknown, so each guard takes an mprotect. */
void resources_act_as_old_kernel(bool old);

#endif
