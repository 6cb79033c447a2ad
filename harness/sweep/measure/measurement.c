#include "sweep/measure/measurement.h"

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
