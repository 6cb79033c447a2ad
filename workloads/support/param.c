#include "workloads/support/param.h"

#include "workloads/support/number.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

__attribute__((format(printf, 2, 3))) static void say(param_problem *problem, const char *format,
                                                      ...)
{
    size_t used = strlen(problem->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->text + used, sizeof problem->text - used, format, arguments);
    va_end(arguments);
}

size_t param_count(const heist_workload *workload)
{
    size_t count = 0;
    while (workload->params && workload->params[count].name)
        count++;
    return count;
}

const heist_param *param_find(const heist_workload *workload, const char *name,
                              param_problem *problem)
{
    size_t count = param_count(workload);
    for (size_t i = 0; i < count; i++)
        if (strcmp(workload->params[i].name, name) == 0)
            return &workload->params[i];
    if (problem) {
        problem->text[0] = '\0';
        say(problem, "%s has no parameter '%.80s'; it has%s", workload->name, name,
            count ? ":" : " none");
        for (size_t i = 0; i < count; i++)
            say(problem, "%s %s", i ? "," : "", workload->params[i].name);
    }
    return NULL;
}

static number_spelling limit_text(const heist_param *param, double limit)
{
    if (param->kind == HEIST_PARAM_DURATION && limit > -9e9 && limit < 9e9)
        return number_format_duration((int64_t)(limit * 1e9 + (limit < 0 ? -0.5 : 0.5)));
    return number_format_real(limit);
}

static bool accept_number(const heist_param *param, number_status status, double number,
                          const char *examples, param_problem *problem)
{
    if (status == NUMBER_MALFORMED || status == NUMBER_FRACTION) {
        say(problem, "is not %s", examples);
        return false;
    }
    if (status == NUMBER_OK && number >= param->min && (param->max == 0 || number <= param->max))
        return true;
    say(problem, "is %s; it must be at least %s",
        status == NUMBER_OVERFLOW ? "too large a number" : "out of range",
        limit_text(param, param->min).text);
    if (param->max != 0)
        say(problem, " and at most %s", limit_text(param, param->max).text);
    return false;
}

static bool parse_integer(const heist_param *param, const char *text, param_value *value,
                          param_problem *problem)
{
    number_status status = number_parse_integer(text, &value->integer);
    snprintf(value->text, sizeof value->text, "%" PRId64, value->integer);
    return accept_number(param, status, (double)value->integer,
                         "a whole number, such as 1000, 10k or 1e9", problem);
}

static bool parse_real(const heist_param *param, const char *text, param_value *value,
                       param_problem *problem)
{
    number_status status = number_parse_real(text, &value->real);
    snprintf(value->text, sizeof value->text, "%s", number_format_real(value->real).text);
    return accept_number(param, status, value->real, "a number, such as 4 or 0.125", problem);
}

static bool parse_duration(const heist_param *param, const char *text, param_value *value,
                           param_problem *problem)
{
    number_status status = number_parse_duration(text, &value->integer);
    snprintf(value->text, sizeof value->text, "%s", number_format_duration(value->integer).text);
    return accept_number(param, status, (double)value->integer / 1e9,
                         "a duration with a unit, such as 10s, 50ms, 200us or 30ns", problem);
}

static bool parse_choice(const heist_param *param, const char *text, param_value *value,
                         param_problem *problem)
{
    const char *choice = param->choices ? param->choices : "";
    say(problem, "is not one of:");
    for (const char *comma = ""; *(choice += strspn(choice, " ")); comma = ",") {
        size_t length = strcspn(choice, " ");
        if (strlen(text) == length && strncasecmp(text, choice, length) == 0) {
            snprintf(value->text, sizeof value->text, "%.*s", (int)length, choice);
            return true;
        }
        say(problem, "%s %.*s", comma, (int)length, choice);
        choice += length;
    }
    return false;
}

static bool parse_word(const char *text, param_value *value, param_problem *problem)
{
    size_t length = 0;
    while ((unsigned char)text[length] > ' ')
        length++;
    if (text[length] || length >= sizeof value->text) {
        say(problem, "is not one word of fewer than %zu bytes", sizeof value->text);
        return false;
    }
    memcpy(value->text, text, length + 1);
    return true;
}

bool param_parse(const heist_param *param, const char *text, param_value *value,
                 param_problem *problem)
{
    value->integer = 0;
    value->real = 0;
    problem->text[0] = '\0';
    say(problem, "parameter %s: '%.80s' ", param->name, text);
    switch (param->kind) {
    case HEIST_PARAM_INTEGER:
        return parse_integer(param, text, value, problem);
    case HEIST_PARAM_REAL:
        return parse_real(param, text, value, problem);
    case HEIST_PARAM_DURATION:
        return parse_duration(param, text, value, problem);
    case HEIST_PARAM_CHOICE:
        return parse_choice(param, text, value, problem);
    case HEIST_PARAM_TEXT:
        return parse_word(text, value, problem);
    }
    say(problem, "is for a parameter of unknown kind %d", (int)param->kind);
    return false;
}
