/* run.json: how, where and with what a folder's rows were measured. */
#ifndef HARNESS_RESULTS_MANIFEST_H
#define HARNESS_RESULTS_MANIFEST_H

#include "base/error.h"
#include "results/doubts.h"
#include "results/machine.h"

#include <jansson.h>

#define MANIFEST_FORMAT_VERSION 1
#define MANIFEST_FILE "run.json"

/* Owns all its members: strings come from g_malloc and may be NULL; the JSON is never NULL. */
typedef struct manifest {
    char *heist_version;
    char *build; /* identity of the heist binary. Another is refused. */
    char *compiler;
    char *flags;
    char *started;    /* ISO 8601, UTC; manifest_new sets it */
    json_t *commands; /* array of strings: the command lines that repeat it, in order */
    json_t *sweep;    /* object: what the latest sweep asked for; the sweep chooses its members */
    json_t *sources;  /* object: name -> identity of a plug-in or command. Another is refused. */
    json_t *peers;    /* object: name -> version. Another is refused. */
    machine host;     /* another kind is refused. Without a kind: the stored one, or none yet. */
    GArray *other_hosts; /* machine: further kinds, which rows name in their metrics */
    char *node;          /* not stored. If set, new rows name it and `host` in their metrics. */
    conditions seen;
} manifest;

manifest *manifest_new(void);
void manifest_free(manifest *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(manifest, manifest_free)

/* A JSON string from any bytes; json_string refuses those that are not UTF-8. */
json_t *manifest_string(const char *text);

/* For json_dump_callback: appends to the GString `out`. */
int manifest_append_json(const char *text, size_t length, void *out);

manifest *manifest_read(const char *path, GError **error);
bool manifest_write(const manifest *run, const char *path, GError **error);

/* Takes what `stored` knows into `run`, which goes on where it stopped. Bad input, with the
 * reason, if their rows must not be mixed. */
bool manifest_continue(manifest *run, const manifest *stored, GError **error);

/* Bad input, with the reason, unless both measure the same code with the same build. */
bool manifest_same_code(const manifest *run, const manifest *stored, GError **error);

/* Takes in the code, machines and conditions of rows that were measured elsewhere. Fails as
 * manifest_same_code does. */
bool manifest_absorb(manifest *run, const manifest *other, GError **error);

/* NULL if it has no machine of that kind. */
const machine *manifest_machine(const manifest *run, const char *kind);

#endif
