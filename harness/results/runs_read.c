#include "results/runs_read.h"

#include "results/csv_read.h"
#include "results/csv_write.h"
#include "results/pairs.h"
#include "results/sheet_number.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#define NOTED_TIMES_MAX 5
#define ABSENT G_MAXUINT

typedef enum column {
    WORKLOAD,
    SCHEDULER,
    THREADS,
    SECONDS,
    THRESHOLD, /* the first that a file may lack */
    SIZE,
    PARAMS,
    ROUND,
    STATUS,
    MESSAGE,
    CPU_SECONDS,
    PEAK_RSS_BYTES,
    ANSWER,
    METRICS,
    COLUMNS,
    REQUIRED_COLUMNS = THRESHOLD,
} column;

static const char *const column_names[COLUMNS] = {
    "workload", "scheduler", "threads", "seconds",     "threshold",      "size",   "params",
    "round",    "status",    "message", "cpu_seconds", "peak_rss_bytes", "answer", "metrics",
};

struct runs_reader {
    csv_reader *csv;
    const char *name;
    GPtrArray *notes;
    unsigned place[COLUMNS]; /* among a record's fields, or ABSENT */
    unsigned width;          /* of the header */
    const csv_record *record;
    sheet_style style;
    GHashTable *params; /* as written -> in the stored form */
    size_t rows, unusable_times;
    result_row row;
};

/* Letter case, and spaces or hyphens for underscores, make no difference. */
static bool is_named(const char *field, const char *name)
{
    field += strspn(field, " #");
    for (; *name; field++, name++)
        if (g_ascii_tolower(*field) != *name && !(*name == '_' && (*field == ' ' || *field == '-')))
            return false;
    return !field[strspn(field, " ")];
}

static unsigned find_column(const csv_record *header, column wanted, unsigned from)
{
    for (unsigned i = from; i < header->count; i++)
        if (is_named(header->fields[i], column_names[wanted]))
            return i;
    return ABSENT;
}

static unsigned count_required(const csv_record *header)
{
    unsigned count = 0;
    for (column wanted = 0; wanted < REQUIRED_COLUMNS; wanted++)
        count += find_column(header, wanted, 0) != ABSENT;
    return count;
}

static bool take_header(runs_reader *reader, const csv_record *header, GError **error)
{
    reader->width = header->count;
    for (column wanted = 0; wanted < COLUMNS; wanted++) {
        unsigned place = reader->place[wanted] = find_column(header, wanted, 0);
        if (place == ABSENT && wanted < REQUIRED_COLUMNS)
            return csv_fault(reader->csv, error,
                             "no column is named '%s'; results need a header with workload, "
                             "scheduler, threads and seconds",
                             column_names[wanted]);
        if (place != ABSENT && find_column(header, wanted, place + 1) != ABSENT)
            return csv_fault(reader->csv, error, "two columns are named '%s'",
                             column_names[wanted]);
    }
    return true;
}

runs_reader *runs_reader_new(FILE *stream, const char *name, GPtrArray *notes, GError **error)
{
    g_autoptr(runs_reader) reader = g_new0(runs_reader, 1);
    reader->csv = csv_reader_new(stream, name);
    reader->name = name;
    reader->notes = notes;
    reader->params = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    const csv_record *header =
        csv_read_header(reader->csv, count_required, REQUIRED_COLUMNS, error);
    return header && take_header(reader, header, error) ? g_steal_pointer(&reader) : NULL;
}

runs_reader *runs_reader_open(const char *path, GPtrArray *notes, GError **error)
{
    FILE *stream = fopen(path, "re");
    if (stream)
        return runs_reader_new(stream, path, notes, error);
    fail_input(error, "cannot read %s: %s", path, g_strerror(errno));
    return NULL;
}

void runs_reader_free(runs_reader *reader)
{
    if (!reader)
        return;
    csv_reader_free(reader->csv);
    g_hash_table_unref(reader->params);
    g_free(reader);
}

static const char *field_at(const runs_reader *reader, column wanted)
{
    unsigned place = reader->place[wanted];
    return place < reader->record->count ? reader->record->fields[place] : "";
}

/* For a number or a keyword: spaces inside the quotes mean nothing. */
static const char *word_at(const runs_reader *reader, column wanted)
{
    unsigned place = reader->place[wanted];
    return place < reader->record->count ? g_strstrip(reader->record->fields[place]) : "";
}

static bool refuse_field(const runs_reader *reader, column wanted, const char *cause,
                         GError **error)
{
    return csv_fault(reader->csv, error, "%s '%.40s' %s", column_names[wanted],
                     field_at(reader, wanted), cause);
}

static bool is_present(const runs_reader *reader, column wanted, GError **error)
{
    return *field_at(reader, wanted) ||
           csv_fault(reader->csv, error, "%s is empty", column_names[wanted]);
}

static bool read_text(const runs_reader *reader, column wanted, const char **text, GError **error)
{
    *text = csv_unguard(field_at(reader, wanted));
    return g_utf8_validate(*text, -1, NULL) ||
           refuse_field(reader, wanted, "is not UTF-8; save the file as \"CSV UTF-8\"", error);
}

static bool accept_number(const runs_reader *reader, column wanted, sheet_outcome outcome,
                          const char *complaint, GError **error)
{
    if (outcome == SHEET_AMBIGUOUS)
        return refuse_field(reader, wanted,
                            "leaves it unclear whether '.' or ',' marks decimals in this file; "
                            "use one mark, no thousands separators, and no decimals in counts",
                            error);
    return outcome != SHEET_MALFORMED || refuse_field(reader, wanted, complaint, error);
}

static bool read_real(runs_reader *reader, column wanted, double *value, GError **error)
{
    *value = NAN;
    sheet_outcome outcome = sheet_read_real(word_at(reader, wanted), &reader->style, value);
    return accept_number(reader, wanted, outcome, "is not a number", error);
}

static bool read_count(const runs_reader *reader, column wanted, int64_t *value, GError **error)
{
    *value = 0;
    sheet_outcome outcome = sheet_read_count(word_at(reader, wanted), &reader->style, value);
    if (wanted != THREADS)
        return accept_number(reader, wanted, outcome, "is not a whole number from 0 up", error);
    if (*value == 0 && outcome != SHEET_AMBIGUOUS)
        outcome = SHEET_MALFORMED;
    return accept_number(reader, wanted, outcome, "is not a whole number from 1 up", error);
}

static bool read_small_count(const runs_reader *reader, column wanted, unsigned *value,
                             GError **error)
{
    int64_t count = 0;
    if (!read_count(reader, wanted, &count, error))
        return false;
    *value = (unsigned)count;
    return count <= G_MAXINT || refuse_field(reader, wanted, "is too large", error);
}

static bool read_status(const runs_reader *reader, run_status *status, GError **error)
{
    const char *word = word_at(reader, STATUS);
    for (*status = RUN_OK; *status < RUN_STATUSES; ++*status)
        if (!*word || g_ascii_strcasecmp(word, run_status_name(*status)) == 0)
            return true;
    return refuse_field(reader, STATUS, "is none of ok, wrong, failed, crashed, timeout, skipped",
                        error);
}

static bool read_params(runs_reader *reader, const char **params, GError **error)
{
    const char *written = NULL;
    if (!read_text(reader, PARAMS, &written, error))
        return false;
    char *stored = g_hash_table_lookup(reader->params, written);
    if (!stored) {
        stored = pairs_normalise(written);
        g_hash_table_insert(reader->params, g_strdup(written), stored);
    }
    *params = stored;
    return true;
}

static bool read_cell(runs_reader *reader, cell_key *cell, GError **error)
{
    return is_present(reader, WORKLOAD, error) && is_present(reader, SCHEDULER, error) &&
           is_present(reader, THREADS, error) &&
           read_text(reader, WORKLOAD, &cell->workload, error) &&
           read_text(reader, SCHEDULER, &cell->scheduler, error) &&
           read_small_count(reader, THREADS, &cell->threads, error) &&
           read_count(reader, THRESHOLD, &cell->threshold, error) &&
           read_count(reader, SIZE, &cell->size, error) &&
           read_params(reader, &cell->params, error);
}

/* The times come first: they show the decimal mark, on which a size of 1,000 depends. */
static bool read_row(runs_reader *reader, result_row *row, GError **error)
{
    *row = (result_row){.seconds = NAN, .cpu_seconds = NAN};
    return read_status(reader, &row->status, error) &&
           (row->status != RUN_OK ||
            (read_real(reader, SECONDS, &row->seconds, error) &&
             read_real(reader, CPU_SECONDS, &row->cpu_seconds, error) &&
             read_count(reader, PEAK_RSS_BYTES, &row->peak_rss_bytes, error))) &&
           read_cell(reader, &row->cell, error) &&
           read_small_count(reader, ROUND, &row->round, error) &&
           read_text(reader, MESSAGE, &row->message, error) &&
           read_text(reader, ANSWER, &row->answer, error) &&
           read_text(reader, METRICS, &row->metrics, error);
}

/* Notes end up in reports that are handed on, so they name the file without its folders. */
static void note(runs_reader *reader, const char *what)
{
    g_autofree char *name = g_filename_display_basename(reader->name);
    g_ptr_array_add(reader->notes, g_strdup_printf("%s:%zu: %s", name, reader->record->line, what));
}

static void note_unusable_time(runs_reader *reader, double seconds)
{
    if (++reader->unusable_times > NOTED_TIMES_MAX + 1)
        return;
    if (reader->unusable_times > NOTED_TIMES_MAX)
        note(reader, "this and any later rows without a usable time were left out.");
    else if (isnan(seconds))
        note(reader, "the time is missing, so the row was left out.");
    else if (seconds < 0)
        note(reader, "the time is negative, so the row was left out.");
    else if (seconds < 1)
        note(reader, "the time is zero, so the row was left out.");
    else
        note(reader, "the time is infinite, so the row was left out.");
}

/* The number of fields without the empty ones at the end. */
static unsigned filled_width(const csv_record *record)
{
    unsigned count = record->count;
    while (count && !*record->fields[count - 1])
        count--;
    return count;
}

/* Spreadsheets may leave out empty fields at the end, but no row lacks its cell or its time. */
static bool check_width(const runs_reader *reader, GError **error)
{
    bool fits = filled_width(reader->record) <= reader->width;
    for (column wanted = 0; wanted <= STATUS; wanted++)
        fits &= reader->place[wanted] == ABSENT || reader->place[wanted] < reader->record->count ||
                (wanted >= REQUIRED_COLUMNS && wanted != STATUS);
    return fits ||
           csv_fault(reader->csv, error, "the row has %u field%s, but the header has %u",
                     reader->record->count, reader->record->count == 1 ? "" : "s", reader->width);
}

static bool is_torn(const runs_reader *reader)
{
    const csv_record *record = reader->record;
    return record->cut || (record->unended && record->count < reader->width);
}

/* As where files were joined with cat. */
static bool is_another_header(const runs_reader *reader)
{
    return !g_ascii_isdigit(*field_at(reader, THREADS)) &&
           count_required(reader->record) == REQUIRED_COLUMNS;
}

static bool find_row(runs_reader *reader, GError **error)
{
    while ((reader->record = csv_read_record(reader->csv, error))) {
        if (filled_width(reader->record) == 0 && !reader->record->cut)
            continue;
        if (is_torn(reader))
            note(reader, "the last line is cut short, so it was left out.");
        else if (!is_another_header(reader))
            return true;
        else if (!take_header(reader, reader->record, error))
            return false;
    }
    return false;
}

const result_row *runs_read_row(runs_reader *reader, GError **error)
{
    result_row *row = &reader->row;
    if (!find_row(reader, error) || !check_width(reader, error) || !read_row(reader, row, error))
        return NULL;
    if (++reader->rows > ROWS_MAX) {
        csv_fault(reader->csv, error, "more rows than the limit of %d", ROWS_MAX);
        return NULL;
    }
    if (row->status == RUN_OK && !time_is_usable(row->seconds))
        note_unusable_time(reader, row->seconds);
    return row;
}
