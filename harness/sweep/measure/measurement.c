#include "sweep/measure/measurement.h"

#include <string.h>

void measurement_clear(measurement *self)
{
    g_free(self->message);
    g_free(self->answer);
    g_free(self->metrics);
    *self = (measurement){0};
}

void measurement_judge(measurement *self, run_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_free(self->message);
    self->message = message;
    self->status = status;
}

char *answer_as_stored(const char *answer)
{
    if (strlen(answer) <= TEXT_MAX_BYTES && g_utf8_validate(answer, -1, NULL))
        return g_strdup(answer);
    g_autofree char *start = g_utf8_make_valid(answer, (gssize)strnlen(answer, 200));
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA1, answer, -1);
    return g_strdup_printf("%s... (SHA-1 %s)", start, hash);
}
