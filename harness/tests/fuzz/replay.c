/* Gives a target each file of a folder, without libFuzzer. */
#include "tests/fuzz/fuzz.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    g_autoptr(GDir) folder = argc == 2 ? g_dir_open(argv[1], 0, NULL) : NULL;
    require(folder);
    unsigned count = 0;
    for (const char *name; (name = g_dir_read_name(folder)); count++) {
        g_autofree char *path = g_build_filename(argv[1], name, NULL);
        g_autofree char *text = NULL;
        size_t size = 0;
        fprintf(stderr, "%s\n", path);
        require(g_file_get_contents(path, &text, &size, NULL));
        fuzz_one(text, size);
    }
    return count == 0;
}
