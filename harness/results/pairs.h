/* The `params` and `metrics` columns: name=value pairs, sorted by name, separated by spaces.
 * In names and values, white space is stored as %XX, and so is a % that could be taken for it. */
#ifndef HARNESS_RESULTS_PAIRS_H
#define HARNESS_RESULTS_PAIRS_H

#include <glib.h>
#include <stdbool.h>

typedef struct pairs pairs;

pairs *pairs_new(void);
void pairs_free(pairs *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pairs, pairs_free)

/* A word without `=` is a name with an empty value. NULL gives an empty list. */
pairs *pairs_parse(const char *text);

/* These copy their arguments, and replace an earlier value. A number that is not finite is left
 * out. */
void pairs_set(pairs *list, const char *name, const char *value);
void pairs_set_number(pairs *list, const char *name, double value);

const char *pairs_get(const pairs *list, const char *name); /* NULL if absent */

/* In order of name. */
unsigned pairs_count(const pairs *list);
const char *pairs_name(const pairs *list, unsigned index);
const char *pairs_value(const pairs *list, unsigned index);

/* The stored form; the caller frees. */
char *pairs_format(const pairs *list);

/* Text from another tool in the stored form, or unchanged if it is not all pairs. */
char *pairs_normalise(const char *text);

/* Cuts whole pairs off the end of stored text, until it has at most `length` bytes. */
void pairs_shorten(char *text, size_t length);

/* Walks over stored text without copying it, by cutting it up in place. `*cursor` starts at the
 * text. False at the end. */
bool pairs_next(char **cursor, char **name, char **value);

#endif
