#include "profile/timeline.h"

heist_time slice_length(const time_slice *slice)
{
    heist_time length = 0;
    for (worker_state state = 0; state < WORKER_STATES; state++)
        length += slice->spent[state];
    return length;
}

static bool absorb(time_slice *last, const time_slice *next, heist_time grain)
{
    if (last->worker != next->worker || slice_length(last) >= grain || slice_length(next) >= grain)
        return false;
    for (worker_state state = 0; state < WORKER_STATES; state++)
        last->spent[state] += next->spent[state];
    last->parts += next->parts;
    last->tasks += next->tasks;
    last->steals += next->steals;
    last->victim = next->steals ? next->victim : last->victim;
    return true;
}

void slices_coarsen(GArray *slices, heist_time grain)
{
    unsigned kept = MIN(slices->len, 1);
    for (unsigned i = 1; i < slices->len; i++) {
        time_slice *all = &g_array_index(slices, time_slice, 0);
        if (!absorb(&all[kept - 1], &all[i], grain))
            all[kept++] = all[i];
    }
    g_array_set_size(slices, kept);
}

lane lane_new(unsigned worker, unsigned limit)
{
    return (lane){.slices = g_array_new(FALSE, FALSE, sizeof(time_slice)),
                  .limit = limit,
                  .state = STATE_SEARCHING,
                  .open = {.parts = 1, .worker = worker}};
}

static void close_slice(lane *self, heist_time now)
{
    GArray *slices = self->slices;
    if (now <= self->open.start)
        return;
    self->open.spent[self->state] = now - self->open.start;
    if (slices->len == 0 ||
        !absorb(&g_array_index(slices, time_slice, slices->len - 1), &self->open, self->grain))
        g_array_append_val(slices, self->open);
    self->open = (time_slice){.start = now, .parts = 1, .worker = self->open.worker};
    if (slices->len < self->limit)
        return;
    while (slices->len > self->limit * 3 / 4) {
        self->grain = MAX(2 * self->grain, now / self->limit / 4 + 1);
        slices_coarsen(slices, self->grain);
    }
}

void lane_event(lane *self, heist_time now, heist_event event, uintptr_t id)
{
    if (event >= HEIST_EVENT_BUSY && event <= HEIST_EVENT_BLOCKED) {
        close_slice(self, now);
        self->state = (worker_state)(event - HEIST_EVENT_BUSY);
    } else if (now >= 0 && event == HEIST_EVENT_STEAL) {
        close_slice(self, now);
        self->open.steals++;
        self->open.victim = (uint32_t)id;
    } else if (now >= 0 && (event == HEIST_EVENT_BEGIN || event == HEIST_EVENT_END)) {
        close_slice(self, now);
        self->open.tasks += event == HEIST_EVENT_BEGIN;
    }
}

void lane_finish(lane *self, heist_time end, GArray *all)
{
    close_slice(self, end);
    g_array_append_vals(all, self->slices->data, self->slices->len);
    g_clear_pointer(&self->slices, g_array_unref);
}
