#include "sweep/plan/programs.h"

#include "sweep/plan/identity.h"

#include <string.h>

/* Other files among the words may be ones that the program writes. */
static bool is_code(const char *path)
{
    static const char *const scripts[] = {".sh", ".py",  ".jar", ".java", ".js", ".rb",
                                          ".pl", ".lua", ".jl",  ".R",    NULL};
    const char *suffix = strrchr(path, '.');
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
           ((suffix && g_strv_contains(scripts, suffix)) ||
            g_file_test(path, G_FILE_TEST_IS_EXECUTABLE));
}

/* Any word may be a program, as after `taskset` or `env`. NULL if it is none. */
static char *identity_of_word(const char *word)
{
    bool may_be_on_path = g_ascii_isalpha(*word) && !strpbrk(word, "/= ");
    g_autofree char *on_path = may_be_on_path ? g_find_program_in_path(word) : NULL;
    if (is_code(word))
        return identity_of_files(word, on_path);
    return on_path ? identity_of_files(on_path, NULL) : NULL;
}

/* `known` remembers each word's identity, or NULL. */
static void identify(plan *made, GHashTable *known, const cell_key *key, const char *word)
{
    if (!g_hash_table_contains(known, word))
        g_hash_table_insert(known, g_strdup(word), identity_of_word(word));
    const char *identity = g_hash_table_lookup(known, word);
    if (!identity)
        return;
    g_autofree char *name = g_strjoin("/", key->workload, key->scheduler, word, NULL);
    g_hash_table_insert(made->sources, g_utf8_make_valid(name, -1), g_strdup(identity));
}

void programs_identify(plan *made)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (unsigned i = 0; i < made->cells->len; i++) {
        const plan_cell *cell = made->cells->pdata[i];
        g_auto(GStrv) words = cell->rival->command ? cell_command(cell, NULL) : NULL;
        for (char **word = words; word && *word; word++) {
            identify(made, known, &cell->key, *word);
            /* It may be a shell's script, as after `sh -c`. */
            g_auto(GStrv) parts = g_strsplit_set(*word, " \t\n;&|()<>'\"", -1);
            for (char **part = parts; *part && parts[1]; part++)
                identify(made, known, &cell->key, *part);
        }
    }
}
