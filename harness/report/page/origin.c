/* Where the results came from, and how to get them again. */
#include "report/page/sections.h"

enum {
    SOURCE_LIMIT = 20
};

static void put_fact(page *html, const char *name, const char *value)
{
    if (value && *value)
        page_item(html, name, value);
}

static void put_manifest(page *html, const manifest *run)
{
    g_autofree char *host = machine_label(&run->host);
    put_fact(html, "Machine", *run->host.kind ? host : NULL);
    for (unsigned i = 0; i < run->other_hosts->len; i++) {
        g_autofree char *other = machine_label(&g_array_index(run->other_hosts, machine, i));
        put_fact(html, "Machine", other);
    }
    put_fact(html, "Frequency governor", run->seen.governor);
    put_fact(html, "Started", run->started);
    put_fact(html, "Version of heist", run->heist_version);
    put_fact(html, "Compiler", run->compiler);
    put_fact(html, "Flags", run->flags);
    const char *peer = NULL;
    json_t *version = NULL;
    json_object_foreach(run->peers, peer, version)
    {
        put_fact(html, peer, json_string_value(version));
    }
    if (json_array_size(run->commands) > 0)
        page_paragraph(html, TONE_PLAIN, "To repeat it, with a new folder after --out:");
    for (size_t i = 0; i < json_array_size(run->commands); i++)
        if (json_is_string(json_array_get(run->commands, i)))
            page_paragraph(html, TONE_CODE, "%s",
                           json_string_value(json_array_get(run->commands, i)));
}

void put_origin(page *html, const result_set *set)
{
    for (unsigned i = 0; i < MIN(set->sources->len, SOURCE_LIMIT); i++) {
        const result_source *source = set->sources->pdata[i];
        /* The page is handed on, so it holds no local path. */
        g_autofree char *name = g_path_get_basename(source->path);
        if (set->sources->len > 1)
            page_subheading(html, name);
        if (source->run)
            put_manifest(html, source->run);
        else
            page_paragraph(html, TONE_PLAIN,
                           "%s came without a " MANIFEST_FILE
                           ", so its machine and command are not known.",
                           name);
    }
    if (set->sources->len > SOURCE_LIMIT)
        page_paragraph(html, TONE_NOTE, "And %u more inputs.", set->sources->len - SOURCE_LIMIT);
}
