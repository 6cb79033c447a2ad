/* A LIST: items separated by commas. A number may be `10k`, `1e9` or `max`; a range is `1..8`,
 * `0..100+10` or `1..1M*10`. Faults are bad input. */
#ifndef HARNESS_SWEEP_LIST_H
#define HARNESS_SWEEP_LIST_H

#include "base/error.h"

#include <stdint.h>

typedef enum list_kind {
    LIST_WORDS,     /* every item stays as it is written */
    LIST_NUMBERS,   /* ranges and `max` are spelled out; the caller checks each item */
    LIST_DURATIONS, /* likewise, with ranges such as `1ms..1s*10` */
    /* For a program's parameter: whole numbers in plain digits if all items are numbers or
     * ranges, otherwise words. A backslash before a number keeps it a word: `\4G`. */
    LIST_UNTYPED,
} list_kind;

/* Appends the items, without the spaces around them, to an array that owns its strings. `\,` is a
 * comma inside an item. `cores` is the value of `max`. */
bool list_expand(const char *text, list_kind kind, unsigned cores, GPtrArray *items,
                 GError **error);

/* For a caller that joins several lists. */
bool list_within_limit(unsigned count, GError **error);

/* One whole number from `least` to `most`. */
bool list_integer(const char *text, int64_t least, int64_t most, int64_t *value, GError **error);

#endif
