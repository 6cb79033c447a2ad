/* inih decides what each line is. But it is built with room for 200 bytes of a line and 50 of a
 * section's name, takes an indented key for more of the previous value, and passes over empty
 * sections. So it is shown each line's start, unindented, and the text is taken from the whole. */
#include "sweep/plan/sweep_file.h"

#include "sweep/plan/bounds.h"

#include <errno.h>
#include <ini.h>
#include <stdio.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct reading {
    const char *path;
    const char *rest;     /* of the text */
    unsigned lines_read;  /* from the text */
    GString *line;        /* the one that inih has now, with its continuations */
    GArray *line_numbers; /* unsigned: of each line that inih was given */
    experiment *defaults, *current;
    GPtrArray *sections;
    GError *error;
} reading;

bool is_sweep_file(const char *path)
{
    const char *suffix = strrchr(path, '.');
    return suffix && g_ascii_strcasecmp(suffix, ".ini") == 0;
}

static char *origin_here(const reading *file)
{
    return g_strdup_printf(
        "%s:%u", file->path,
        g_array_index(file->line_numbers, unsigned, file->line_numbers->len - 1));
}

/* A comment starts with ; or # at the start or after a space, outside quotes. */
static void cut_comment(char *line)
{
    char quote = '\0';
    char *at = line;
    for (; *at; at++) {
        if (*at == '\\' && quote != '\'' && at[1])
            at++;
        else if (quote ? *at == quote : *at == '"' || *at == '\'')
            quote = (char)(quote ? '\0' : *at);
        else if (!quote && (*at == ';' || *at == '#') && (at == line || g_ascii_isspace(at[-1])))
            break;
    }
    *at = '\0';
}

static char *next_physical_line(reading *file)
{
    size_t length = strcspn(file->rest, "\r\n");
    char *line = g_strndup(file->rest, length);
    file->rest += length;
    file->rest += file->rest[0] == '\r' && file->rest[1] == '\n' ? 2 : file->rest[0] != '\0';
    file->lines_read++;
    cut_comment(line);
    return g_strstrip(line);
}

/* A line that ends with a comma or a backslash goes on in the next that is not empty. */
static void next_line(reading *file)
{
    unsigned number = file->lines_read + 1;
    g_array_append_val(file->line_numbers, number);
    GString *line = g_string_truncate(file->line, 0);
    for (bool more = true; more && *file->rest;) {
        g_autofree char *piece = next_physical_line(file);
        g_string_append(line, piece);
        char *last = line->len ? &line->str[line->len - 1] : line->str;
        more = *last == ',' || *last == '\\';
        if (*last == '\\')
            *last = ' ';
    }
}

static void start_section(reading *file)
{
    const char *line = file->line->str;
    file->current = experiment_new();
    file->current->section = g_strstrip(g_strndup(line + 1, strcspn(line + 1, "]")));
    file->current->origin = origin_here(file);
    g_ptr_array_add(file->sections, file->current);
}

static char *give_line(char *buffer, int size, void *stream)
{
    reading *file = stream;
    if (!*file->rest || file->error)
        return NULL;
    next_line(file);
    const char *line = file->line->str;
    bool is_section = line[0] == '[' && g_str_has_suffix(line, "]");
    if (is_section)
        start_section(file);
    /* Anything after a heading would be dropped without a word, so show it as unclosed. */
    const char *shown = is_section ? "[section]" : line[0] == '[' ? "[" : line;
    snprintf(buffer, (size_t)size, "%.*s\n", size - 3, shown);
    return buffer;
}

static bool find_option(const char *key, option_id *option, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (*option = 0; *option < OPTION_COUNT; ++*option) {
        if (g_ascii_strcasecmp(key, option_table[*option].name) == 0)
            return true;
        g_string_append_printf(names, "%s%s", *option ? ", " : "", option_table[*option].name);
    }
    return fail_input(error, "unknown key '%.80s'; the keys are %s", key, names->str);
}

static bool add_setting(reading *file, const char *key, const char *where)
{
    option_id option = 0;
    if (!find_option(key, &option, &file->error))
        return false;
    const option_info *info = &option_table[option];
    if (file->current->settings->len == SWEEP_FILE_MAX_SETTINGS)
        return fail_input(&file->error, "too many keys in one section: the limit is %d",
                          SWEEP_FILE_MAX_SETTINGS);
    if (!info->adds_up && experiment_get(file->current, option))
        return fail_input(&file->error, "%s is given twice in one section", info->name);
    g_autofree char *value = g_strstrip(g_strdup(strpbrk(file->line->str, "=:") + 1));
    g_autofree char *origin = g_strdup_printf("%s: %s", where, info->name);
    experiment_add(file->current, option, value, origin);
    return true;
}

static int take_pair(void *user, const char *section G_GNUC_UNUSED, const char *key,
                     const char *value G_GNUC_UNUSED)
{
    reading *file = user;
    g_autofree char *where = origin_here(file);
    if (!add_setting(file, key, where))
        g_prefix_error(&file->error, "%s: ", where);
    return true;
}

static bool parse(reading *file, GError **error)
{
    int bad_line = ini_parse_stream(give_line, file, take_pair, file);
    if (bad_line > 0)
        return fail_input(error, "%s:%u: expected 'key = value', '[section]' or a comment",
                          file->path, g_array_index(file->line_numbers, unsigned, bad_line - 1));
    if (file->error)
        return fail_input(error, "%s", file->error->message);
    if (file->sections->len == 0) {
        experiment *only = experiment_new();
        only->origin = g_strdup(file->path);
        g_ptr_array_add(file->sections, only);
    }
    if ((size_t)file->sections->len * MAX(file->defaults->settings->len, 10) > CELLS_MAX)
        return fail_input(error, "%s has too many sections: the limit is %u", file->path,
                          CELLS_MAX / MAX(file->defaults->settings->len, 10));
    for (unsigned i = 0; i < file->sections->len; i++) {
        experiment *section = file->sections->pdata[i];
        section->folder = g_path_get_dirname(file->path);
        experiment_inherit(section, file->defaults);
    }
    return true;
}

bool sweep_file_parse(const char *path, const char *text, GPtrArray *experiments, GError **error)
{
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GArray) line_numbers = g_array_new(FALSE, FALSE, sizeof(unsigned));
    g_autoptr(experiment) defaults = experiment_new();
    g_autoptr(GPtrArray) sections = experiment_array_new();
    text += g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    reading file = {path, text, 0, line, line_numbers, defaults, defaults, sections, NULL};
    bool parsed = parse(&file, error);
    g_clear_error(&file.error);
    if (parsed)
        g_ptr_array_extend_and_steal(experiments, g_steal_pointer(&sections));
    return parsed;
}

bool sweep_file_read(const char *path, GPtrArray *experiments, GError **error)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return fail_input(error, "cannot read %s: %s", path, g_strerror(errno));
    g_autofree char *text = g_malloc0(SWEEP_FILE_MAX_BYTES + 2);
    size_t length = fread(text, 1, SWEEP_FILE_MAX_BYTES + 1, file);
    int failure = ferror(file) ? errno : 0;
    fclose(file);
    if (failure)
        return fail_input(error, "cannot read %s: %s", path, g_strerror(failure));
    if (length > SWEEP_FILE_MAX_BYTES)
        return fail_input(error, "%s is too large: the limit is %d bytes", path,
                          SWEEP_FILE_MAX_BYTES);
    if (strlen(text) != length)
        return fail_input(error, "%s is not UTF-8 text; save it as that", path);
    return sweep_file_parse(path, text, experiments, error);
}
