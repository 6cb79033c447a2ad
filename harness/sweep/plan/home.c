#include "sweep/plan/home.h"

#include "build_facts.h"
#include "workloads/peers/peers.h"

#include <glib.h>

static char *beside_executable(const char *in_build_tree, const char *when_installed)
{
    g_autofree char *executable = g_file_read_link(OWN_EXECUTABLE, NULL);
    g_autofree char *folder = g_path_get_dirname(executable ? executable : OWN_EXECUTABLE);
    g_autofree char *built = g_canonicalize_filename(in_build_tree, folder);
    if (g_file_test(built, G_FILE_TEST_IS_DIR))
        return g_steal_pointer(&built);
    return g_canonicalize_filename(when_installed, folder);
}

char *home_include_folder(void)
{
    return beside_executable("include", HEIST_BIN_TO_INCLUDE);
}

char *home_peer_program(const char *name)
{
    const char *chosen = g_getenv(PEER_FOLDER_VARIABLE);
    g_autofree char *folder =
        chosen && *chosen ? g_strdup(chosen) : beside_executable("peers", HEIST_BIN_TO_PEERS);
    g_autofree char *program = g_build_filename(folder, name, NULL);
    return g_find_program_in_path(program);
}
