#include "sweep/plan/list.h"
#include "sweep/plan/bounds.h"
#include "tests/fuzz/fuzz.h"
#include "workloads/support/number.h"

#include <string.h>

enum {
    CORES = 6,
    ITEMS_WORTH_CHECKING = 1000, /* longer lists take time and show nothing new */
};

static GPtrArray *expand(const char *text, list_kind kind)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    if (!accepted(list_expand(text, kind, CORES, items, &error), &error, ""))
        return NULL;
    require(items->len >= 1 && items->len <= LIST_MAX_ITEMS);
    return g_steal_pointer(&items);
}

static void written_out_it_is_the_same_list(const GPtrArray *items, list_kind kind)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < items->len; i++) {
        g_auto(GStrv) parts = g_strsplit(items->pdata[i], ",", -1);
        g_autofree char *escaped = g_strjoinv("\\,", parts);
        g_string_append_printf(text, "%s%s", i ? " , " : "", escaped);
    }
    g_autoptr(GPtrArray) again = expand(text->str, kind);
    require(again && again->len == items->len);
    for (unsigned i = 0; i < items->len; i++)
        require(g_str_equal(items->pdata[i], again->pdata[i]));
}

static void a_range_rises(const GPtrArray *items, list_kind kind)
{
    int64_t before = 0, value = 0;
    for (unsigned i = 0; i < items->len; i++, before = value) {
        require((kind == LIST_DURATIONS ? number_parse_duration : number_parse_integer)(
                    items->pdata[i], &value) == NUMBER_OK);
        require(i == 0 || value > before);
    }
}

static void a_whole_number_is_in_bounds_and_is_that_real(const char *text)
{
    g_autoptr(GError) error = NULL;
    int64_t value = 0;
    double real = 0;
    if (!accepted(list_integer(text, 1, INT64_MAX, &value, &error), &error, ""))
        return;
    require(value >= 1);
    require(number_parse_real(text, &real) == NUMBER_OK && real == (double)value);
}

void fuzz_one(const char *text, size_t size)
{
    a_whole_number_is_in_bounds_and_is_that_real(text);
    for (list_kind kind = LIST_WORDS; size && kind <= LIST_UNTYPED; kind++) {
        g_autoptr(GPtrArray) items = expand(text, kind);
        if (!items || items->len > ITEMS_WORTH_CHECKING)
            continue;
        for (unsigned i = 0; i < items->len; i++) {
            const char *item = items->pdata[i];
            require(*item && !g_ascii_isspace(*item) && !g_ascii_isspace(item[strlen(item) - 1]));
        }
        if (kind != LIST_UNTYPED) /* which drops the backslash that keeps \4G a word */
            written_out_it_is_the_same_list(items, kind);
        if (items->len > 1 && !strchr(text, ','))
            a_range_rises(items, kind);
    }
}
