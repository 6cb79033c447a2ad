#include "profile/graph/survey.h"

typedef struct candidate {
    uint64_t number;
    heist_time time; /* of its beginning while it runs; then its length, with its descendants */
} candidate;

struct survey {
    event_clock *clock;
    unsigned limit;
    uint64_t begun;
    heist_time bar; /* a task no longer than this has been beaten `limit` times */
    GArray *running, *longest;
};

survey *survey_new(event_clock *clock, unsigned limit)
{
    survey *self = g_new(survey, 1);
    *self = (survey){.clock = clock,
                     .limit = limit,
                     .bar = -1,
                     .running = g_array_new(FALSE, FALSE, sizeof(candidate)),
                     .longest = g_array_sized_new(FALSE, FALSE, sizeof(candidate), 2 * limit)};
    return self;
}

static int compare_numbers(gconstpointer a, gconstpointer b)
{
    uint64_t first = ((const candidate *)a)->number, second = ((const candidate *)b)->number;
    return (first > second) - (first < second);
}

static int longest_first(gconstpointer a, gconstpointer b)
{
    heist_time first = ((const candidate *)a)->time, second = ((const candidate *)b)->time;
    return first == second ? compare_numbers(a, b) : first < second ? 1 : -1;
}

static void drop_shortest(survey *self)
{
    if (self->longest->len <= self->limit)
        return;
    g_array_sort(self->longest, longest_first);
    self->bar = g_array_index(self->longest, candidate, self->limit).time;
    g_array_set_size(self->longest, self->limit);
}

void survey_event(survey *self, heist_event event)
{
    if (event == HEIST_EVENT_BEGIN) {
        candidate task = {self->begun++, self->clock()};
        g_array_append_val(self->running, task);
    } else if (event == HEIST_EVENT_END && self->running->len > 0) {
        candidate task = g_array_index(self->running, candidate, self->running->len - 1);
        g_array_set_size(self->running, self->running->len - 1);
        task.time = self->clock() - task.time;
        if (task.time > self->bar)
            g_array_append_val(self->longest, task);
        if (self->longest->len > 2 * self->limit)
            drop_shortest(self);
    }
}

GArray *survey_finish(survey *self)
{
    while (self->running->len > 0)
        survey_event(self, HEIST_EVENT_END);
    drop_shortest(self);
    g_array_sort(self->longest, compare_numbers);
    GArray *numbers = g_array_sized_new(FALSE, FALSE, sizeof(uint64_t), self->longest->len);
    for (unsigned i = 0; i < self->longest->len; i++)
        g_array_append_val(numbers, g_array_index(self->longest, candidate, i).number);
    g_array_unref(self->running);
    g_array_unref(self->longest);
    g_free(self);
    return numbers;
}
