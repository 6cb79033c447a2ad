#include "sweep/plan/options.h"

#include "sweep/plan/bounds.h"
#include "sweep/plan/list.h"
#include "workloads/support/number.h"

#include <string.h>

/* Each reader leaves `*value` as it is if the option was not given. */

static bool read_count(const setting *given, int64_t least, int64_t *value, GError **error)
{
    return !given || list_integer(given->value, least, ROUNDS_MAX, value, error) ||
           setting_blame(given, error);
}

static bool read_seconds(const setting *given, double *value, GError **error)
{
    if (!given)
        return true;
    g_autofree char *lower = g_ascii_strdown(given->value, -1);
    int64_t nanoseconds = 0;
    if (number_parse_duration(lower, &nanoseconds) == NUMBER_OK)
        *value = (double)nanoseconds / 1e9;
    else if (g_str_has_suffix(lower, "m") || number_parse_real(lower, value) != NUMBER_OK)
        return setting_fail(given, error, "'%.80s' is not a time, such as 30, 0.5, 200ms or 2min",
                            given->value);
    if (*value <= 0 || *value > SECONDS_MAX)
        return setting_fail(given, error,
                            "%.80s is out of range: it must be above 0 and at most %d seconds",
                            given->value, SECONDS_MAX);
    return true;
}

static bool read_percent(const setting *given, double *share, GError **error)
{
    if (!given)
        return true;
    g_autofree char *number = g_strdup(given->value);
    bool has_sign = g_str_has_suffix(number, "%");
    if (has_sign)
        number[strlen(number) - 1] = '\0';
    double percent = 0;
    if (!has_sign || number_parse_real(g_strstrip(number), &percent) != NUMBER_OK || percent <= 0 ||
        percent > 100)
        return setting_fail(given, error,
                            "'%.80s' is not a percentage above 0 and up to 100, such as 2%%",
                            given->value);
    *share = percent / 100;
    return true;
}

/* `words` alternates between those for true and for false. */
static bool read_either(const setting *given, const char *const *words, bool *value, GError **error)
{
    if (!given)
        return true;
    for (size_t i = 0; words[i]; i++) {
        if (g_ascii_strcasecmp(given->value, words[i]) == 0) {
            *value = i % 2 == 0;
            return true;
        }
    }
    return setting_fail(given, error, "unknown value '%.80s'; the choices are %s, %s", given->value,
                        words[1], words[0]);
}

bool run_options_read(const experiment *asked, run_options *options, GError **error)
{
    static const char *const yes_no[] = {"yes", "no", "true", "false", "on", "off", "1", "0", NULL};
    *options = (run_options){.warmup = WARMUP_AS_NEEDED, .timeout = 300};
    int64_t rounds = 10;
    bool valid = read_count(experiment_get(asked, OPTION_REPEAT), 1, &rounds, error) &&
                 read_count(experiment_get(asked, OPTION_WARMUP), 0, &options->warmup, error) &&
                 read_seconds(experiment_get(asked, OPTION_TIMEOUT), &options->timeout, error) &&
                 read_either(experiment_get(asked, OPTION_PIN), yes_no, &options->pin, error) &&
                 read_percent(experiment_get(asked, OPTION_PRECISION), &options->precision, error);
    options->rounds = (unsigned)rounds;
    return valid;
}

/* The one value that all experiments which have the option give it. */
static bool find_common(const GPtrArray *experiments, option_id option, const setting **common,
                        GError **error)
{
    for (unsigned i = 0; i < experiments->len; i++) {
        const setting *given = experiment_get(experiments->pdata[i], option);
        if (given && *common && !g_str_equal(given->value, (*common)->value))
            return setting_fail(given, error, "a sweep has only one, and %s is '%.80s'",
                                (*common)->origin, (*common)->value);
        *common = given ? given : *common;
    }
    return true;
}

bool sweep_options_read(const GPtrArray *experiments, sweep_options *options, GError **error)
{
    *options = (sweep_options){.budget = 60};
    const setting *out = NULL, *format = NULL, *budget = NULL;
    if (!find_common(experiments, OPTION_OUT, &out, error) ||
        !find_common(experiments, OPTION_FORMAT, &format, error) ||
        !find_common(experiments, OPTION_BUDGET, &budget, error))
        return false;
    if (out && !out->value[0])
        return setting_fail(out, error, "the folder's name is empty");
    options->out = out ? g_strdup(out->value) : NULL;
    return read_either(format, (const char *const[]){"csv", "table", NULL}, &options->csv, error) &&
           read_seconds(budget, &options->budget, error);
}
