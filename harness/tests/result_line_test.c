#include "sweep/measure/result_line.h"
#include "sweep/process/capture.h"
#include "tests/support/shell.h"

#include <string.h>

static void a_line_gives_times_metrics_and_the_answer(void **state G_GNUC_UNUSED)
{
    g_auto(measurement) result = {0};
    result_line_read("heist: seconds=2.5e-1  cpu_seconds=0.5 hits=3 answer=1 2 seconds=9\r",
                     &result);
    assert_int_equal(result.status, RUN_OK);
    assert_true(result.seconds == 0.25 && result.cpu_seconds == 0.5);
    assert_string_equal(result.metrics, "hits=3");
    assert_string_equal(result.answer, "1 2 seconds=9");
}

static void a_time_that_is_no_time_fails_the_run(void **state G_GNUC_UNUSED)
{
    const char *const times[] = {"0", "-1", "nan", "inf", "1e999", "1,5", "fast", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        g_autofree char *line = g_strdup_printf("heist: seconds=%s answer=1", times[i]);
        g_auto(measurement) result = {.seconds = 1};
        result_line_read(line, &result);
        assert_int_equal(result.status, RUN_FAILED);
        assert_contains(result.message, "seconds");
    }
}

static void the_last_line_is_found_however_the_output_is_cut_up(void **state G_GNUC_UNUSED)
{
    const uint32_t seed = 11;
    print_message("seed %u\n", seed);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autofree char *flood = g_strnfill((size_t)3 * FIELD_MAX_BYTES, 'x');
    g_autofree char *text = g_strconcat("heist: seconds=1\n", flood, "\nheist: seconds=2\n", flood,
                                        "heist: seconds=3\nheist: done\nthe end", NULL);
    g_autofree capture *output = g_new(capture, 1);
    for (unsigned trial = 0; trial < 50; trial++) {
        capture_start(output);
        for (size_t at = 0, length = strlen(text); at < length;) {
            size_t piece = (size_t)g_rand_int_range(random, 1, 2 << trial % 17);
            piece = MIN(piece, length - at);
            capture_stdout(output, text + at, piece);
            capture_stderr(output, text + at, piece);
            at += piece;
        }
        capture_end(output);
        assert_string_equal(output->result_line, "heist: seconds=2");
        assert_true(g_str_has_suffix(output->tail, "xheist: seconds=3 heist: done the end"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_gives_times_metrics_and_the_answer),
        cmocka_unit_test(a_time_that_is_no_time_fails_the_run),
        cmocka_unit_test(the_last_line_is_found_however_the_output_is_cut_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
