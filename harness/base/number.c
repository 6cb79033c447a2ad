#include "base/number.h"

#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static number_text formatted(const char *format, double value)
{
    number_text number = {""};
    if (!isnan(value))
        g_ascii_formatd(number.text, sizeof number.text, format, value);
    return number;
}

static bool is_whole(double value)
{
    return fabs(value) < 1e18 && value == floor(value);
}

static number_text whole(int64_t value, const char *unit)
{
    number_text number;
    snprintf(number.text, sizeof number.text, "%" PRId64 "%s", value, unit);
    return number;
}

static number_text with_unit(number_text number, const char *unit)
{
    if (*number.text)
        g_strlcat(number.text, unit, sizeof number.text);
    return number;
}

number_text number_plain(double value)
{
    return is_whole(value) ? whole((int64_t)value, "") : formatted("%.9g", value);
}

/* Up to 15 digits and their power of ten are exact in a double, so the one division rounds as
 * strtod does, in a fifth of its time. A million rows hold some twenty million such numbers. */
static bool read_short_decimal(const char *text, double *value)
{
    int64_t digits = 0;
    int64_t scale = 1;
    const char *point = NULL;
    const char *at = text;
    for (; at - text < 15 && (g_ascii_isdigit(*at) || (*at == '.' && !point && at > text)); at++) {
        if (*at == '.') {
            point = at;
            continue;
        }
        digits = digits * 10 + (*at - '0');
        scale *= point ? 10 : 1;
    }
    *value = (double)digits / (double)scale;
    return at > text && !*at;
}

bool number_read(const char *text, double *value)
{
    if (read_short_decimal(text, value))
        return true;
    char *end = NULL;
    *value = g_ascii_strtod(text, &end);
    return end != text && !*end && !strpbrk(text, "xX");
}

number_text number_short(double value)
{
    double size = fabs(value);
    if (size >= 1e9 || size < 1e-4)
        return formatted("%.3g", value);
    return formatted(size >= 99.95 ? "%.0f" : "%#.3g", value);
}

/* In the first of `units`, each 1000 times the one before, that brings it under 1000. */
static number_text scaled(double value, const char *const *units)
{
    for (; fabs(value) >= 999.5 && units[1]; units++)
        value /= 1000;
    return with_unit(number_short(value), *units);
}

number_text number_seconds(double value)
{
    static const char *const units[] = {" ns", " us", " ms", " s", NULL};
    return value == 0 ? whole(0, " s") : scaled(value * 1e9, units);
}

static number_text counted(double value, const char *const *units)
{
    return is_whole(value) && fabs(value) < 1000 ? whole((int64_t)value, *units)
                                                 : scaled(value, units);
}

number_text number_bytes(double value)
{
    static const char *const units[] = {" B", " kB", " MB", " GB", " TB", NULL};
    return counted(value, units);
}

number_text number_count(double value)
{
    static const char *const units[] = {"", "k", "M", "G", "T", NULL};
    return counted(value, units);
}

number_text number_percent(double share)
{
    return with_unit(formatted(fabs(share) >= 0.0995 ? "%.0f" : "%.2g", share * 100), "%");
}

number_text number_setting(int64_t value)
{
    static const char *const units[] = {"", "k", "M", "G", NULL};
    const char *const *unit = units;
    if (value >= 10000)
        for (; value % 1000 == 0 && unit[1]; unit++)
            value /= 1000;
    return whole(value, *unit);
}

number_text number_metric(const char *name, double value)
{
    if (g_str_has_suffix(name, "_seconds"))
        return number_seconds(value);
    return strstr(name, "bytes") ? number_bytes(value) : number_count(value);
}
