#include "sweep/plan/compile.h"

#include "base/file.h"
#include "build_facts.h"
#include "sweep/plan/home.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Hidden symbols let a task call itself directly, as it does when built in. The fixed seed makes
 * equal sources give equal objects. */
#define PLUGIN_FLAGS                                                       \
    "-fPIC -shared -pthread -fvisibility=hidden -fstack-clash-protection " \
    "-frandom-seed=1 " HEIST_OPTIMISATION_FLAGS

static bool is_cxx(const char *path)
{
    const char *suffix = strrchr(path, '.');
    return suffix &&
           g_strv_contains((const char *const[]){".cc", ".cpp", ".cxx", ".C", NULL}, suffix);
}

bool is_source_file(const char *path)
{
    return g_str_has_suffix(path, ".c") || is_cxx(path);
}

static const char *variable(const char *name, const char *otherwise)
{
    const char *value = g_getenv(name);
    return value && *value ? value : otherwise;
}

/* The user's flags come last, so that they win. */
static char *compiler_and_flags(const char *source)
{
    bool cxx = is_cxx(source);
    return g_strchomp(g_strjoin(" ", cxx ? variable("CXX", "c++") : variable("CC", "cc"),
                                PLUGIN_FLAGS, variable("CPPFLAGS", ""),
                                variable(cxx ? "CXXFLAGS" : "CFLAGS", ""), NULL));
}

static char *command_line(const char *settings, const char *source, const char *object)
{
    g_autofree char *headers = home_include_folder();
    g_autofree char *absolute = g_canonicalize_filename(source, NULL);
    g_autofree char *quoted_headers = g_shell_quote(headers);
    g_autofree char *quoted_source = g_shell_quote(absolute);
    g_autofree char *quoted_object = g_shell_quote(object);
    return g_strdup_printf("%s -I %s -idirafter %s/heist %s -o %s %s %s -lm", settings,
                           quoted_headers, quoted_headers, quoted_source, quoted_object,
                           variable("LDFLAGS", ""), variable("LDLIBS", ""));
}

static bool run_compiler(const char *settings, const char *source, const char *object,
                         GError **error)
{
    g_autofree char *line = command_line(settings, source, object);
    g_autofree char *output = NULL;
    g_autoptr(GError) fault = NULL;
    int status = 0;
    bool ran = g_spawn_command_line_sync(line, &output, NULL, &status, &fault);
    if (!ran)
        return fail_input(error, "cannot run the compiler for %s (see %s): %s", source,
                          is_cxx(source) ? "CXX and CXXFLAGS" : "CC and CFLAGS", fault->message);
    g_printerr("%s", output);
    return status == 0 ||
           fail_input(error, "%s did not compile. The command was: %s", source, line);
}

static int copy_to_memory(const char *object, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(object, FALSE, error);
    if (!file)
        return -1;
    int fd = memfd_create("plug-in", MFD_CLOEXEC);
    if (fd < 0) {
        fail_run(error, "cannot hold the compiled plug-in: %s", g_strerror(errno));
        return -1;
    }
    const GString content = {g_mapped_file_get_contents(file), g_mapped_file_get_length(file), 0};
    if (file_write(fd, "the compiled plug-in", &content, error))
        return fd;
    close(fd);
    return -1;
}

int compile_plugin(const char *source, char **settings, GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("heist-XXXXXX", error);
    if (!folder)
        return -1;
    g_autofree char *object = g_build_filename(folder, "plugin.so", NULL);
    *settings = compiler_and_flags(source);
    int fd = run_compiler(*settings, source, object, error) ? copy_to_memory(object, error) : -1;
    unlink(object);
    rmdir(folder);
    return fd;
}
