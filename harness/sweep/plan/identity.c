#include "sweep/plan/identity.h"

GChecksum *identity_new(void)
{
    return g_checksum_new(G_CHECKSUM_SHA1);
}

void identity_add_file(GChecksum *sum, const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    if (file)
        g_checksum_update(sum, (const guchar *)g_mapped_file_get_contents(file),
                          (gssize)g_mapped_file_get_length(file));
}

char *identity_of_files(const char *first, const char *second)
{
    g_autoptr(GChecksum) sum = identity_new();
    identity_add_file(sum, first);
    if (second)
        identity_add_file(sum, second);
    return g_strdup(g_checksum_get_string(sum));
}
