/* heist compare, as a user runs it. */
#include "tests/support/shell.h"

/* Two cells, and with `extra` further rows. The times spread by a thousandth a round. */
static void write_runs(const char *path, int rounds, int milliseconds, const char *extra)
{
    g_autoptr(GString) text = g_string_new("workload,scheduler,threads,seconds,status\n");
    for (int i = 0; i < rounds; i++)
        g_string_append_printf(text, "a|b,s,1,%de-4,ok\nsteady,s,1,%de-4,ok\n",
                               milliseconds * 10 + i, 1000 + i);
    write_text(path, g_string_append(text, extra)->str);
}

static void only_a_sure_slowdown_past_the_limit_fails(void **state)
{
    (void)state;
    write_runs("old.csv", 10, 100, "gone,s,1,1,ok\n");
    write_runs("new.csv", 10, 121, "");
    const char *out = shell(1, "heist compare old.csv new.csv")->out;
    assert_contains(out, "regression");
    assert_contains(out, "geometric mean of new/old is 1.100");
    assert_contains(out, "Only in old:\n- gone");
    assert_contains(shell(0, "heist compare old.csv new.csv --fail-above 25%%")->out, "slower");
    assert_contains(shell(0, "heist compare new.csv old.csv --format csv")->out, ",faster\n");
    assert_contains(shell(1, "heist compare old.csv new.csv --format markdown")->out, "| a\\|b ");
    write_runs("new.csv", 1, 500, "");
    assert_contains(shell(0, "heist compare old.csv new.csv")->out, "2 undecided");
}

static void a_cell_that_no_longer_runs_fails(void **state)
{
    (void)state;
    write_runs("old.csv", 10, 100, "w,s,1,1,ok\n");
    write_runs("new.csv", 10, 100, "w,s,1,,crashed\n");
    assert_contains(shell(1, "heist compare old.csv new.csv")->out, "no longer runs");
    assert_contains(shell(0, "heist compare new.csv old.csv")->out, "now runs");
}

static void bad_input_exits_2(void **state)
{
    (void)state;
    write_runs("old.csv", 10, 100, "");
    write_runs("other.csv", 0, 0, "w,s,1,1,ok\n");
    assert_contains(shell(2, "heist compare old.csv other.csv")->err, "nothing matches");
    assert_contains(shell(2, "heist compare old.csv absent")->err, "absent");
    assert_contains(shell(2, "heist compare old.csv old.csv --fail-above 5")->err, "--fail-above");
    assert_contains(shell(2, "heist compare old.csv old.csv --repeat 5")->err, "--repeat");
    assert_contains(shell(2, "heist compare old.csv")->err, "OLD and NEW");
    assert_contains(shell(2, "heist compare old.csv /dev/zero")->err, "/dev/zero:1:");
    assert_contains(shell(2, "heist compare ./absent ./gone --repeat 5")->err, "'./absent'");
    assert_contains(shell(2, "heist compare 'A=1 true' 'A=2 true'")->err, "start with env");
}

static void it_says_when_the_machines_differ(void **state)
{
    (void)state;
    shell(0, "cp -r \"$SOURCE/harness/tests/data/version-1\" old && cp -r old new");
    assert_lacks(shell(0, "heist compare old new")->out, "machines differ");
    shell(0, "sed -i 's/\"cores\": 2/\"cores\": 64/' new/run.json");
    assert_contains(shell(0, "heist compare old new")->out, "machines differ");
}

/* The reported times are fixed, or the limit is out of reach, so that no load can matter. */
static void commands_and_plug_ins_run_interleaved(void **state)
{
    (void)state;
    const char *out =
        shell(1, "heist compare 'echo heist: seconds=1' 'echo heist: seconds=2'")->out;
    assert_contains(out, "2.000 .. 2.000  regression");
    assert_contains(out, "paired by round");
    shell(0, "cp \"$SOURCE/workloads/example/primes.c\" old.c && cp old.c new.c");
    out = shell(0, "heist compare old.c new.c --size 1000 --repeat 2 --format csv")->out;
    assert_int_equal(occurrences(out, "\nprimes,stealing,"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(only_a_sure_slowdown_past_the_limit_fails),
        test_in_folder(a_cell_that_no_longer_runs_fails),
        test_in_folder(bad_input_exits_2),
        test_in_folder(it_says_when_the_machines_differ),
        test_in_folder(commands_and_plug_ins_run_interleaved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
