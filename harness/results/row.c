#include "results/row.h"

#include "base/number.h"

#include <string.h>

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static bool same_text(const char *a, const char *b)
{
    return a == b || strcmp(or_empty(a), or_empty(b)) == 0;
}

const char *run_status_name(run_status status)
{
    static const char *const names[RUN_STATUSES] = {"ok",      "wrong",   "failed",
                                                    "crashed", "timeout", "skipped"};
    return names[status];
}

bool time_is_usable(double seconds)
{
    return seconds > 1e-100 && seconds < 1e100;
}

bool is_sequential(const char *scheduler)
{
    return same_text(scheduler, "plain") || same_text(scheduler, "serial");
}

unsigned cell_key_hash(const cell_key *key)
{
    const uint64_t parts[] = {
        g_str_hash(or_empty(key->workload)),
        g_str_hash(or_empty(key->scheduler)),
        g_str_hash(or_empty(key->params)),
        g_str_hash(or_empty(key->machine)),
        key->threads,
        (uint64_t)key->threshold,
        (uint64_t)key->size,
    };
    uint64_t hash = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        hash = (hash ^ hash >> 32 ^ parts[i]) * UINT64_C(0x9E3779B97F4A7C15);
    return (unsigned)(hash >> 32);
}

bool cell_key_same_job(const cell_key *a, const cell_key *b)
{
    return a->size == b->size && same_text(a->workload, b->workload) &&
           same_text(a->params, b->params) && same_text(a->machine, b->machine);
}

bool cell_key_equal(const cell_key *a, const cell_key *b)
{
    return a->threads == b->threads && a->threshold == b->threshold &&
           same_text(a->scheduler, b->scheduler) && cell_key_same_job(a, b);
}

static guint hash_entry(gconstpointer key)
{
    return cell_key_hash(key);
}

static gboolean entries_equal(gconstpointer a, gconstpointer b)
{
    return cell_key_equal(a, b);
}

GHashTable *cell_table_new(GDestroyNotify free_value)
{
    return g_hash_table_new_full(hash_entry, entries_equal, NULL, free_value);
}

static int order_numbers(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

/* Digits count as numbers, so that k=2 comes before k=10. */
static int order_texts(const char *a, const char *b)
{
    return a == b ? 0 : strverscmp(or_empty(a), or_empty(b));
}

static int order_schedulers(const char *a, const char *b)
{
    if (a == b)
        return 0;
    int order = same_text(b, "plain") - same_text(a, "plain");
    order = order ? order : same_text(b, "serial") - same_text(a, "serial");
    return order ? order : order_texts(a, b);
}

int cell_key_order(const cell_key *a, const cell_key *b)
{
    int order = order_texts(a->machine, b->machine);
    order = order ? order : order_texts(a->workload, b->workload);
    order = order ? order : order_texts(a->params, b->params);
    order = order ? order : order_numbers(a->size, b->size);
    order = order ? order : order_schedulers(a->scheduler, b->scheduler);
    order = order ? order : order_numbers(a->threads, b->threads);
    return order ? order : order_numbers(a->threshold, b->threshold);
}

char *cell_job_label(const cell_key *key)
{
    GString *label = g_string_new(key->workload);
    if (key->size)
        g_string_append_printf(label, " size=%s", number_setting(key->size).text);
    if (*or_empty(key->params))
        g_string_append_printf(label, " %s", key->params);
    return g_string_free(label, FALSE);
}

char *cell_setting_label(const cell_key *key)
{
    GString *label = g_string_new(key->scheduler);
    g_string_append_printf(label, ", %u thread%s", key->threads, key->threads == 1 ? "" : "s");
    if (key->threshold)
        g_string_append_printf(label, ", threshold %s", number_setting(key->threshold).text);
    return g_string_free(label, FALSE);
}

char *cell_label(const cell_key *key)
{
    g_autofree char *job = cell_job_label(key);
    g_autofree char *setting = cell_setting_label(key);
    return g_strconcat(job, ": ", setting, NULL);
}
