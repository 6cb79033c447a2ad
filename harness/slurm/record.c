#include "slurm/record.h"

#include "base/file.h"

bool record_write(const char *path, GVariant *value, GError **error)
{
    g_autoptr(GVariant) held = g_variant_ref_sink(value);
    g_autoptr(GString) text = g_variant_print_string(held, NULL, FALSE);
    return file_replace(path, g_string_append_c(text, '\n'), error);
}

GVariant *record_read(const char *path, const char *type, GError **error)
{
    g_autofree char *text = NULL;
    g_autoptr(GError) fault = NULL;
    GVariant *value = g_file_get_contents(path, &text, NULL, &fault)
                          ? g_variant_parse(G_VARIANT_TYPE(type), text, NULL, NULL, &fault)
                          : NULL;
    if (!value)
        fail_input(error, "cannot read %s: %s", path, fault->message);
    return value;
}
