#include "tests/support/shell.h"

#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char *folder;
static shell_outcome last;

int folder_enter(void **state G_GNUC_UNUSED)
{
    folder = g_dir_make_tmp("heist-test-XXXXXX", NULL);
    return folder ? chdir(folder) : -1;
}

int folder_leave(void **state G_GNUC_UNUSED)
{
    g_autofree char *quoted = g_shell_quote(folder);
    g_clear_pointer(&folder, g_free);
    if (chdir("/") != 0)
        return -1;
    shell(0, "chmod -R u+rwx %s; rm -rf %s", quoted, quoted);
    return 0;
}

static GStrv test_environment(void)
{
    g_autofree char *path = g_strconcat(HEIST_BINARY_DIR ":", g_getenv("PATH"), NULL);
    GStrv environment = g_environ_setenv(g_get_environ(), "PATH", path, TRUE);
    return g_environ_setenv(environment, "SOURCE", HEIST_SOURCE_DIR, TRUE);
}

const shell_outcome *shell(int code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_clear_pointer(&last.out, g_free);
    g_clear_pointer(&last.err, g_free);
    const char *argv[] = {"timeout", "--kill-after=5", "120", "sh", "-c", line, NULL};
    g_auto(GStrv) environment = test_environment();
    int status = 0;
    assert_true(g_spawn_sync(NULL, (char **)argv, environment, G_SPAWN_SEARCH_PATH, NULL, NULL,
                             &last.out, &last.err, &status, NULL));
    last.code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    if (last.code != code)
        fail_msg("exit code %d, not %d, from: %s\n%s%s", last.code, code, line, last.err, last.out);
    return &last;
}

void write_text(const char *path, const char *text)
{
    assert_true(g_file_set_contents(path, text, -1, NULL));
}

char *read_text(const char *path)
{
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        fail_msg("cannot read %s", path);
    return text;
}

unsigned occurrences(const char *text, const char *part)
{
    unsigned count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + strlen(part), part))
        count++;
    return count;
}

void assert_occurs_(const char *text, const char *part, gboolean wanted, const char *file, int line)
{
    if ((strstr(text, part) != NULL) == wanted)
        return;
    print_error("'%s' is %s:\n%s\n", part, wanted ? "missing from" : "not wanted in", text);
    _fail(file, line);
}
