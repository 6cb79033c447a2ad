#include "report/draw/looks.h"

#include <string.h>

static const char *const known[] = {"plain",          "serial", "shared", "stealing",
                                    "stealing-eager", "fibers", "tbb",    "openmp",
                                    "rayon",          "java",   "go"};

enum {
    KNOWN = G_N_ELEMENTS(known),
    SPARE = 8
};

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(a, b);
}

/* Sorted, so that looks do not depend on the order of the rows. */
static GList *other_names(const GPtrArray *charts, GHashTable *looks)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < charts->len; i++) {
        const chart *plot = charts->pdata[i];
        for (unsigned j = 0; j < plot->series->len; j++) {
            const chart_series *series = plot->series->pdata[j];
            if (series->scheduler && !g_hash_table_contains(looks, series->scheduler))
                g_hash_table_add(names, series->scheduler);
        }
    }
    return g_list_sort(g_hash_table_get_keys(names), compare_names);
}

GHashTable *looks_assign(const GPtrArray *charts)
{
    GHashTable *looks = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < KNOWN; i++)
        g_hash_table_insert(looks, (gpointer)known[i], GUINT_TO_POINTER(i + 1));

    g_autoptr(GList) others = other_names(charts, looks);
    unsigned taken = 0;
    for (const GList *name = others; name; name = name->next) {
        if (taken == (1U << SPARE) - 1)
            taken = 0;
        unsigned spare = g_str_hash(name->data) % SPARE;
        while (taken & (1U << spare))
            spare = (spare + 1) % SPARE;
        taken |= 1U << spare;
        g_hash_table_insert(looks, name->data, GUINT_TO_POINTER(KNOWN + spare + 1));
    }
    return looks;
}

unsigned looks_index(GHashTable *looks, const chart_series *series)
{
    if (series->look != LOOK_SCHEDULER)
        return KNOWN + SPARE + (unsigned)series->look;
    return GPOINTER_TO_UINT(g_hash_table_lookup(looks, series->scheduler));
}
