#include "sweep/plan/list.h"

#include "sweep/plan/bounds.h"
#include "workloads/support/number.h"

#include <inttypes.h>
#include <string.h>

typedef struct expansion {
    list_kind kind;
    unsigned cores;
    GPtrArray *items;
} expansion;

typedef struct range {
    int64_t first, last, step;
    bool multiplies;
    bool ends_at_max; /* then `last` is included, whatever the step */
} range;

bool list_integer(const char *text, int64_t least, int64_t most, int64_t *value, GError **error)
{
    number_status status = number_parse_integer(text, value);
    if (status == NUMBER_MALFORMED || status == NUMBER_FRACTION)
        return fail_input(error, "'%.80s' is not a whole number, such as 8, 10k or 1e9", text);
    if (status == NUMBER_OVERFLOW || *value < least || *value > most)
        return fail_input(error, "%.80s is out of range: it must be from %" PRId64 " to %" PRId64,
                          text, least, most);
    return true;
}

static bool is_max(const char *text)
{
    return g_ascii_strcasecmp(text, "max") == 0;
}

bool list_within_limit(unsigned count, GError **error)
{
    return count <= LIST_MAX_ITEMS ||
           fail_input(error, "the list is too long: the limit is %d values, as for cells",
                      LIST_MAX_ITEMS);
}

static bool add_item(GPtrArray *items, char *item, GError **error)
{
    g_ptr_array_add(items, item);
    return list_within_limit(items->len, error);
}

static bool add_number(const expansion *list, int64_t value, GError **error)
{
    return add_item(
        list->items,
        g_strdup_printf("%" PRId64 "%s", value, list->kind == LIST_DURATIONS ? "ns" : ""), error);
}

static bool parse_bound(const expansion *list, char *text, int64_t *value)
{
    g_strstrip(text);
    if (list->kind == LIST_DURATIONS)
        return number_parse_duration(text, value) == NUMBER_OK;
    *value = list->cores;
    return is_max(text) || number_parse_integer(text, value) == NUMBER_OK;
}

/* The * or + before a step; the + of 1e+9 is neither. */
static char *find_step(char *text)
{
    for (char *at = text; *at; at++)
        if (*at == '*' || (*at == '+' && at > text && g_ascii_tolower(at[-1]) != 'e'))
            return at;
    return NULL;
}

static bool parse_range(const expansion *list, const char *item, range *span)
{
    g_autofree char *first = g_strdup(item);
    char *dots = strstr(first, "..");
    if (!dots)
        return false;
    *dots = '\0';
    char *last = dots + 2, *step = find_step(last);
    *span = (range){.step = 1, .multiplies = step && *step == '*'};
    if (step)
        *step++ = '\0';
    if (!parse_bound(list, first, &span->first) || !parse_bound(list, last, &span->last))
        return false;
    span->ends_at_max = is_max(last);
    if (span->multiplies)
        return number_parse_integer(g_strstrip(step), &span->step) == NUMBER_OK;
    return !step || parse_bound(list, step, &span->step);
}

static bool add_range(const expansion *list, const char *item, GError **error)
{
    range span;
    if (!parse_range(list, item, &span))
        return fail_input(error, "'%.80s' is not a range of 64-bit numbers, such as %s", item,
                          list->kind == LIST_DURATIONS ? "1ms..1s*10 or 0..10ms+2ms"
                                                       : "1..8, 0..100+10 or 1..1M*10");
    if (span.first > span.last && !span.ends_at_max)
        return fail_input(error, "the range '%.80s' is empty: put the smaller end first", item);
    if (span.multiplies ? span.step < 2 || span.first < 1 : span.step < 1)
        return fail_input(error, "the range '%.80s' never reaches its end: %s", item,
                          span.multiplies ? "start from 1 or more, with a factor of 2 or more"
                                          : "the step must be above 0");
    for (int64_t value = span.first; value <= span.last - span.ends_at_max;) {
        if (!add_number(list, value, error))
            return false;
        if (span.multiplies ? __builtin_mul_overflow(value, span.step, &value)
                            : __builtin_add_overflow(value, span.step, &value))
            break;
    }
    return !span.ends_at_max || add_number(list, span.last, error);
}

static bool add_numeric(const expansion *list, const char *item, GError **error)
{
    if (strstr(item, ".."))
        return add_range(list, item, error);
    g_autofree char *copy = g_strdup(item);
    int64_t value = 0;
    /* Digits alone stay as they are: a program may care about the zeros of 007. */
    bool spell_out = is_max(item) || (list->kind == LIST_UNTYPED && strpbrk(item, "eEkKMGT"));
    if (spell_out && parse_bound(list, copy, &value))
        return add_number(list, value, error);
    return add_item(list->items, g_steal_pointer(&copy), error);
}

static bool all_are_numeric(const expansion *list, const GPtrArray *words)
{
    for (unsigned i = 0; i < words->len; i++) {
        const char *word = words->pdata[i];
        range span;
        double value = 0;
        if (!is_max(word) && number_parse_real(word, &value) != NUMBER_OK &&
            !parse_range(list, word, &span))
            return false;
    }
    return true;
}

static bool split(const char *text, GPtrArray *words, GError **error)
{
    g_autoptr(GString) word = g_string_new(NULL);
    for (const char *at = text;; at++) {
        if (*at && *at != ',') {
            at += at[0] == '\\' && at[1] == ',';
            g_string_append_c(word, *at);
            continue;
        }
        if (!g_strstrip(word->str)[0])
            return fail_input(error, "a value is missing in '%.80s'", text);
        if (!add_item(words, g_strdup(word->str), error))
            return false;
        if (!*at)
            return true;
        g_string_truncate(word, 0);
    }
}

bool list_expand(const char *text, list_kind kind, unsigned cores, GPtrArray *items, GError **error)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    if (!split(text, words, error))
        return false;
    const expansion list = {kind, cores, items};
    bool numeric = kind == LIST_UNTYPED ? all_are_numeric(&list, words) : kind != LIST_WORDS;
    for (unsigned i = 0; i < words->len; i++) {
        const char *word = words->pdata[i];
        word += kind == LIST_UNTYPED && word[0] == '\\' && g_ascii_isdigit(word[1]);
        if (!(numeric ? add_numeric(&list, word, error) : add_item(items, g_strdup(word), error)))
            return false;
    }
    return true;
}
