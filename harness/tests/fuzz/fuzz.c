#include "tests/fuzz/fuzz.h"

#include "results/csv_write.h"
#include "results/runs_read.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void fuzz_fail(const char *property, const char *file, int line)
{
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, property);
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_malloc0(size + 1);
    memcpy(text, data, size);
    fuzz_one(text, size);
    return 0;
}

void require_refusal(const GError *error, const char *origin)
{
    const char *message = error->message;
    require(error_exit_code(error) == EXIT_BAD_INPUT);
    require(g_str_has_prefix(message, origin) && strlen(message) > strlen(origin) + 10);
    require(g_utf8_validate(message, -1, NULL));
}

void require_row_reads_back(const result_row *row)
{
    g_autoptr(GString) stored = g_string_new(NULL);
    csv_put_runs_header(stored);
    csv_put_row(stored, row);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(runs_reader) reader =
        runs_reader_new(fmemopen(stored->str, stored->len, "r"), "stored", notes, NULL);
    require(reader);
    const result_row *back = runs_read_row(reader, NULL);
    require(back && cell_key_equal(&back->cell, &row->cell));
    require(back->round == row->round && back->status == row->status);
    if (row->status == RUN_OK && time_is_usable(row->seconds))
        require(fabs(back->seconds / row->seconds - 1) < 1e-8);
    require(!runs_read_row(reader, NULL));
}
