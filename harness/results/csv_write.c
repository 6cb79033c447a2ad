#include "results/csv_write.h"

#include "base/number.h"
#include "results/pairs.h"

#include <csv.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

/* Apostrophes are looked past, so that text which starts with one still reads back unchanged. */
static bool needs_guard(const char *text)
{
    text += strspn(text, "' ");
    double number = 0;
    if (*text == '-' && number_read(text, &number) && isfinite(number))
        return false;
    return *text && strchr("=+-@\t\r", *text);
}

const char *csv_unguard(const char *field)
{
    return *field == '\'' && needs_guard(field) ? field + 1 : field;
}

/* Readers trim unquoted spaces, and some spreadsheets split at semicolons and tabs. */
static bool needs_quotes(const char *text)
{
    return strpbrk(text, ",;\"\t\r\n") || *text == ' ' || g_str_has_suffix(text, " ");
}

void csv_put_text(GString *out, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    g_autofree char *field = g_strconcat(needs_guard(valid) ? "'" : "", valid, NULL);
    if (needs_quotes(field)) {
        size_t start = out->len;
        size_t length = csv_write(NULL, 0, field, strlen(field));
        g_string_set_size(out, start + length);
        csv_write(out->str + start, length, field, strlen(field));
    } else {
        g_string_append(out, field);
    }
    g_string_append_c(out, ',');
}

void csv_put_number(GString *out, double value)
{
    if (isfinite(value))
        g_string_append(out, number_plain(value).text);
    g_string_append_c(out, ',');
}

void csv_put_setting(GString *out, int64_t value)
{
    if (value)
        g_string_append_printf(out, "%" PRId64, value);
    g_string_append_c(out, ',');
}

/* A row stays on one line, so that whatever follows a file's last line end is a torn row. */
static void put_one_line(GString *out, const char *text)
{
    g_autofree char *line = g_strndup(text ? text : "", text ? strnlen(text, TEXT_MAX_BYTES) : 0);
    csv_put_text(out, g_strdelimit(line, "\r\n", ' '));
}

/* Whole pairs from the end are left out, if a reader would otherwise refuse the row. */
static void put_metrics(GString *out, const char *metrics)
{
    g_autofree char *kept = g_utf8_make_valid(metrics ? metrics : "", -1);
    pairs_shorten(kept, FIELD_MAX_BYTES - 1);
    csv_put_text(out, kept);
}

void csv_end_line(GString *out)
{
    out->str[out->len - 1] = '\n';
}

void csv_put_cell(GString *out, const cell_key *key)
{
    csv_put_text(out, key->workload);
    csv_put_text(out, key->scheduler);
    csv_put_setting(out, key->threads);
    csv_put_setting(out, key->threshold);
    csv_put_setting(out, key->size);
    csv_put_text(out, key->params);
}

static bool reads_back(const char *text)
{
    return !text || (strlen(text) < FIELD_MAX_BYTES && !strpbrk(text, "\r\n") &&
                     g_utf8_validate(text, -1, NULL));
}

bool csv_cell_reads_back(const cell_key *key)
{
    return reads_back(key->workload) && reads_back(key->scheduler) && reads_back(key->params);
}

void csv_put_runs_header(GString *out)
{
    g_string_append(out, CSV_CELL_HEADER
                    "round,status,message,seconds,cpu_seconds,peak_rss_bytes,answer,metrics\n");
}

void csv_put_row(GString *out, const result_row *row)
{
    bool timed = row->status == RUN_OK;
    csv_put_cell(out, &row->cell);
    csv_put_setting(out, row->round);
    csv_put_text(out, run_status_name(row->status));
    put_one_line(out, row->message);
    csv_put_number(out, timed ? row->seconds : NAN);
    csv_put_number(out, timed ? row->cpu_seconds : NAN);
    csv_put_setting(out, timed ? row->peak_rss_bytes : 0);
    put_one_line(out, row->answer);
    put_metrics(out, row->metrics);
    csv_end_line(out);
}
