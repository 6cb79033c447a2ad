#include "report/charts/family.h"

#include "base/number.h"
#include "results/pairs.h"

#include <math.h>

/* Finding families costs the number of jobs times that of parameters. */
enum {
    SWEPT_LIMIT = 16
};

static void member_clear(gpointer member)
{
    g_free(((family_member *)member)->value);
}

static void family_free(gpointer data)
{
    job_family *family = data;
    g_free(family->swept);
    g_array_unref(family->members);
    g_free(family);
}

/* Stored values may come from any tool, so this only has to place them on an axis. */
static double position_of(const char *value)
{
    static const struct {
        const char *suffix;
        double factor;
    } units[] = {{"", 1},  {"k", 1e3},   {"M", 1e6},   {"G", 1e9},
                 {"s", 1}, {"ms", 1e-3}, {"us", 1e-6}, {"ns", 1e-9}};
    char *end = NULL;
    double number = g_ascii_strtod(value, &end);
    for (size_t i = 0; end != value && fabs(number) < 1e30 && i < G_N_ELEMENTS(units); i++)
        if (g_str_equal(end, units[i].suffix))
            return number * units[i].factor;
    return NAN;
}

/* The job's value of `parameter`, or its size for NULL, and in `rest` all else that defines it. */
static char *split_job(const job_summary *job, const char *parameter, char **rest)
{
    const cell_key *key = key_of(job->cells);
    if (!parameter) {
        *rest = g_strdup(key->params);
        return key->size != 0 ? g_strdup(number_setting(key->size).text) : NULL;
    }
    g_autoptr(pairs) params = pairs_parse(key->params);
    char *value = g_strdup(pairs_get(params, parameter));
    pairs_set(params, parameter, "");
    g_autofree char *others = pairs_format(params);
    *rest = g_strdup_printf("%" G_GINT64_FORMAT " %s", key->size, others);
    return value;
}

static void group_jobs(GPtrArray *families, const GPtrArray *jobs, const char *parameter)
{
    g_autoptr(GHashTable) by_rest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < jobs->len; i++) {
        g_autofree char *rest = NULL;
        char *value = split_job(jobs->pdata[i], parameter, &rest);
        if (!value)
            continue;
        job_family *family = g_hash_table_lookup(by_rest, rest);
        if (!family) {
            family = g_new(job_family, 1);
            *family = (job_family){g_strdup(parameter ? parameter : "size"),
                                   g_array_new(FALSE, FALSE, sizeof(family_member)), true};
            g_array_set_clear_func(family->members, member_clear);
            g_hash_table_insert(by_rest, g_steal_pointer(&rest), family);
            g_ptr_array_add(families, family);
        }
        family_member member = {jobs->pdata[i], value, position_of(value)};
        family->numeric &= !isnan(member.at);
        g_array_append_val(family->members, member);
    }
}

static GPtrArray *swept_parameters(const GPtrArray *jobs)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) first = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (unsigned i = 0; i < jobs->len; i++) {
        g_autoptr(pairs) params =
            pairs_parse(key_of(((job_summary *)jobs->pdata[i])->cells)->params);
        for (unsigned j = 0; j < pairs_count(params) && names->len < SWEPT_LIMIT; j++) {
            const char *name = pairs_name(params, j);
            const char *seen = g_hash_table_lookup(first, name);
            if (!seen)
                g_hash_table_insert(first, g_strdup(name), g_strdup(pairs_value(params, j)));
            else if (!g_str_equal(seen, pairs_value(params, j)) &&
                     !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
                g_ptr_array_add(names, g_strdup(name));
        }
    }
    return names;
}

static int compare_members(gconstpointer a, gconstpointer b)
{
    double first = ((const family_member *)a)->at;
    double second = ((const family_member *)b)->at;
    return (first > second) - (first < second);
}

GPtrArray *families_find(const GPtrArray *jobs)
{
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    g_autoptr(GPtrArray) parameters = swept_parameters(jobs);
    for (unsigned i = 0; i < parameters->len; i++)
        group_jobs(groups, jobs, parameters->pdata[i]);
    group_jobs(groups, jobs, NULL);

    GPtrArray *families = g_ptr_array_new_with_free_func(family_free);
    for (unsigned i = 0; i < groups->len; i++) {
        job_family *family = groups->pdata[i];
        if (family->numeric)
            g_array_sort(family->members, compare_members);
        if (family->members->len > 1)
            g_ptr_array_add(families, family);
        else
            family_free(family);
    }
    return families;
}
