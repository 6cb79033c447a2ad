/* inih decides what each line is. But it is built with room for 200 bytes of a line and 50 of a
 * section's name, takes an indented key for more of the previous value, and passes over empty
 * sections. So it is shown each line's start, unindented, and the text is taken from the whole. */
#include "sweep/plan/sweep_file.h"

#include "sweep/plan/bounds.h"

#include <errno.h>
#include <ini.h>
#include <stdio.h>
#include <string.h>

typedef struct reading {
    const char *path;
    const char *rest;     /* of the text */
    unsigned lines_read;  /* from the text */
    GString *line;        /* the one that inih has now, with its continuations */
    char quote;           /* that is open at its end */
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

/* The apostrophe of "Bob's" opens none. */
static bool opens_quote(const char *at, bool in_word)
{
    return *at == '"' || (*at == '\'' && (!in_word || strchr(at + 1, '\'')));
}

/* The length of a byte-order mark at `text`, of a no-break space from a web page, or of a vertical
 * tab, which is a space to inih but not to GLib; or 0. */
static size_t unseen_length(const char *text)
{
    return strncmp(text, "\uFEFF", 3) == 0   ? 3
           : strncmp(text, "\u00A0", 2) == 0 ? 2
                                             : *text == '\v';
}

/* Outside quotes, a comment starts with ; or # at the start or after a space, and what cannot be
 * seen is a space. */
static void tidy(char *line, char *quote)
{
    char *to = line;
    for (const char *at = line; *at; at++) {
        bool starts_word = to == line || g_ascii_isspace(to[-1]);
        if (*at == '\\' && *quote != '\'' && at[1]) {
            *to++ = *at++;
        } else if (*quote) {
            *quote = (char)(*at == *quote ? '\0' : *quote);
        } else if (opens_quote(at, !starts_word && g_ascii_isalnum(to[-1]))) {
            *quote = *at;
        } else if ((*at == ';' || *at == '#') && starts_word) {
            break;
        } else if (unseen_length(at)) {
            at += unseen_length(at) - 1;
            *to++ = ' ';
            continue;
        }
        *to++ = *at;
    }
    *to = '\0';
}

/* OPTION_COUNT if there is none. */
static option_id option_named(const char *key)
{
    option_id option = 0;
    while (option < OPTION_COUNT && g_ascii_strcasecmp(key, option_table[option].name) != 0)
        option++;
    return option;
}

static bool is_heading(const char *line)
{
    return line[0] == '[' && g_str_has_suffix(line, "]");
}

static bool stands_alone(const char *line)
{
    size_t length = strcspn(line, "=:");
    g_autofree char *key = g_strstrip(g_strndup(line, length));
    return is_heading(line) || (line[length] && option_named(key) < OPTION_COUNT);
}

static char *next_physical_line(reading *file)
{
    size_t length = strcspn(file->rest, "\r\n");
    char *line = g_strndup(file->rest, length);
    file->rest += length;
    file->rest += file->rest[0] == '\r' && file->rest[1] == '\n' ? 2 : file->rest[0] != '\0';
    file->lines_read++;
    tidy(line, &file->quote);
    return g_strstrip(line);
}

/* A line that ends with a comma or a backslash goes on in the next that is not empty. A stray
 * comma does not swallow the next key or section. */
static void next_line(reading *file)
{
    unsigned number = file->lines_read + 1;
    g_array_append_val(file->line_numbers, number);
    GString *line = g_string_truncate(file->line, 0);
    file->quote = '\0';
    for (bool more = true; more && *file->rest;) {
        const reading before = *file;
        g_autofree char *piece = next_physical_line(file);
        if (line->len && line->str[line->len - 1] == ',' && !before.quote && stands_alone(piece)) {
            *file = before;
            return;
        }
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
    file->current->section = g_strstrip(g_strndup(line + 1, strlen(line) - 2));
    file->current->origin = origin_here(file);
    g_ptr_array_add(file->sections, file->current);
}

static char *give_line(char *buffer, int size, void *stream)
{
    reading *file = stream;
    if (!*file->rest || file->error || file->sections->len > CELLS_MAX)
        return NULL;
    next_line(file);
    const char *line = g_strstrip(file->line->str); /* a lone backslash leaves a space */
    bool is_section = is_heading(line);
    if (is_section)
        start_section(file);
    /* Anything after a heading would be dropped without a word, so show it as unclosed. */
    const char *shown = is_section ? "[section]" : line[0] == '[' ? "[" : line;
    snprintf(buffer, (size_t)size, "%.*s\n", size - 3, shown);
    return buffer;
}

/* Without quotes around all of it, as a shell would pass it to the option. Those around a program's
 * path belong to the command. */
static char *value_of(const char *line, option_id option)
{
    g_autofree char *value = g_strstrip(g_strdup(strpbrk(line, "=:") + 1));
    const char *end = *value == '"' || *value == '\'' ? strchr(value + 1, *value) : NULL;
    g_autofree char *inner = end && !end[1] ? g_strndup(value + 1, strlen(value) - 2) : NULL;
    if (!inner || (option == OPTION_COMMAND && g_file_test(inner, G_FILE_TEST_IS_EXECUTABLE)))
        return g_steal_pointer(&value);
    return g_steal_pointer(&inner);
}

static bool refuse_key(const char *key, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (option_id option = 0; option < OPTION_COUNT; option++)
        g_string_append_printf(names, "%s%s", option ? ", " : "", option_table[option].name);
    return fail_input(
        error, "unknown key '%.80s'; the keys are %s. A parameter is given as set = NAME=LIST", key,
        names->str);
}

static bool add_setting(reading *file, const char *key, const char *where)
{
    option_id option = option_named(key);
    if (option == OPTION_COUNT)
        return refuse_key(key, &file->error);
    const option_info *info = &option_table[option];
    if (file->current->settings->len == SWEEP_FILE_MAX_SETTINGS)
        return fail_input(&file->error, "too many keys in one section: the limit is %d",
                          SWEEP_FILE_MAX_SETTINGS);
    if (!info->adds_up && experiment_get(file->current, option))
        return fail_input(&file->error, "%s is given twice in one section", info->name);
    g_autofree char *value = value_of(file->line->str, option);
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
    /* Each gets a copy of what precedes the first. */
    size_t most = MIN(CELLS_MAX / MAX(file->defaults->settings->len, 10),
                      SWEEP_MAX_BYTES / MAX(experiment_bytes(file->defaults), 1));
    if (file->sections->len > most)
        return fail_input(error, "%s has too many sections: the limit is %zu", file->path, most);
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
    reading file = {path, text, 0, line, '\0', line_numbers, defaults, defaults, sections, NULL};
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
