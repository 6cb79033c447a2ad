/* For tests that use heist as a user does: from a shell, in a folder of their own. */
#ifndef HEIST_TESTS_SHELL_H
#define HEIST_TESTS_SHELL_H

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Lists a test that runs in a new temporary folder, which is removed afterwards. */
#define test_in_folder(test) cmocka_unit_test_setup_teardown(test, folder_enter, folder_leave)
int folder_enter(void **state);
int folder_leave(void **state);

typedef struct shell_outcome {
    int code;
    char *out;
    char *err;
} shell_outcome;

/* Runs a line of sh with the built heist first on PATH and $SOURCE naming the source tree, and
 * fails the test if it takes two minutes or does not exit with `code`. The outcome is valid until
 * the next call. */
const shell_outcome *shell(int code, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Put before a command, it makes even root heed the permissions of its own files. */
#define UNPRIVILEGED \
    "$(test $(id -u) != 0 || echo setpriv --inh-caps=-all --bounding-set=-dac_override) "

void write_text(const char *path, const char *text);
char *read_text(const char *path); /* the caller frees it */

/* How many times `part` occurs in `text`. */
unsigned occurrences(const char *text, const char *part);

#define assert_contains(text, part) assert_occurs_(text, part, TRUE, __FILE__, __LINE__)
#define assert_lacks(text, part) assert_occurs_(text, part, FALSE, __FILE__, __LINE__)
void assert_occurs_(const char *text, const char *part, gboolean wanted, const char *file,
                    int line);

#endif
