/* Input past a stated limit is refused, and input up to it is handled, within a cap on memory and
 * on CPU time. Anything that grew faster than its input would exceed either by far. */
#include "tests/support/shell.h"

/* Sanitizers reserve terabytes of addresses, and are many times slower. */
#define CAP(megabytes) (HEIST_SANITIZED ? "" : "ulimit -v " #megabytes "000; ulimit -t 30; ")

#define HEADER "echo workload,scheduler,threads,size,seconds"
#define REPORT "| (heist=$(command -v heist); PATH=/nonexistent $heist report /dev/stdin --out o)"

static void sweeps_past_a_limit_are_refused(void **state G_GNUC_UNUSED)
{
    const char *const cases[][2] = {
        {"fib --threads 4097", "from 1 to 4096"},
        {"fib --threads 1..9e18", "limit is 100000 values"},
        {"fib --scheduler plain --threshold 1..50001 --size 1,2", "limit is 100000"},
        {"--command 'true {a} {b} {c} {d}' $(printf -- '--set %s=1..100k ' a b c d)",
         "limit is 100000"},
        {"fib --repeat 1000001", "to 1000000"},
        {"fib --scheduler plain --threshold 1..21 --repeat 1M", "limit is 20000000"},
        {"fib --name $(printf %0201d 0)", "200 bytes"},
        {"--command 'true {a}' --set a=x$(printf %04096d 0)", "limit is 4096 bytes"},
        {"--command \"true $(printf %065536d 0)\"", "limit is 65536 bytes"},
        {"--command 'true {scheduler}' --scheduler $(seq -s, 257)", "limit is 256"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_contains(shell(2, "%s heist sweep %s --out o", CAP(200), cases[i][0])->err,
                        cases[i][1]);
    assert_false(g_file_test("o", G_FILE_TEST_EXISTS));
}

static void sweep_files_past_a_limit_are_refused(void **state G_GNUC_UNUSED)
{
    const char *const cases[][2] = {
        {"yes ';' | head -c 4194305", "limit is 4194304 bytes"},
        {"yes size=1 | head -n 1001", "limit is 1000"},
        {"yes '[a]' | head -n 1000000", "too many sections"},
        /* Small files whose top applies to each of many sections or workloads. */
        {"printf 'name=%02000000d\\n' 0; yes '[fib]' | head -n 9999", "too many sections"},
        {"echo threshold=1..100k; yes '[null]' | head -n 9999", "limit is 1000000 values"},
        {"echo command=true {a}; yes set=a=1..1000 | head -n 999", "limit is 100000 values"},
        {"printf workload=; yes null | head -n 50000 | paste -sd,", "limit is 16777216 bytes"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_contains(
            shell(2, "(%s) >a.ini; %s heist sweep a.ini --out o", cases[i][0], CAP(200))->err,
            cases[i][1]);
}

static void a_sweep_at_the_limit_is_planned(void **state G_GNUC_UNUSED)
{
    assert_string_equal(
        shell(0, "%s heist sweep fib --scheduler plain --threshold 1..100k --dry-run | wc -l",
              CAP(200))
            ->out,
        "100000\n");
}

static void endless_fields_and_rows_are_refused(void **state G_GNUC_UNUSED)
{
    const char *const cases[][2] = {
        {"cat /dev/zero", ":1: this is not UTF-8"},
        {"yes", ":1: no column is named"},
        {"yes | tr -d '\\n'", ":1: a row is longer than the limit of 1048576"},
        {HEADER "; yes , | tr -d '\\n'", ":2: a row is longer than the limit of 1048576"},
        {HEADER "; echo '\"'; yes", "is a quote left open?"},
        {HEADER "; printf '%065537d,s,1,1,1\\n' 0",
         ":2: a field is longer than the limit of 65536"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_contains(shell(2, "%s (%s) " REPORT, CAP(200), cases[i][0])->err, cases[i][1]);
    shell(0, "(" HEADER "; printf '%%065536d,s,1,1,1\\n' 0) " REPORT);
}

static void endless_results_are_refused(void **state G_GNUC_UNUSED)
{
    if (HEIST_SANITIZED)
        skip(); /* it would take minutes */
    assert_contains(shell(2, "%s (" HEADER "; yes w,s,1,1,0.5) " REPORT, CAP(1000))->err,
                    ":20000002: more rows than the limit");
    assert_contains(
        shell(2, "%s (" HEADER "; seq inf | sed 's/.*/w,s,1,&,1/') " REPORT, CAP(1000))->err,
        "more cells than the limit of 1000000");
}

static void a_summary_of_scattered_metrics_is_bounded(void **state G_GNUC_UNUSED)
{
    if (HEIST_SANITIZED)
        skip();
    const char *rows = "echo workload,scheduler,threads,seconds,metrics; "
                       "seq 100000 | awk '{ print \"w,s,\" $1 \",1,m\" $1 % 4000 \"=1\" }'";
    assert_contains(shell(0, "%s (%s) " REPORT, CAP(500), rows)->err, "first 640 of 4000 metrics");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(sweeps_past_a_limit_are_refused),
        test_in_folder(sweep_files_past_a_limit_are_refused),
        test_in_folder(a_sweep_at_the_limit_is_planned),
        test_in_folder(endless_fields_and_rows_are_refused),
        test_in_folder(endless_results_are_refused),
        test_in_folder(a_summary_of_scattered_metrics_is_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
