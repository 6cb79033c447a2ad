#include "results/sheet_number.h"

#include "base/number.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#define DIGITS "0123456789"

typedef struct bare_number {
    char text[64];
} bare_number;

static bool is_missing(const char *text)
{
    static const char *const marks[] = {"", "-", "?", "na", "n/a", "nan", "null", "none"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (g_ascii_strcasecmp(text, marks[i]) == 0)
            return true;
    return *text == '#'; /* a spreadsheet's error value */
}

/* The length of the group separator at `text`, or 0. */
static size_t separator_length(const char *text)
{
    static const char *const separators[] = {",", ".", " ", "'", "\u00A0", "\u202F", "\u2019"};
    for (size_t i = 0; i < G_N_ELEMENTS(separators); i++)
        if (g_str_has_prefix(text, separators[i]))
            return strlen(separators[i]);
    return 0;
}

static char other_mark(char mark)
{
    return mark == '.' ? ',' : '.';
}

/* Rewrites `text` with a point for `mark` and without groups. False if `mark` does not fit it. */
static bool make_bare(const char *text, char mark, bare_number *bare)
{
    if (strlen(text) >= sizeof bare->text)
        return false;
    size_t sign = *text == '-' || *text == '+';
    size_t lead = strspn(text + sign, DIGITS);
    bool may_group = lead >= 1 && lead <= 3 && text[sign] != '0';
    char *to = mempcpy(bare->text, text, sign + lead);
    text += sign + lead;
    for (size_t skip; may_group && *text != mark && (skip = separator_length(text));) {
        if (strspn(text + skip, DIGITS) != 3)
            return false;
        to = mempcpy(to, text + skip, 3);
        text += skip + 3;
    }
    g_stpcpy(to, text);
    if (*to == mark)
        *to = '.';
    return !strchr(text, other_mark(mark));
}

static bool read_with(const char *text, char mark, double *value)
{
    bare_number bare;
    return make_bare(text, mark, &bare) && number_read(bare.text, value);
}

/* Both readings of a number; NAN where the mark does not fit. */
typedef struct readings {
    double point, comma;
} readings;

static readings read_both_ways(const char *text)
{
    readings both;
    if (!read_with(text, '.', &both.point))
        both.point = NAN;
    if (!read_with(text, ',', &both.comma))
        both.comma = NAN;
    return both;
}

sheet_outcome sheet_read_real(const char *text, sheet_style *style, double *value)
{
    double number = 0;
    if (style->decimal_mark == '.' && number_read(text, &number) && !isnan(number)) {
        *value = number;
        return SHEET_NUMBER;
    }
    readings both = read_both_ways(text);
    if (isnan(both.point) && isnan(both.comma))
        return is_missing(text) ? SHEET_MISSING : SHEET_MALFORMED;
    char mark = isnan(both.point) ? ',' : '.';
    if (isnan(both.point) || isnan(both.comma)) {
        /* Only one way works, which proves the mark. */
        if (style->assumed_mark == other_mark(mark))
            return SHEET_AMBIGUOUS;
        style->decimal_mark = mark;
    } else if (both.point != both.comma) {
        /* 1,500 as a time is 1.5 s, unless the file also uses the other mark. */
        mark = strchr(text, ',') ? ',' : '.';
        if (style->decimal_mark == other_mark(mark) || style->assumed_mark == other_mark(mark))
            return SHEET_AMBIGUOUS;
        if (!style->decimal_mark)
            style->assumed_mark = mark;
    }
    *value = mark == '.' ? both.point : both.comma;
    return SHEET_NUMBER;
}

static bool is_count(double number)
{
    return number >= 0 && number < 0x1p63 && number == floor(number);
}

static sheet_outcome read_scaled_count(const char *text, const sheet_style *style, int64_t *value)
{
    static const char suffixes[] = "kMG";
    g_autofree char *digits = g_strdup(text);
    char *last = digits + strlen(digits) - 1;
    const char *suffix = strchr(suffixes, *last == 'K' ? 'k' : *last);
    double scale = suffix ? pow(1000, (double)(suffix - suffixes + 1)) : 1;
    if (suffix)
        *last = '\0';
    readings both = read_both_ways(digits);
    bool point = is_count(both.point * scale);
    bool comma = is_count(both.comma * scale);
    if (point && comma && both.point != both.comma) {
        /* A spreadsheet that groups with points leaves times like 0.25 as they are, so those do not
         * prove that 3.000 is 3. */
        if (!style->decimal_mark || strchr(digits, style->decimal_mark))
            return SHEET_AMBIGUOUS;
        point = style->decimal_mark == '.';
    } else if (!point && !comma) {
        return SHEET_MALFORMED;
    }
    *value = (int64_t)((point ? both.point : both.comma) * scale);
    return SHEET_NUMBER;
}

sheet_outcome sheet_read_count(const char *text, const sheet_style *style, int64_t *value)
{
    if (!*text)
        return SHEET_MISSING;
    if (!text[strspn(text, DIGITS)]) /* exact, also past the 53 bits of a double */
        return g_ascii_string_to_signed(text, 10, 0, INT64_MAX, value, NULL) ? SHEET_NUMBER
                                                                             : SHEET_MALFORMED;
    return is_missing(text) ? SHEET_MISSING : read_scaled_count(text, style, value);
}
