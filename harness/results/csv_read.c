#include "results/csv_read.h"

#include "results/row.h"

#include <csv.h>
#include <errno.h>
#include <string.h>

#define TITLE_LINES_MAX 100
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

struct csv_reader {
    FILE *stream;
    const char *name;
    struct csv_parser parser;
    size_t lines;         /* read so far */
    size_t record_bytes;  /* of all the lines of this record */
    size_t fields_length; /* in use of `fields` */
    size_t longest_field;
    bool complete;
    csv_record record;
    GPtrArray *starts; /* of the fields */
    /* A field takes no more room than it had in the file, with its separator. */
    char line[ROW_MAX_BYTES + 1];
    char fields[ROW_MAX_BYTES + 2];
};

static void start_parser(csv_reader *reader, char separator)
{
    csv_free(&reader->parser);
    csv_init(&reader->parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&reader->parser, (unsigned char)separator);
    csv_set_blk_size(&reader->parser, FIELD_MAX_BYTES);
}

csv_reader *csv_reader_new(FILE *stream, const char *name)
{
    csv_reader *reader = g_new0(csv_reader, 1); /* only the pages that it touches are resident */
    reader->stream = stream;
    reader->name = name;
    reader->starts = g_ptr_array_new();
    start_parser(reader, ',');
    return reader;
}

void csv_reader_free(csv_reader *reader)
{
    csv_free(&reader->parser);
    g_ptr_array_unref(reader->starts);
    fclose(reader->stream);
    g_free(reader);
}

bool csv_fault(const csv_reader *reader, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return fail_input(error, "%s:%zu: %s", reader->name, reader->record.line, cause);
}

static void on_field(void *text, size_t length, void *data)
{
    csv_reader *reader = data;
    char *field = reader->fields + reader->fields_length;
    if (length)
        memcpy(field, text, length);
    field[length] = '\0';
    reader->fields_length += length + 1;
    reader->longest_field = MAX(reader->longest_field, length);
    g_ptr_array_add(reader->starts, field);
    reader->record.fields = (char **)reader->starts->pdata;
    reader->record.count++;
}

static void on_record_end(int terminator, void *data)
{
    (void)terminator;
    csv_reader *reader = data;
    reader->complete = true;
}

static void start_record(csv_reader *reader, size_t line)
{
    reader->record = (csv_record){.line = line};
    g_ptr_array_set_size(reader->starts, 0);
    reader->record_bytes = reader->fields_length = reader->longest_field = 0;
    reader->complete = false;
}

/* Reads up to a LF, CRLF or CR, which becomes a LF. At the end of the file the line is empty. */
static bool read_line(csv_reader *reader, GError **error)
{
    FILE *stream = reader->stream;
    size_t length = 0;
    size_t room = ROW_MAX_BYTES - reader->record_bytes;
    for (int byte = 0; byte != '\n' && (byte = getc_unlocked(stream)) != EOF;) {
        if (byte == '\r' && (byte = getc_unlocked(stream)) != '\n') {
            ungetc(byte, stream);
            byte = '\n';
        }
        if (byte == '\0')
            return csv_fault(reader, error, "this is not UTF-8 text; save it as \"CSV UTF-8\"");
        if (length == room)
            return csv_fault(reader, error, "a row is longer than the limit of %d bytes%s",
                             ROW_MAX_BYTES, reader->record_bytes ? "; is a quote left open?" : "");
        reader->line[length++] = (char)byte;
    }
    reader->line[length] = '\0';
    reader->record_bytes += length;
    reader->lines++;
    return !ferror(stream) || csv_fault(reader, error, "cannot read it: %s", g_strerror(errno));
}

/* Also the byte-order mark of a second file, joined to the first, is passed over. */
static bool parse_line(csv_reader *reader, const char *line)
{
    if (line[0] == BYTE_ORDER_MARK[0] && g_str_has_prefix(line, BYTE_ORDER_MARK))
        line += strlen(BYTE_ORDER_MARK);
    size_t length = strlen(line);
    return csv_parse(&reader->parser, line, length, on_field, on_record_end, reader) == length;
}

/* Gives the fields of one line, as far as it can be parsed. */
static void split_line(csv_reader *reader, const char *line, size_t number, char separator)
{
    start_parser(reader, separator);
    start_record(reader, number);
    if (parse_line(reader, line))
        csv_fini(&reader->parser, on_field, on_record_end, reader);
    start_parser(reader, separator);
}

const csv_record *csv_read_header(csv_reader *reader, csv_header_score *score, unsigned full_score,
                                  GError **error)
{
    g_autoptr(GString) best_line = g_string_new(NULL);
    size_t best_number = 1;
    char best_separator = ',';
    unsigned best = 0;
    while (best < full_score && reader->lines <= TITLE_LINES_MAX && !feof(reader->stream)) {
        start_record(reader, reader->lines + 1);
        if (!read_line(reader, error))
            return NULL;
        for (const char *separator = ",;\t|"; *separator; separator++) {
            split_line(reader, reader->line, reader->lines, *separator);
            if (score(&reader->record) > best) {
                best = score(&reader->record);
                best_number = reader->lines;
                best_separator = *separator;
                g_string_assign(best_line, reader->line);
            }
        }
    }
    split_line(reader, best_line->str, best_number, best_separator);
    return &reader->record;
}

static bool finish_last_record(csv_reader *reader, GError **error)
{
    reader->record.unended = true;
    if (csv_fini(&reader->parser, on_field, on_record_end, reader) == 0)
        return reader->complete;
    start_parser(reader, ',');
    reader->record.cut = reader->lines == reader->record.line;
    return reader->record.cut || csv_fault(reader, error, "a quote is never closed");
}

static bool read_fields(csv_reader *reader, GError **error)
{
    start_record(reader, reader->lines + 1);
    while (!reader->complete) {
        if (!read_line(reader, error))
            return false;
        if (!parse_line(reader, reader->line))
            return csv_fault(reader, error,
                             "a quote is out of place; put the whole field in quotes, and double "
                             "those inside it");
        if (!reader->complete && feof(reader->stream))
            return finish_last_record(reader, error);
    }
    return true;
}

const csv_record *csv_read_record(csv_reader *reader, GError **error)
{
    if (!read_fields(reader, error))
        return NULL;
    if (reader->longest_field <= FIELD_MAX_BYTES)
        return &reader->record;
    csv_fault(reader, error, "a field is longer than the limit of %d bytes", FIELD_MAX_BYTES);
    return NULL;
}
