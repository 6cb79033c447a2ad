#include "profile/show/trace_json.h"

#include "results/manifest.h"

static const char *const state_names[WORKER_STATES] = {"task", "searching", "asleep", "blocked"};

static double microseconds(heist_time time)
{
    return (double)time / (double)HEIST_MICROSECOND;
}

/* Takes `rest`. Events are written one by one, as a tree of them all would be ten times the text.
 * Thread 0 is the kernel's idle task to Perfetto, so the workers' start at 1. */
static void put_event(GString *out, const char *name, const char *phase, unsigned worker,
                      json_t *rest)
{
    json_t *event = json_pack("{ss ss ss si sI}", "name", name, "cat", "heist", "ph", phase, "pid",
                              1, "tid", (json_int_t)worker + 1);
    json_object_update(event, rest);
    json_dump_callback(event, manifest_append_json, out, JSON_COMPACT | JSON_REAL_PRECISION(15));
    g_string_append(out, ",\n");
    json_decref(event);
    json_decref(rest);
}

static void put_slice(GString *out, const time_slice *slice)
{
    worker_state most = 0;
    json_t *figures = json_pack("{sI sI}", "tasks_begun", (json_int_t)slice->tasks, "parts",
                                (json_int_t)slice->parts);
    for (worker_state state = 0; state < WORKER_STATES; state++) {
        most = slice->spent[state] > slice->spent[most] ? state : most;
        g_autofree char *key = g_strconcat(state_names[state], "_us", NULL);
        if (slice->parts > 1 && slice->spent[state] > 0)
            json_object_set_new(figures, key, json_real(microseconds(slice->spent[state])));
    }
    bool resumed = most == STATE_BUSY && slice->tasks == 0;
    g_autofree char *name = g_strconcat(state_names[most],
                                        slice->parts > 1 ? " (merged)"
                                        : resumed        ? " (goes on)"
                                                         : "",
                                        NULL);
    put_event(out, name, "X", slice->worker,
              json_pack("{sf sf so}", "ts", microseconds(slice->start), "dur",
                        microseconds(slice_length(slice)), "args", figures));
    if (slice->steals)
        put_event(out, "steal", "i", slice->worker,
                  json_pack("{sf ss s{sI sI}}", "ts", microseconds(slice->start), "s", "t", "args",
                            "steals", (json_int_t)slice->steals, "last_from_worker",
                            (json_int_t)slice->victim));
}

void trace_put_json(GString *out, const timeline *run, const char *title)
{
    g_string_append(out, "{\"traceEvents\":[\n");
    put_event(out, "process_name", "M", 0,
              json_pack("{s{so}}", "args", "name", manifest_string(title)));
    for (unsigned worker = 0; worker < run->workers; worker++)
        put_event(out, "thread_name", "M", worker,
                  json_pack("{s{so}}", "args", "name", json_sprintf("worker %u", worker)));
    for (unsigned i = 0; i < run->slices->len; i++)
        put_slice(out, &g_array_index(run->slices, time_slice, i));
    g_string_truncate(out, out->len - 2);
    g_string_append(out, "\n],\"displayTimeUnit\":\"ns\"}\n");
}
