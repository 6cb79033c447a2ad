#include "tests/support/scripted.h"

#include "profile/graph/recording.h"

static struct {
    heist_time now, reading;
    uintptr_t last_id;
    survey *surveying;
    recording *recording;
} run;

static heist_time read_clock(void)
{
    return run.now += run.reading;
}

void script_work(heist_time length)
{
    run.now += length;
}

void script_event(heist_event event, uintptr_t id)
{
    if (run.surveying)
        survey_event(run.surveying, event);
    else
        recording_event(run.recording, event, id);
}

uintptr_t script_id(void)
{
    return run.last_id += 64;
}

static void run_task(uintptr_t id, script *child, int64_t argument)
{
    script_event(HEIST_EVENT_BEGIN, id);
    child(argument);
    script_event(HEIST_EVENT_END, id);
}

uintptr_t script_fork(script *child, int64_t argument)
{
    uintptr_t id = script_id();
    script_event(HEIST_EVENT_FORK, id);
    run_task(id, child, argument);
    return id;
}

void script_group_fork(uintptr_t group, script *child, int64_t argument)
{
    script_event(HEIST_EVENT_GROUP_FORK, group);
    run_task(group, child, argument);
}

void script_join(uintptr_t id)
{
    script_event(HEIST_EVENT_JOIN, id);
    script_event(HEIST_EVENT_JOINED, id);
}

static heist_time leaf_length;

static void halve(int64_t leaves)
{
    if (leaves == 1) {
        script_work(leaf_length);
        return;
    }
    uintptr_t lower = script_fork(halve, leaves / 2);
    halve(leaves - leaves / 2);
    script_join(lower);
}

void script_tree(int64_t leaves, heist_time length)
{
    leaf_length = length;
    halve(leaves);
}

void script_flat(int64_t leaves, heist_time length)
{
    uintptr_t group = script_id();
    for (int64_t i = 0; i < leaves; i++)
        script_group_fork(group, script_work, length);
    script_join(group);
}

static void run_root(script *program, int64_t argument, bool driven)
{
    run.last_id = 1 << 20;
    if (driven)
        program(argument);
    else
        run_task(script_id(), program, argument);
}

GArray *script_record(script *program, int64_t argument, script_options options)
{
    run.reading = options.reading;
    run.surveying = survey_new(read_clock, options.kept + 1);
    run_root(program, argument, options.driven);
    g_autoptr(GArray) kept = survey_finish(g_steal_pointer(&run.surveying));
    run.recording = recording_new(&(recording_plan){
        read_clock, kept, options.breaks, options.driven, (double)options.reading * 1e-9, 0});
    run_root(program, argument, options.driven);
    return recording_finish(g_steal_pointer(&run.recording), &(uint64_t){0});
}
