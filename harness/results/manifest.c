#include "results/manifest.h"

#include "base/file.h"

#include <string.h>

/* Further ones in a file are not read: their rows stay apart, but go without a description. */
#define OTHER_MACHINES_MAX 1000

manifest *manifest_new(void)
{
    manifest *run = g_new0(manifest, 1);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    run->started = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
    run->commands = json_array();
    run->sweep = json_object();
    run->sources = json_object();
    run->peers = json_object();
    run->other_hosts = g_array_new(FALSE, FALSE, sizeof(machine));
    return run;
}

void manifest_free(manifest *run)
{
    if (!run)
        return;
    g_free(run->heist_version);
    g_free(run->build);
    g_free(run->compiler);
    g_free(run->flags);
    g_free(run->started);
    json_decref(run->commands);
    json_decref(run->sweep);
    json_decref(run->sources);
    json_decref(run->peers);
    g_array_unref(run->other_hosts);
    g_free(run->node);
    g_free(run);
}

json_t *manifest_string(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    return json_string(valid);
}

static json_t *pack_machine(const machine *host)
{
    return json_pack("{so so so so si si si si si sI sI}",                //
                     "kind", manifest_string(host->kind),                 //
                     "cpu", manifest_string(host->cpu),                   //
                     "architecture", manifest_string(host->architecture), //
                     "system", manifest_string(host->system),             //
                     "packages", host->packages,                          //
                     "numa_nodes", host->numa_nodes,                      //
                     "cores", host->cores,                                //
                     "hardware_threads", host->hardware_threads,          //
                     "usable_threads", host->usable_threads,              //
                     "cache_bytes", (json_int_t)host->cache_bytes,        //
                     "memory_bytes", (json_int_t)host->memory_bytes);
}

static json_t *pack_machines(const GArray *hosts)
{
    json_t *packed = json_array();
    for (unsigned i = 0; i < hosts->len; i++)
        json_array_append_new(packed, pack_machine(&g_array_index(hosts, machine, i)));
    return packed;
}

static json_t *pack_conditions(const conditions *seen)
{
    return json_pack("{sf sf sf so}",                    //
                     "load_average", seen->load_average, //
                     "other_load", seen->other_load,     //
                     "stolen_share", seen->stolen_share, //
                     "governor", manifest_string(seen->governor));
}

int manifest_append_json(const char *text, size_t length, void *out)
{
    g_string_append_len(out, text, (gssize)length);
    return 0;
}

bool manifest_write(const manifest *run, const char *path, GError **error)
{
    json_auto_t *root = json_pack("{si so so so so so sO sO sO sO so so}",              //
                                  "format_version", MANIFEST_FORMAT_VERSION,            //
                                  "heist_version", manifest_string(run->heist_version), //
                                  "build", manifest_string(run->build),                 //
                                  "compiler", manifest_string(run->compiler),           //
                                  "flags", manifest_string(run->flags),                 //
                                  "started", manifest_string(run->started),             //
                                  "commands", run->commands,                            //
                                  "sweep", run->sweep,                                  //
                                  "sources", run->sources,                              //
                                  "peers", run->peers,                                  //
                                  "machine", pack_machine(&run->host),                  //
                                  "conditions", pack_conditions(&run->seen));
    if (run->other_hosts->len > 0)
        json_object_set_new(root, "other_machines", pack_machines(run->other_hosts));
    g_autoptr(GString) text = g_string_new(NULL);
    if (json_dump_callback(root, manifest_append_json, text,
                           JSON_INDENT(2) | JSON_REAL_PRECISION(9)) != 0)
        return fail_run(error, "cannot put %s into JSON", path);
    g_string_append_c(text, '\n');
    return file_replace(path, text, error);
}

/* Members that are missing or of another type read as empty: only the version is required. */
static const char *text_at(const json_t *object, const char *name)
{
    const char *text = json_string_value(json_object_get(object, name));
    return text ? text : "";
}

static json_int_t integer_at(const json_t *object, const char *name)
{
    return json_integer_value(json_object_get(object, name));
}

/* Text that does not fit is cut between characters. */
static void copy_text(char *to, const char *text, size_t size)
{
    g_strlcpy(to, text, size);
    const char *end = NULL;
    g_utf8_validate(to, -1, &end);
    to[end - to] = '\0';
}

static void unpack_machine(const json_t *object, machine *host)
{
    copy_text(host->kind, text_at(object, "kind"), sizeof host->kind);
    copy_text(host->cpu, text_at(object, "cpu"), sizeof host->cpu);
    copy_text(host->architecture, text_at(object, "architecture"), sizeof host->architecture);
    copy_text(host->system, text_at(object, "system"), sizeof host->system);
    host->packages = (unsigned)integer_at(object, "packages");
    host->numa_nodes = (unsigned)integer_at(object, "numa_nodes");
    host->cores = (unsigned)integer_at(object, "cores");
    host->hardware_threads = (unsigned)integer_at(object, "hardware_threads");
    host->usable_threads = (unsigned)integer_at(object, "usable_threads");
    host->cache_bytes = integer_at(object, "cache_bytes");
    host->memory_bytes = integer_at(object, "memory_bytes");
}

static void unpack_conditions(const json_t *object, conditions *seen)
{
    seen->load_average = json_number_value(json_object_get(object, "load_average"));
    seen->other_load = json_number_value(json_object_get(object, "other_load"));
    seen->stolen_share = json_number_value(json_object_get(object, "stolen_share"));
    copy_text(seen->governor, text_at(object, "governor"), sizeof seen->governor);
}

static void add_new_commands(json_t *into, const json_t *commands)
{
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < json_array_size(into); i++)
        g_hash_table_add(known, (gpointer)json_string_value(json_array_get(into, i)));
    for (size_t i = 0; i < json_array_size(commands); i++) {
        json_t *command = json_array_get(commands, i);
        if (json_is_string(command) &&
            g_hash_table_add(known, (gpointer)json_string_value(command)))
            json_array_append(into, command);
    }
}

static manifest *unpack(const json_t *root)
{
    manifest *run = manifest_new();
    run->heist_version = g_strdup(text_at(root, "heist_version"));
    run->build = g_strdup(text_at(root, "build"));
    run->compiler = g_strdup(text_at(root, "compiler"));
    run->flags = g_strdup(text_at(root, "flags"));
    g_free(run->started);
    run->started = g_strdup(text_at(root, "started"));
    add_new_commands(run->commands, json_object_get(root, "commands"));
    json_object_update(run->sweep, json_object_get(root, "sweep"));
    json_object_update(run->sources, json_object_get(root, "sources"));
    json_object_update(run->peers, json_object_get(root, "peers"));
    unpack_machine(json_object_get(root, "machine"), &run->host);
    const json_t *others = json_object_get(root, "other_machines");
    g_array_set_size(run->other_hosts, (unsigned)MIN(json_array_size(others), OTHER_MACHINES_MAX));
    for (unsigned i = 0; i < run->other_hosts->len; i++)
        unpack_machine(json_array_get(others, i), &g_array_index(run->other_hosts, machine, i));
    unpack_conditions(json_object_get(root, "conditions"), &run->seen);
    return run;
}

manifest *manifest_read(const char *path, GError **error)
{
    json_error_t fault;
    json_auto_t *root = json_load_file(path, 0, &fault);
    json_int_t version = integer_at(root, "format_version");
    if (!root)
        fail_input(error, "%s:%d: %s", path, MAX(fault.line, 1), fault.text);
    else if (version < 1)
        fail_input(error, "%s has no format_version, so heist did not write it", path);
    else if (version > MANIFEST_FORMAT_VERSION)
        fail_input(error, "%s has format version %lld, and this heist reads up to %d: upgrade it",
                   path, (long long)version, MANIFEST_FORMAT_VERSION);
    else
        return unpack(root);
    return NULL;
}

static bool differs(const char *what, const char *stored, const char *now, GError **error)
{
    return fail_input(error, "its results are from a different %s (stored: %s; now: %s)", what,
                      stored, now);
}

static bool same(const char *what, const char *stored, const char *now, GError **error)
{
    stored = stored ? stored : "";
    now = now ? now : "";
    return strcmp(stored, now) == 0 || differs(what, stored, now, error);
}

static bool same_machine(const machine *stored, const machine *now, GError **error)
{
    g_autofree char *stored_label = machine_label(stored);
    g_autofree char *label = machine_label(now);
    return machines_alike(stored, now) || differs("machine", stored_label, label, error);
}

/* A name that only one side has is no conflict: folders grow. */
static bool same_members(const char *what, json_t *stored, const json_t *now, GError **error)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(stored, name, value)
    {
        g_autofree char *which = g_strdup_printf("%s of %s", what, name);
        if (json_object_get(now, name) &&
            !same(which, json_string_value(value), text_at(now, name), error))
            return false;
    }
    return true;
}

bool manifest_same_code(const manifest *run, const manifest *stored, GError **error)
{
    return same("version of heist", stored->heist_version, run->heist_version, error) &&
           same("build, by another compiler", stored->compiler, run->compiler, error) &&
           same("build, with other flags", stored->flags, run->flags, error) &&
           same("build of heist", stored->build, run->build, error) &&
           same_members("source", stored->sources, run->sources, error) &&
           same_members("version", stored->peers, run->peers, error);
}

const machine *manifest_machine(const manifest *run, const char *kind)
{
    if (strcmp(run->host.kind, kind) == 0)
        return &run->host;
    for (unsigned i = 0; i < run->other_hosts->len; i++)
        if (strcmp(g_array_index(run->other_hosts, machine, i).kind, kind) == 0)
            return &g_array_index(run->other_hosts, machine, i);
    return NULL;
}

static void add_machine(manifest *run, const machine *host)
{
    if (!*run->host.kind)
        run->host = *host;
    else if (*host->kind && !manifest_machine(run, host->kind))
        g_array_append_vals(run->other_hosts, host, 1);
}

bool manifest_absorb(manifest *run, const manifest *other, GError **error)
{
    if (!manifest_same_code(run, other, error))
        return false;
    json_object_update_missing(run->sources, other->sources);
    json_object_update_missing(run->peers, other->peers);
    conditions_merge(&run->seen, &other->seen);
    add_machine(run, &other->host);
    for (unsigned i = 0; i < other->other_hosts->len; i++)
        add_machine(run, &g_array_index(other->other_hosts, machine, i));
    return true;
}

bool manifest_continue(manifest *run, const manifest *stored, GError **error)
{
    if ((*run->host.kind && !same_machine(&stored->host, &run->host, error)) ||
        !manifest_absorb(run, stored, error))
        return false;
    json_t *commands = json_copy(stored->commands);
    add_new_commands(commands, run->commands);
    json_decref(run->commands);
    run->commands = commands;
    g_free(run->started);
    run->started = g_strdup(stored->started);
    return true;
}
