/* The profiler's arithmetic, on scripted events: the graph, its replay and the diagnosis. */
#include "profile/diagnosis.h"
#include "profile/show/trace_json.h"
#include "tests/support/scripted.h"
#include "tests/support/shell.h"

#include <jansson.h>
#include <math.h>

#define US HEIST_MICROSECOND
#define MS HEIST_MILLISECOND

#define assert_near(value, expected, share) \
    assert_within(value, (expected) * (1 - (share)), (expected) * (1 + (share)))
#define assert_within(value, low, high) assert_within_(value, low, high, #value, __LINE__)

static const double rounding = 1e-9;
static const machine_costs no_costs = {0};
static const machine_costs usual_costs = {15e-9, 40e-9, 150e-9, 150e-9, 3e-6, 30e-6};
static const heist_scheduler schedulers[] = {HEIST_SHARED, HEIST_STEALING, HEIST_STEALING_EAGER};

static int64_t current_seed;

static void assert_within_(double value, double low, double high, const char *name, int line)
{
    if (!(value >= low && value <= high))
        fail_msg("line %d, seed %d: %s is %g, not %g to %g", line, (int)current_seed, name, value,
                 low, high);
}

static graph_totals totals_of(script *program, int64_t argument, script_options options)
{
    g_autoptr(GArray) graph = script_record(program, argument, options);
    assert_true(graph_is_valid(graph));
    assert_in_range(graph->len, 1, 9 * (options.kept + 1) + 2 * options.breaks + 4);
    return graph_total(graph);
}

static double replayed(script *program, int64_t argument, heist_scheduler scheduler,
                       unsigned workers, machine_costs costs)
{
    g_autoptr(GArray) graph = script_record(program, argument, KEEP_ALL);
    g_autoptr(GArray) steps = steps_of(graph);
    return replay(steps, scheduler, workers, &costs);
}

/* A random program, which works out its own work and span as it goes. It joins in any order, and
 * its tasks also fork into their ancestors' groups. */
typedef struct open_group {
    uintptr_t id;
    heist_time finish;
} open_group;

static struct {
    GRand *random;
    heist_time work, span;
    uint64_t tasks;
} made;

static heist_time random_task(heist_time now, int depth, open_group *outer);

static heist_time random_child(heist_event fork, uintptr_t id, heist_time now, int depth,
                               open_group *group)
{
    made.tasks++;
    script_event(fork, id);
    script_event(HEIST_EVENT_BEGIN, id);
    now = random_task(now, depth - 1, group);
    script_event(HEIST_EVENT_END, id);
    return now;
}

static heist_time random_task(heist_time now, int depth, open_group *outer)
{
    open_group forks[8], own = {script_id(), 0};
    int open = 0;
    for (int turn = depth ? 8 : 1; turn > 0 || open > 0; turn--) {
        heist_time length = g_rand_int_range(made.random, 0, 1 << (depth ? 8 : 12));
        script_work(length);
        made.work += length;
        now += length;
        int action = turn > 0 ? g_rand_int_range(made.random, 0, 6) : 0;
        if (depth > 0 && (action == 1 || action == 2)) {
            uintptr_t id = script_id();
            forks[open++] = (open_group){id, random_child(HEIST_EVENT_FORK, id, now, depth, outer)};
        } else if (depth > 0 && action >= 4) {
            open_group *into = action == 4 && outer ? outer : &own;
            heist_time finish = random_child(HEIST_EVENT_GROUP_FORK, into->id, now, depth, into);
            into->finish = MAX(into->finish, finish);
        } else if (open > 0) {
            open_group *joined = &forks[g_rand_int_range(made.random, 0, open)];
            script_join(joined->id);
            now = MAX(now, joined->finish);
            *joined = forks[--open];
        }
    }
    script_join(own.id);
    return MAX(now, own.finish);
}

static void random_program(int64_t seed)
{
    made.random = g_rand_new_with_seed((guint32)seed);
    made.work = 1;
    made.tasks = 0;
    script_work(1);
    made.span = random_task(1, (int)(seed % 5), NULL);
    g_rand_free(made.random);
}

static void work_and_span_are_exact_for_any_order_of_joins(void **state G_GNUC_UNUSED)
{
    for (current_seed = 0; current_seed < 200; current_seed++) {
        graph_totals total = totals_of(random_program, current_seed, KEEP_ALL);
        assert_near(total.work.seconds, (double)made.work * 1e-9, rounding);
        assert_near(total.span, (double)made.span * 1e-9, rounding);
        assert_int_equal(total.tasks, made.tasks);
        assert_int_equal(total.merged, 0);
    }
}

static void merging_keeps_the_work_and_bounds_the_graph(void **state G_GNUC_UNUSED)
{
    for (current_seed = 0; current_seed < 200; current_seed++) {
        script_options options = {(unsigned)current_seed % 23, (unsigned)current_seed % 3, false,
                                  0};
        graph_totals total = totals_of(random_program, current_seed, options);
        assert_near(total.work.seconds, (double)made.work * 1e-9, rounding);
        assert_within(total.span, (double)made.span * 1e-9 / 3, total.work.seconds);
        assert_int_equal(total.tasks, made.tasks);
        assert_in_range(total.tasks - total.merged, 0, options.kept);
    }
}

static void tree(int64_t leaves)
{
    script_tree(leaves, 100 * US);
}

static void flat(int64_t leaves)
{
    script_flat(leaves, 100 * US);
}

/* Each phase has four leaves. */
static void phases(int64_t count)
{
    for (int64_t i = 0; i < count; i++)
        flat(4);
}

/* Three forks are open at any time. */
static void window(int64_t count)
{
    uintptr_t open[3] = {0};
    for (int64_t i = 0; i < count + 3; i++) {
        script_join(open[i % 3]);
        open[i % 3] = i < count ? script_fork(script_work, 100 * US + i % 7) : 0;
    }
}

static void after_serial_part(int64_t percent)
{
    script_work(percent * 4096 * US);
    script_tree(4096, (100 - percent) * US);
}

static void merged_graphs_keep_their_parallelism(void **state G_GNUC_UNUSED)
{
    const struct {
        script *program;
        int64_t argument;
        double parallelism, speedup_on_8;
    } cases[] = {{flat, 30000, 30000, 8},
                 {phases, 10000, 4, 4},
                 {window, 30000, 3, 3},
                 {after_serial_part, 20, 5, 1 / (0.2 + 0.8 / 8)}};
    const script_options tight = {50, 50, false, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        current_seed = (int64_t)i;
        graph_totals total = totals_of(cases[i].program, cases[i].argument, tight);
        assert_near(total.work.seconds / total.span, cases[i].parallelism, 0.02);
        g_autoptr(GArray) graph = script_record(cases[i].program, cases[i].argument, tight);
        g_autoptr(GArray) steps = steps_of(graph);
        assert_near(total.work.seconds / replay(steps, HEIST_STEALING, 8, &no_costs),
                    cases[i].speedup_on_8, 0.05);
    }
}

static void jobs(int64_t count)
{
    for (int64_t i = 0; i < count; i++) {
        script_work(5 * US);
        script_event(HEIST_EVENT_BEGIN, 1 << 12);
        script_work(MS);
        script_event(HEIST_EVENT_END, 1 << 12);
    }
    script_work(MS);
}

static void jobs_in_a_row_are_parallel_and_joined_together(void **state G_GNUC_UNUSED)
{
    graph_totals inside = totals_of(jobs, 10, KEEP_ALL);
    assert_near(inside.work.seconds, 11.05e-3, rounding);
    assert_near(inside.span, 2.05e-3, rounding);
    graph_totals outside = totals_of(jobs, 10, (script_options){3, 3, .driven = true});
    assert_near(outside.work.seconds, 10e-3, rounding);
    assert_near(outside.span, 1e-3, rounding);
}

static void small_tree_after_serial_part(int64_t length)
{
    script_work(length * 16384);
    script_tree(65536, length);
}

static void the_cost_of_tracing_is_taken_out(void **state G_GNUC_UNUSED)
{
    script_options options = KEEP_ALL;
    options.reading = 40;
    for (int64_t length = 1; length <= 1000; length *= 10) {
        current_seed = length;
        g_autoptr(GArray) graph = script_record(small_tree_after_serial_part, length, options);
        double untraced = (double)length * 81920e-9;
        assert_true(graph_total(graph).work.seconds > untraced * 1.02);
        assert_int_equal(graph_remove_tare(graph, untraced), length >= 100);
        graph_totals total = graph_total(graph);
        assert_near(total.work.seconds, untraced, rounding);
        assert_near(total.work.seconds / total.span, 5.0, 0.06);
    }
}

/* One leaf, a different one in each run, is interrupted. */
static void disturbed(int64_t victim)
{
    uintptr_t group = script_id();
    for (int64_t i = 0; i < 100; i++)
        script_group_fork(group, script_work, i == victim ? 5 * MS : 10 * US + victim * 100);
    script_join(group);
}

static void recordings_are_averaged_without_their_disturbances(void **state G_GNUC_UNUSED)
{
    g_autoptr(GArray) blend = script_record(disturbed, 0, KEEP_ALL);
    for (unsigned run = 1; run < 3; run++) {
        g_autoptr(GArray) next = script_record(disturbed, run, KEEP_ALL);
        assert_true(graph_blend(blend, run, next));
    }
    assert_near(graph_total(blend).span, 10.1e-6, 0.01);
    assert_near(graph_total(blend).work.seconds, 1.01e-3, 0.001);
    g_autoptr(GArray) other = script_record(flat, 99, KEEP_ALL);
    assert_false(graph_blend(blend, 3, other));
}

static void a_damaged_graph_is_refused(void **state G_GNUC_UNUSED)
{
    g_autoptr(GArray) graph = script_record(flat, 2, KEEP_ALL);
    const graph_node fork = *graph_at(graph, 0);
    const graph_node damaged[] = {{NODE_FORK, .join = graph->len},
                                  {NODE_FORK, .join = 1},
                                  {NODE_FORK, fork.join, .before = {NAN, 0}},
                                  {NODE_FAN, .join = fork.join},
                                  {.kind = NODE_END}};
    for (size_t i = 0; i < G_N_ELEMENTS(damaged); i++) {
        *graph_at(graph, 0) = damaged[i];
        assert_false(graph_is_valid(graph));
    }
}

static void a_replay_lies_between_the_bounds(void **state G_GNUC_UNUSED)
{
    for (current_seed = 0; current_seed < 25; current_seed++) {
        g_autoptr(GArray) graph = script_record(random_program, current_seed, KEEP_ALL);
        g_autoptr(GArray) steps = steps_of(graph);
        double work = (double)made.work * 1e-9, span = (double)made.span * 1e-9;
        for (size_t i = 0; i < G_N_ELEMENTS(schedulers); i++) {
            for (unsigned workers = 1; workers < 30; workers += 1 + workers) {
                double least = fmax(work / workers, span) * (1 - rounding);
                assert_within(replay(steps, schedulers[i], workers, &no_costs), least,
                              work * (1 + rounding));
                assert_within(replay(steps, schedulers[i], workers, &usual_costs), least, 1);
            }
            if (made.tasks < 256)
                assert_within(replay(steps, schedulers[i], 256, &no_costs), 0, 1.5 * span);
        }
    }
}

static void equal_tasks_run_in_waves(void **state G_GNUC_UNUSED)
{
    for (size_t i = 0; i < G_N_ELEMENTS(schedulers); i++) {
        assert_near(replayed(flat, 9, schedulers[i], 4, no_costs), 300e-6, rounding);
        assert_near(replayed(tree, 8, schedulers[i], 8, no_costs), 100e-6, rounding);
    }
}

static void fine_tree(int64_t leaves)
{
    script_tree(leaves, 10);
}

static void each_scheduler_pays_its_own_costs(void **state G_GNUC_UNUSED)
{
    const int64_t leaves = 1 << 17;
    const double work = (double)leaves * 10e-9, forks = (double)leaves - 1;
    const machine_costs costs = {.fork = 15e-9, .shared_fork = 40e-9, .contended_fork = 150e-9};
    assert_near(replayed(fine_tree, leaves, HEIST_STEALING_EAGER, 1, costs), work + forks * 15e-9,
                1e-6);
    assert_near(replayed(fine_tree, leaves, HEIST_SHARED, 1, costs), work + forks * 40e-9, 1e-6);
    assert_near(replayed(fine_tree, leaves, HEIST_SHARED, 64, costs), forks * 150e-9, 0.01);
    /* Of 17 levels, at most two have a recorded fork waiting, since nobody steals. */
    assert_near(replayed(fine_tree, leaves, HEIST_STEALING, 1, costs) - work, (17 + 136) * 15e-9,
                0.1);
    /* The thieves of a flat loop's one victim take turns. */
    assert_near(replayed(flat, 4000, HEIST_STEALING_EAGER, 256, (machine_costs){.steal = 10e-6}),
                4000 * 10e-6 / 1.1, 0.1);
}

static void two_after_a_pause(int64_t pause)
{
    script_work(pause);
    tree(2);
}

static void only_a_worker_that_has_slept_needs_waking(void **state G_GNUC_UNUSED)
{
    const machine_costs costs = {.wake = 30e-6};
    assert_near(replayed(two_after_a_pause, MS, HEIST_STEALING, 2, costs), 1130e-6, rounding);
    assert_near(replayed(two_after_a_pause, 10 * US, HEIST_STEALING, 2, costs), 110e-6, rounding);
}

static void one_large_among_small(int64_t large)
{
    uintptr_t straggler = script_fork(script_work, large);
    tree(1000);
    script_join(straggler);
}

static void ramp(int64_t pieces)
{
    uintptr_t group = script_id();
    for (int64_t i = 0; i < pieces; i++)
        script_group_fork(group, script_work, (2 * i + 1) * MS);
    script_join(group);
}

static void serial_part_in_a_child(int64_t percent)
{
    script_join(script_fork(after_serial_part, percent));
}

static void before_serial_part(int64_t length)
{
    tree(1000);
    script_work(length);
}

static void tiny_tree(int64_t length)
{
    script_tree(512, length);
}

static void the_diagnosis_names_the_one_fault(void **state G_GNUC_UNUSED)
{
    const struct {
        script *program;
        int64_t argument;
        double waiting;
        scaling_fault fault;
        const char *words;
    } cases[] = {
        {tree, 4096, 0.1, FAULT_NONE, "scales well"},
        {flat, 4096, 0, FAULT_NONE, "scales well"},
        {ramp, 1000, 0, FAULT_NONE, "scales well"},
        {after_serial_part, 1, 0, FAULT_NONE, "scales well"},
        {tree, 4, 0, FAULT_LITTLE_PARALLELISM, "keep 4.00 busy"},
        {phases, 500, 0, FAULT_LITTLE_PARALLELISM, "keep 4.00 busy"},
        {script_work, MS, 0, FAULT_LITTLE_PARALLELISM, "nothing is forked"},
        {two_after_a_pause, 0, 0, FAULT_LITTLE_PARALLELISM, "keep 2.00 busy"},
        {after_serial_part, 5, 0, FAULT_SERIAL_STRETCH, "at the start"},
        {serial_part_in_a_child, 20, 0, FAULT_SERIAL_STRETCH, "20"},
        {before_serial_part, 100 * MS, 0, FAULT_SERIAL_STRETCH, "at the end"},
        {fine_tree, 1 << 17, 0, FAULT_SMALL_TASKS, "a higher --threshold"},
        {tiny_tree, 10, 0, FAULT_SMALL_TASKS, "average 10.0 ns"},
        {one_large_among_small, 50 * MS, 0, FAULT_IMBALANCE, "50.0 ms"},
        {ramp, 8, 0, FAULT_IMBALANCE, "by cost"},
        {tree, 4096, 0.8, FAULT_BLOCKED, "fibers"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GArray) graph = script_record(cases[i].program, cases[i].argument, KEEP_ALL);
        g_autoptr(GArray) steps = steps_of(graph);
        const evidence known = {steps,
                                graph_total(graph),
                                shape_of(steps),
                                usual_costs,
                                cases[i].waiting,
                                true,
                                HEIST_STEALING,
                                16};
        g_auto(diagnosis) verdict = diagnose(&known);
        g_autofree char *text = g_strconcat(verdict.finding, verdict.advice, NULL);
        if (verdict.fault != cases[i].fault)
            fail_msg("case %zu: %s", i, text);
        assert_contains(text, cases[i].words);
    }
}

static void task_sizes_are_their_own_work(void **state G_GNUC_UNUSED)
{
    g_autoptr(GArray) graph = script_record(one_large_among_small, 50 * MS, KEEP_ALL);
    g_autoptr(GArray) steps = steps_of(graph);
    graph_shape shape = shape_of(steps);
    assert_near(shape.widest_join, 1.0, rounding);
    assert_near(shape.median, 100e-6, rounding);
    assert_near(shape.p99, 100e-6, rounding);
    assert_near(shape.largest, 50e-3, rounding);
    assert_near(shape.classes[7].tasks, 1.0, rounding);
    assert_near(shape.classes[7].seconds, 50e-3, rounding);
}

static void a_join_is_as_wide_as_its_forks_merged_or_not(void **state G_GNUC_UNUSED)
{
    g_autoptr(GArray) graph = script_record(flat, 100000, KEEP_ALL);
    g_autoptr(GArray) steps = steps_of(graph);
    assert_within(shape_of(steps).widest_join, 99999 - GRAPH_KEPT_TASKS, 100001);
}

/* Bursts of 1,000 stolen tasks of 100 ns, with a sleep of 1 ms after each. */
static timeline busy_timeline(int bursts, unsigned limit)
{
    timeline run = {g_array_new(FALSE, FALSE, sizeof(time_slice)), .workers = 1};
    lane own = lane_new(0, limit);
    lane_event(&own, -1, HEIST_EVENT_BEGIN, 0);
    for (int burst = 0; burst < bursts; burst++, run.length += MS) {
        lane_event(&own, run.length, HEIST_EVENT_BUSY, 0);
        for (int task = 0; task < 1000; task++) {
            lane_event(&own, run.length, HEIST_EVENT_STEAL, 7);
            lane_event(&own, run.length, HEIST_EVENT_BEGIN, 0);
            lane_event(&own, run.length += 100, HEIST_EVENT_END, 0);
            assert_in_range(own.slices->len, 0, limit);
        }
        lane_event(&own, run.length, HEIST_EVENT_ASLEEP, 0);
    }
    lane_finish(&own, run.length, run.slices);
    return run;
}

static void a_full_timeline_merges_short_slices_and_loses_nothing(void **state G_GNUC_UNUSED)
{
    timeline run = busy_timeline(20, 128);
    g_autoptr(GArray) slices = run.slices;
    time_slice sum = {0};
    unsigned whole_sleeps = 0;
    for (unsigned i = 0; i < slices->len; i++) {
        const time_slice *slice = &g_array_index(slices, time_slice, i);
        assert_int_equal(slice->start, sum.start);
        sum.start += slice_length(slice);
        sum.spent[STATE_BUSY] += slice->spent[STATE_BUSY];
        sum.tasks += slice->tasks;
        sum.steals += slice->steals;
        whole_sleeps += slice->parts == 1 && slice->spent[STATE_ASLEEP] == MS;
    }
    assert_int_equal(sum.start, run.length);
    assert_int_equal(sum.spent[STATE_BUSY], 2 * MS);
    assert_int_equal(sum.tasks, 20000);
    assert_int_equal(sum.steals, 20000);
    assert_int_equal(whole_sleeps, 20);
}

static void the_trace_is_json_with_slices_that_do_not_overlap(void **state G_GNUC_UNUSED)
{
    timeline run = busy_timeline(2, 4096);
    g_autoptr(GString) text = g_string_new(NULL);
    trace_put_json(text, &run, "a \"name\"\n\xff");
    g_array_unref(run.slices);
    assert_true(g_str_has_prefix(text->str, TRACE_START));
    assert_int_equal(occurrences(text->str, "\"name\":\"task\""), 2000);
    assert_int_equal(occurrences(text->str, "\"last_from_worker\":7"), 2000);
    assert_contains(text->str, "\"name\":\"worker 0\"");

    json_t *trace = json_loads(text->str, 0, NULL), *events = json_object_get(trace, "traceEvents");
    double reached = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        const char *phase = NULL;
        double start = 0, length = 0;
        int process = 0, thread = 0;
        assert_int_equal(json_unpack(json_array_get(events, i), "{ss si si s?F s?F}", "ph", &phase,
                                     "pid", &process, "tid", &thread, "ts", &start, "dur", &length),
                         0);
        if (g_str_equal(phase, "X"))
            assert_within(start, reached - 1e-6, reached + 1e-6);
        reached += length;
    }
    assert_near(reached, 2200.0, 1e-6); /* microseconds */
    json_decref(trace);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(work_and_span_are_exact_for_any_order_of_joins),
        cmocka_unit_test(merging_keeps_the_work_and_bounds_the_graph),
        cmocka_unit_test(merged_graphs_keep_their_parallelism),
        cmocka_unit_test(jobs_in_a_row_are_parallel_and_joined_together),
        cmocka_unit_test(the_cost_of_tracing_is_taken_out),
        cmocka_unit_test(recordings_are_averaged_without_their_disturbances),
        cmocka_unit_test(a_damaged_graph_is_refused),
        cmocka_unit_test(a_replay_lies_between_the_bounds),
        cmocka_unit_test(equal_tasks_run_in_waves),
        cmocka_unit_test(each_scheduler_pays_its_own_costs),
        cmocka_unit_test(only_a_worker_that_has_slept_needs_waking),
        cmocka_unit_test(the_diagnosis_names_the_one_fault),
        cmocka_unit_test(task_sizes_are_their_own_work),
        cmocka_unit_test(a_join_is_as_wide_as_its_forks_merged_or_not),
        cmocka_unit_test(a_full_timeline_merges_short_slices_and_loses_nothing),
        cmocka_unit_test(the_trace_is_json_with_slices_that_do_not_overlap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
