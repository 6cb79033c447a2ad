#include "os/quota.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PATH_SIZE = 1024,
    LINE_SIZE = 4 * PATH_SIZE
};

typedef enum {
    CGROUP_V1,
    CGROUP_V2
} version;

static FILE *open_in(const char *folder, const char *name)
{
    char path[LINE_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return fopen(path, "re");
}

/* The file's first two numbers. No limit is written "max" or -1; what is missing is 0. */
static void read_numbers(const char *folder, const char *name, long long numbers[2])
{
    char line[64] = "";
    FILE *file = open_in(folder, name);
    if (file) {
        if (!fgets(line, sizeof line, file))
            line[0] = '\0';
        fclose(file);
    }
    char *rest;
    numbers[0] = strtoll(line, &rest, 10);
    numbers[1] = strtoll(rest, NULL, 10);
}

static unsigned quota_of(const char *folder, version kind)
{
    long long numbers[3];
    if (kind == CGROUP_V2) {
        read_numbers(folder, "cpu.max", numbers);
    } else {
        read_numbers(folder, "cpu.cfs_quota_us", numbers);
        read_numbers(folder, "cpu.cfs_period_us", numbers + 1);
    }
    if (numbers[0] <= 0 || numbers[1] <= 0)
        return UINT_MAX;
    long long processors = (numbers[0] - 1) / numbers[1] + 1;
    return processors < UINT_MAX ? (unsigned)processors : UINT_MAX;
}

static bool lists_cpu(const char *commas)
{
    char padded[PATH_SIZE + 2];
    snprintf(padded, sizeof padded, ",%.1023s,", commas);
    return strstr(padded, ",cpu,") != NULL;
}

/* Lines of the cgroup file are ID:CONTROLLERS:PATH, with no controllers under version 2. */
static bool find_group(const char *proc, version kind, char group[PATH_SIZE])
{
    FILE *file = open_in(proc, "cgroup");
    if (!file)
        return false;
    bool found = false;
    for (char line[LINE_SIZE], controllers[PATH_SIZE]; !found && fgets(line, sizeof line, file);)
        found = kind == CGROUP_V2
                    ? sscanf(line, "0::%1023[^\n]", group) == 1
                    : sscanf(line, "%*[0-9]:%1023[^:]:%1023[^\n]", controllers, group) == 2 &&
                          lists_cpu(controllers);
    fclose(file);
    return found;
}

/* A mount shows the groups from `root` down, at `point`. */
static unsigned quota_under(const char *proc, version kind, const char *root, const char *point)
{
    char group[PATH_SIZE], folder[2 * PATH_SIZE];
    size_t hidden = strcmp(root, "/") == 0 ? 0 : strlen(root);
    if (!find_group(proc, kind, group) || strncmp(group, root, hidden) != 0)
        return UINT_MAX;
    snprintf(folder, sizeof folder, "%s%s", point, group + hidden);
    unsigned tightest = UINT_MAX;
    for (;;) {
        unsigned quota = quota_of(folder, kind);
        tightest = quota < tightest ? quota : tightest;
        char *slash = strrchr(folder + strlen(point), '/');
        if (!slash)
            return tightest;
        *slash = '\0';
    }
}

unsigned heist_cpu_quota(const char *proc)
{
    FILE *mounts = open_in(proc, "mountinfo");
    if (!mounts)
        return UINT_MAX;
    unsigned tightest = UINT_MAX;
    for (char line[LINE_SIZE]; fgets(line, sizeof line, mounts);) {
        char root[PATH_SIZE], point[PATH_SIZE], type[16], options[PATH_SIZE];
        const char *tail = strstr(line, " - cgroup");
        if (!tail || sscanf(line, "%*s %*s %*s %1023s %1023s", root, point) != 2 ||
            sscanf(tail, " - %15s %*s %1023s", type, options) != 2)
            continue;
        version kind = strcmp(type, "cgroup2") == 0 ? CGROUP_V2 : CGROUP_V1;
        if (kind == CGROUP_V1 && !lists_cpu(options))
            continue;
        unsigned quota = quota_under(proc, kind, root, point);
        tightest = quota < tightest ? quota : tightest;
    }
    fclose(mounts);
    return tightest;
}
