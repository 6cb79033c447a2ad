/* What the fuzz targets share. A broken property aborts, which is what libFuzzer looks for. */
#ifndef HEIST_TESTS_FUZZ_H
#define HEIST_TESTS_FUZZ_H

#include "base/error.h"
#include "results/row.h"

#define require(property) ((property) ? (void)0 : fuzz_fail(#property, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *property, const char *file, int line);

/* Each target defines this. `text` has `size` bytes, which may include NULs, and then a NUL. */
void fuzz_one(const char *text, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Requires bad input, with a readable message that starts with `origin`. */
void require_refusal(const GError *error, const char *origin);

/* Requires such an error exactly if the call did not succeed. */
static inline bool accepted(bool succeeded, GError *const *error, const char *origin)
{
    require(succeeded == !*error);
    if (!succeeded)
        require_refusal(*error, origin);
    return succeeded;
}

/* Requires that a row, once stored, reads back with the same cell, status and time. */
void require_row_reads_back(const result_row *row);

#endif
