#include "base/error.h"

#include <stdarg.h>

G_DEFINE_QUARK(heist_harness_error, harness_error)

G_GNUC_PRINTF(3, 0)
static void set_error(GError **error, exit_code code, const char *format, va_list arguments)
{
    g_propagate_error(error, g_error_new_valist(HARNESS_ERROR, (int)code, format, arguments));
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
