/* heist profile, as a user runs it. Nothing here depends on how fast the machine is. */
#include "base/number.h"
#include "tests/support/shell.h"

#include <jansson.h>
#include <math.h>

#define NAPS "\"$SOURCE/harness/tests/data/naps.c\""
#define SMALL_LOOP "loop --size 640 --set cost=100"

/* The field under `name` in a header and one row. The caller frees. */
static char *field_of(const char *csv, const char *name)
{
    g_auto(GStrv) lines = g_strsplit(csv, "\n", -1);
    assert_int_equal(g_strv_length(lines), 3);
    g_auto(GStrv) names = g_strsplit(g_strchomp(lines[0]), ",", -1);
    g_auto(GStrv) values = g_strsplit(g_strchomp(lines[1]), ",", -1);
    assert_int_equal(g_strv_length(names), g_strv_length(values));
    for (unsigned i = 0; names[i]; i++)
        if (g_str_equal(names[i], name))
            return g_strdup(values[i]);
    return NULL;
}

static double number_of(const char *csv, const char *name)
{
    g_autofree char *text = field_of(csv, name);
    double value = NAN;
    assert_true(text && number_read(text, &value));
    return value;
}

static void csv_is_one_row_and_stores_nothing(void **state G_GNUC_UNUSED)
{
    const char *csv = shell(0, "heist profile " SMALL_LOOP " --format csv")->out;
    double work = number_of(csv, "work_seconds"), span = number_of(csv, "span_seconds");
    assert_true(span > 0 && span <= work);
    assert_true(fabs(number_of(csv, "parallelism") * span / work - 1) < 1e-6);
    assert_true(number_of(csv, "tasks") == 64);
    assert_true(number_of(csv, "merged_tasks") == 0);
    assert_string_equal(shell(0, "ls -A")->out, "");
}

static void tasks_beyond_the_limit_are_merged_and_counted(void **state G_GNUC_UNUSED)
{
    const char *csv = shell(0, "heist profile fib --size 22 --format csv")->out;
    assert_true(number_of(csv, "tasks") == 28657);
    assert_true(number_of(csv, "merged_tasks") >= 28657 - 16385);
    assert_contains(csv, "tasks-too-small");
}

static void a_folder_gets_the_page_the_charts_and_the_trace(void **state G_GNUC_UNUSED)
{
    const char *text =
        shell(0, "heist profile " SMALL_LOOP " --threads 1,3 --repeat 1 --cores 5 --out p")->out;
    assert_contains(text, "Predicted speedup");
    assert_contains(text, "leaves out memory bandwidth");
    assert_contains(text, "Diagnosis for 5 cores");
    g_autofree char *page = read_text("p/report.html");
    assert_int_equal(occurrences(page, "src=\"data:image/svg+xml"), 3);
    assert_contains(page, "leaves out memory bandwidth");
    shell(0, "grep -q 'stealing-eager, predicted' p/charts/loop-prediction.svg && "
             "grep -q 'shared, measured' p/charts/loop-prediction.svg && "
             "grep -q 'worker 2' p/charts/loop-timeline.svg && "
             "test -s p/charts/loop-task-sizes.png");
    /* 1, 2, 4 ... 256 with 3 and 5, of which 1 and 3 are measured. */
    g_autofree char *scaling = read_text("p/scaling.csv");
    assert_int_equal(occurrences(scaling, "\nstealing,"), 11);
    assert_int_equal(occurrences(scaling, ",,,"), 3 * 9);

    json_t *trace = json_load_file("p/trace.json", 0, NULL), *event = NULL;
    size_t index = 0;
    json_int_t tasks = 0;
    json_array_foreach(json_object_get(trace, "traceEvents"), index, event)
    {
        tasks += json_integer_value(json_object_get(json_object_get(event, "args"), "tasks_begun"));
    }
    assert_in_range(tasks, 2, 64);
    json_decref(trace);

    const char *csv =
        shell(0, "heist profile null --scheduler serial --repeat 1 --out p --format csv")->out;
    g_autofree char *stored = read_text("p/profile.csv");
    assert_string_equal(csv, stored);
    shell(0, "test ! -e p/charts/loop-timeline.svg");
}

static void sleeping_tasks_and_jobs_block_their_workers(void **state G_GNUC_UNUSED)
{
    const char *csv =
        shell(0, "heist profile " NAPS " --size 2 --set nap=40ms --threads 1 --format csv")->out;
    assert_true(number_of(csv, "work_seconds") > 0.04);
    assert_contains(csv, "blocked-in-waits");
    csv =
        shell(0, "heist profile sleepers --size 2 --set sleep=40ms --threads 1 --format csv")->out;
    assert_true(number_of(csv, "tasks") == 3);
    assert_contains(csv, "blocked-in-waits");
}

/* It goes wrong at the repetition that its threshold names. An ordinary run makes only one. */
static const char fickle[] =
    "#include <heist/workload.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
    "static int calls;\n"
    "static void run(heist_ctx *heist, heist_trial *t) {\n"
    "  if (++calls < t->threshold) return;\n"
    "  if (t->size == 1) abort();\n"
    "  while (t->size == 2) pause();\n"
    "  heist_fail(t, \"no luck\");\n"
    "}\n"
    "HEIST_PLUGIN = {.version = HEIST_WORKLOAD_VERSION, .size = 1,\n"
    "  .name = \"fickle\", .threshold = 1, .traits = HEIST_ONLY_WAITS,\n"
    "  .run = run};\n";

static void a_workload_that_goes_wrong_is_an_error(void **state G_GNUC_UNUSED)
{
    write_text("fickle.c", fickle);
    assert_contains(shell(1, "heist profile fickle.c")->err, "signal 6");
    assert_contains(shell(1, "heist profile fickle.c --size 2 --timeout 1")->err, "time-out");
    assert_contains(shell(1, "heist profile fickle.c --threshold 2")->err,
                    "recording the graph: ended by signal 6");
    const shell_outcome *failed = shell(1, "heist profile fickle.c --threshold 2 --size 3");
    assert_contains(failed->err, "no luck");
    assert_string_equal(failed->out, "");
}

static void bad_input_is_refused_and_nothing_is_replaced(void **state G_GNUC_UNUSED)
{
    assert_contains(shell(2, "heist profile")->err, "name one workload");
    assert_contains(shell(2, "heist profile fib loop")->err, "name one workload");
    assert_contains(shell(2, "heist profile fib,loop")->err, "one workload");
    assert_contains(shell(2, "heist profile fib --size 10,11")->err, "one --size");
    assert_contains(shell(2, "heist profile a.ini")->err, "sweep file");
    assert_contains(shell(2, "heist profile fib --cores 257")->err, "--cores");
    shell(0, "mkdir sweep own && echo mine >sweep/runs.csv && echo mine >own/trace.json");
    assert_contains(shell(2, "heist profile fib --out sweep")->err, "other results");
    assert_contains(shell(2, "heist profile fib --out own")->err, "trace.json");
    shell(0, "mkdir p && touch p/profile.csv p/report.html");
    const char *stored = "\"$SOURCE\"/harness/tests/data/version-1";
    assert_contains(shell(2, "heist report %s --out p", stored)->err, "holds a profile");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(csv_is_one_row_and_stores_nothing),
        test_in_folder(tasks_beyond_the_limit_are_merged_and_counted),
        test_in_folder(a_folder_gets_the_page_the_charts_and_the_trace),
        test_in_folder(sleeping_tasks_and_jobs_block_their_workers),
        test_in_folder(a_workload_that_goes_wrong_is_an_error),
        test_in_folder(bad_input_is_refused_and_nothing_is_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
