/* Writing, resuming and reading stored results. */
#include "results/csv_write.h"
#include "results/pairs.h"
#include "results/runs_read.h"
#include "results/store.h"
#include "stats/summary.h"
#include "tests/support/simulated.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define HEADER "workload,scheduler,threads,size,seconds\n"

static const cell_key fib = {"fib", "stealing", .threads = 2, .size = 38};

static store *open_as(const char *build, GError **error)
{
    manifest *run = manifest_new();
    run->build = g_strdup(build);
    return store_open("out", run, error);
}

static bool append_round(store *folder, unsigned round)
{
    return store_append(folder, &(result_row){.cell = fib, .round = round, .seconds = 0.5}, NULL);
}

static char *store_two_rounds(void)
{
    g_autoptr(store) folder = open_as("one", NULL);
    assert_true(append_round(folder, 1) && append_round(folder, 2));
    return read_text("out/runs.csv");
}

static void a_file_cut_at_any_byte_resumes_to_the_same_rows(void **state)
{
    (void)state;
    g_autofree char *whole = store_two_rounds();
    for (size_t length = 0; whole[length]; length++) {
        assert_int_equal(truncate("out/runs.csv", (off_t)length), 0);
        g_autoptr(store) folder = open_as("one", NULL);
        for (unsigned round = 1; round <= 2; round++)
            assert_true(store_has(folder, &fib, round) || append_round(folder, round));
        g_autofree char *resumed = read_text("out/runs.csv");
        assert_string_equal(resumed, whole);
    }
}

static void a_full_disk_leaves_whole_rows(void **state)
{
    (void)state;
    g_autofree char *before = store_two_rounds();
    g_autoptr(store) folder = open_as("one", NULL);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){strlen(before) + 9, usual.rlim_max});
    bool written = append_round(folder, 3) || store_checkpoint(folder, &(conditions){0}, NULL);
    setrlimit(RLIMIT_FSIZE, &usual);
    g_autofree char *after = read_text("out/runs.csv");
    g_autoptr(manifest) run = manifest_read("out/run.json", NULL);
    assert_true(!written && run && !store_has(folder, &fib, 3));
    assert_string_equal(after, before);
    assert_true(append_round(folder, 3));
}

static void another_build_or_a_second_writer_is_refused(void **state)
{
    (void)state;
    g_autofree char *before = store_two_rounds();
    g_autoptr(GError) error = NULL;
    assert_null(open_as("two", &error));
    assert_contains(error->message, "different build of heist (stored: one; now: two)");
    g_autoptr(store) folder = open_as("one", NULL);
    assert_non_null(folder);
    if (fork() == 0) {
        GError *refusal = NULL;
        _exit(open_as("one", &refusal) || !strstr(refusal->message, "in use"));
    }
    int status = -1;
    wait(&status);
    assert_int_equal(status, 0);
    g_autofree char *after = read_text("out/runs.csv");
    assert_string_equal(after, before);
}

static void any_text_reads_back_and_is_no_formula(void **state)
{
    (void)state;
    static const char *const parts[] = {"=", "+",  "-", "@",  "'", "\"", ",", ";",
                                        " ", "\t", "%", "20", "a", "测", "`"};
    g_autoptr(GRand) random = seeded_random();
    for (int trial = 0; trial < 1000; trial++) {
        g_autoptr(GString) name = g_string_new(NULL);
        for (int count = g_rand_int_range(random, 1, 6); count--;)
            g_string_append(name, parts[g_rand_int_range(random, 0, G_N_ELEMENTS(parts))]);
        g_autoptr(pairs) params = pairs_new();
        pairs_set(params, "p", name->str);
        g_autofree char *stored = pairs_format(params);
        g_autoptr(GString) file = g_string_new(NULL);
        csv_put_runs_header(file);
        size_t start = file->len;
        csv_put_row(file, &(result_row){{name->str, "s", 1, .params = stored}, .seconds = 1});
        assert_null(strchr("=+@\t", file->str[start + (file->str[start] == '"')]));
        g_autoptr(runs_reader) reader =
            runs_reader_new(fmemopen(file->str, file->len, "r"), "memory", NULL, NULL);
        const result_row *row = runs_read_row(reader, NULL);
        assert_string_equal(row->cell.workload, name->str);
        g_autoptr(pairs) read = pairs_parse(row->cell.params);
        assert_string_equal(pairs_get(read, "p"), name->str);
    }
}

static result_set *load(const char *text, GError **error)
{
    write_text("f.csv", text);
    return results_load((const char *const[]){"f.csv", NULL}, error);
}

static void spreadsheets_forms_give_the_same_row(void **state)
{
    (void)state;
    static const char *const files[] = {
        HEADER "fib,s,2,3000,0.25",
        "\xEF\xBB\xBFWorkload;SCHEDULER;Threads;Size;Seconds\r\nfib;s;2,0;3.000;0,25\r\n;;;;\r\n",
        "My "
        "\"runs\"\r\rseconds\tnote\tsize\tthreads\tscheduler\tworkload\r2.5E-01\t\t3k\t2\ts\tfib\r",
        HEADER "\n\"fib\", s ,2,\"3,000\",0.25\n" HEADER "fib,s,2,30",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(result_set) set = load(files[i], NULL);
        assert_int_equal(set->rows, 1);
        const result_cell *cell = results_find(set, &(cell_key){"fib", "s", 2, .size = 3000});
        assert_true(median_interval(cell->samples).value == 0.25);
    }
}

static void faults_name_file_line_and_cause(void **state)
{
    (void)state;
    g_autofree char *field = g_strnfill(FIELD_MAX_BYTES + 1, 'x');
    g_autofree char *too_long = g_strconcat(HEADER, field, ",s,1,1,1\n", NULL);
    const char *const faults[][2] = {
        {"title\nworkload,scheduler,threads,time\n", "f.csv:2: no column is named 'seconds'"},
        {HEADER "\"a\nb\",s,1,1,1\nw,s,1,1,fast\n", "f.csv:4: seconds 'fast' is not a number"},
        {HEADER "w,s,1,1,0,25\n", "f.csv:2: the row has 6 fields"},
        {HEADER "w,s,0,1,1\n", "f.csv:2: threads '0'"},
        {HEADER "w,s,two,1,1\n", "f.csv:2: threads 'two' is not a whole number from 1 up"},
        {HEADER "w,s,1,3.000,0.25\n", "f.csv:2: size '3.000' leaves it unclear"},
        {HEADER "w,s,1,1,0.5\nw,s,1,1,\"1,500\"\n", "f.csv:3: seconds '1,500' leaves it unclear"},
        {HEADER "\"w,s,1,1,1\nw,s,1,1,1\n", "f.csv:2: a quote is never closed"},
        {HEADER "caf\xE9,s,1,1,1\n", "is not UTF-8"},
        {too_long, "f.csv:2: a field is longer than the limit"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(load(faults[i][0], &error));
        assert_contains(error->message, faults[i][1]);
        assert_int_equal(error_exit_code(error), EXIT_BAD_INPUT);
    }
}

static void unusable_times_never_become_data(void **state)
{
    (void)state;
    g_autoptr(result_set) set =
        load(HEADER "w,s,1,1,-1\nw,s,1,1,inf\nw,s,1,1,\nw,s,1,1,NaN\nw,s,1,1,2\n", NULL);
    assert_int_equal(((result_cell *)set->cells->pdata[0])->samples->len, 1);
    assert_int_equal(set->notes->len, 4);
    assert_contains(set->notes->pdata[0], "f.csv:2: the time is negative");
}

static void each_machine_has_its_own_cells_and_baseline(void **state)
{
    (void)state;
    g_autoptr(result_set) set = load("workload,scheduler,threads,seconds,metrics\n"
                                     "w,s,4,2,machine=a\nw,serial,1,8,machine=a\n"
                                     "w,plain,1,6,machine=a\nw,s,4,5,machine=b\n"
                                     "w,s,2,10,machine=b\n",
                                     NULL);
    g_autoptr(summary) all = summarise(set);
    assert_true(all->several_machines && all->job_count == 2);
    g_autofree char *on_a = summary_baseline_label(&all->cells[2]);
    g_autofree char *on_b = summary_baseline_label(&all->cells[4]);
    assert_string_equal(on_a, "plain");
    assert_string_equal(on_b, "s on 2 threads");
    assert_close(all->cells[2].speedup.value, 3);
    assert_close(all->cells[4].efficiency, 1);
    assert_int_equal(all->cells[2].rank.standing, STANDING_UNDECIDED);
}

/* The folder is as format version 1 wrote it. It must never be made again or edited. */
static void a_version_1_folder_opens(void **state)
{
    (void)state;
    const char *const paths[] = {HEIST_SOURCE_DIR "/harness/tests/data/version-1", NULL};
    g_autoptr(result_set) set = results_load(paths, NULL);
    assert_int_equal(set->rows, 12);
    g_autoptr(summary) all = summarise(set);
    const cell_summary *stealing = &all->cells[1];
    assert_string_equal(stealing->cell->answer, "4");
    assert_string_equal(stealing->baseline->cell->key.scheduler, "serial");
    assert_int_equal(results_machine(set, stealing->cell->key.machine)->cores, 2);
    assert_true(fabs(stealing->seconds.value / 4.898348e-07 - 1) < 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(a_file_cut_at_any_byte_resumes_to_the_same_rows),
        test_in_folder(a_full_disk_leaves_whole_rows),
        test_in_folder(another_build_or_a_second_writer_is_refused),
        cmocka_unit_test(any_text_reads_back_and_is_no_formula),
        test_in_folder(spreadsheets_forms_give_the_same_row),
        test_in_folder(faults_name_file_line_and_cause),
        test_in_folder(unusable_times_never_become_data),
        test_in_folder(each_machine_has_its_own_cells_and_baseline),
        cmocka_unit_test(a_version_1_folder_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
