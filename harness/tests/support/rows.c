#include "tests/support/rows.h"

const cell_summary *measured(int code, const char *arguments)
{
    static result_set *rows;
    static summary *all;
    g_clear_pointer(&all, summary_free);
    g_clear_pointer(&rows, results_free);
    shell(code, "heist run --repeat 1 --format csv %s >rows.csv", arguments);
    rows = results_load((const char *const[]){"rows.csv", NULL}, NULL);
    assert_non_null(rows);
    all = summarise(rows);
    assert_int_equal(all->cell_count, 1);
    return all->cells;
}

void assert_run_ends(const char *arguments, run_status status, const char *cause)
{
    const result_cell *cell = measured(status == RUN_SKIPPED ? 0 : 1, arguments)->cell;
    assert_int_equal(cell->samples->len, 0);
    const failure *only = &g_array_index(cell->failures, failure, 0);
    assert_string_equal(run_status_name(only->status), run_status_name(status));
    assert_contains(only->message, cause);
}

void assert_all_end(const char *pid_file)
{
    shell(0,
          "test -s %s || exit; for pid in $(cat %s); do"
          " timeout 20 sh -c \"while test -e /proc/$pid; do sleep 0.01; done\" || exit; done",
          pid_file, pid_file);
}
