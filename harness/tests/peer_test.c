/* The harness's side of the peers, against a script that stands in for one. */
#include "tests/support/rows.h"

static void install_peer(const char *body)
{
    g_autofree char *script =
        g_strconcat("#!/bin/sh\ntest $1 = --version && echo 'mock 1.2' && exit\n", body, NULL);
    write_text("go", script);
    shell(0, "chmod +x go");
}

#define CELL "parked --scheduler go --size 7 --threads 2 --set sleep=2ms"

static void a_peer_gets_the_cell_and_its_answer_is_checked(void **state G_GNUC_UNUSED)
{
    install_peer("echo \"$@\" >words; echo heist: seconds=1 cpu_seconds=3 answer=7");
    assert_true(summary_metric(measured(0, CELL), "cpu_seconds") == 3);
    assert_string_equal(shell(0, "cat words")->out,
                        "parked threads=2 size=7 sleep=2000000 stack=own\n");
    install_peer("echo heist: seconds=1 answer=8");
    assert_run_ends(CELL, RUN_WRONG, "should be '7'");
    install_peer("echo heist: seconds=1");
    assert_run_ends(CELL, RUN_FAILED, "no answer");
    install_peer("echo too old >&2; exit 3");
    assert_run_ends(CELL, RUN_SKIPPED, "too old");
    assert_run_ends("matmul --scheduler go", RUN_SKIPPED, "no version of matmul");
}

static void a_missing_peer_is_skipped_and_measured_once_it_is_there(void **state G_GNUC_UNUSED)
{
    const char *line = "heist sweep " CELL " --repeat 2 --format csv --out o";
    assert_run_ends(CELL, RUN_SKIPPED, "peers.sh go");
    assert_int_equal(occurrences(shell(0, "%s", line)->out, ",skipped,"), 2);
    install_peer("echo heist: seconds=1 answer=7");
    for (int again = 0; again < 2; again++)
        assert_int_equal(occurrences(shell(0, "%s", line)->out, ",ok,"), 2);
    assert_contains(shell(0, "cat o/run.json")->out, "mock 1.2");
}

int main(void)
{
    g_setenv("HEIST_PEERS", ".", TRUE);
    const struct CMUnitTest tests[] = {
        test_in_folder(a_peer_gets_the_cell_and_its_answer_is_checked),
        test_in_folder(a_missing_peer_is_skipped_and_measured_once_it_is_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
