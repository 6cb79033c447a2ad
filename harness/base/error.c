#include "base/error.h"

#include <stdarg.h>

G_DEFINE_QUARK(heist_harness_error, harness_error)

G_GNUC_PRINTF(3, 0)
static void set_error(GError **error, exit_code code, const char *format, va_list arguments)
{
    /* Messages quote input, which may be any bytes or be cut inside a character. */
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    g_autofree char *message = g_utf8_make_valid(raw, -1);
    g_set_error_literal(error, HARNESS_ERROR, (int)code, message);
}

bool fail_input(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(error, EXIT_BAD_INPUT, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_run(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(error, EXIT_RUN_FAILED, format, arguments);
    va_end(arguments);
    return false;
}

exit_code error_exit_code(const GError *error)
{
    return error->domain == HARNESS_ERROR ? (exit_code)error->code : EXIT_RUN_FAILED;
}
