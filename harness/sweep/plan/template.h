/* A --command: split into words once, so that a value that is filled in stays inside its word.
 * `{name}` is a placeholder and `{{name}}` is the text `{name}`; other braces are themselves. */
#ifndef HARNESS_SWEEP_TEMPLATE_H
#define HARNESS_SWEEP_TEMPLATE_H

#include "base/error.h"
#include "results/pairs.h"

typedef struct command_template {
    char *name; /* from "NAME: PROGRAM ...", or else the program's */
    bool is_named;
    GStrv words;
} command_template;

command_template *template_parse(const char *text, GError **error);
void template_free(command_template *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(command_template, template_free)

/* Whether a parameter of this name could be a placeholder. */
bool template_name_is_valid(const char *name);

bool template_uses(const command_template *self, const char *name);

/* The words, with `values` filled in. A placeholder without a value is bad input, unless it
 * follows a `$` and so belongs to a shell that the command starts. */
GStrv template_fill(const command_template *self, const pairs *values, GError **error);

/* The word that names the program: the first, or the one that `env` would run. */
const char *template_program(const command_template *self);

/* The first word that only a shell would act on, such as `|` or `>`; or NULL. */
const char *template_shell_operator(const command_template *self);

/* A hash of the words; the caller frees. */
char *template_identity(const command_template *self);

#endif
