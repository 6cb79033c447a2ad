#include "sweep/progress.h"

#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    BAR_WIDTH = 20
};

/* In microseconds. Plain lines come further apart as a sweep goes on, so that a log stays short. */
static const int64_t bar_interval = 100000, line_interval = 2000000;

typedef struct cell_pace {
    unsigned runs_left;
    int64_t last_run; /* microseconds; 0 until it has run */
} cell_pace;

struct progress {
    cell_pace *cells;
    size_t cell_count;
    size_t done, total;
    bool terminal, bar_shown;
    int64_t started, run_started, next_shown;
};

bool progress_has_terminal(void)
{
    return isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

void progress_draw(const char *line)
{
    /* A line that wrapped could not be redrawn. No character is wider than its bytes. */
    struct winsize size = {0};
    size_t columns = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
    const char *end = NULL;
    g_utf8_validate(line, (gssize)strnlen(line, columns - 1), &end);
    fprintf(stderr, "\r%.*s\033[K", (int)(end - line), line);
}

progress *progress_new(size_t cells)
{
    progress *self = g_new(progress, 1);
    *self = (progress){.cells = g_new0(cell_pace, cells),
                       .cell_count = cells,
                       .terminal = progress_has_terminal(),
                       .started = g_get_monotonic_time()};
    return self;
}

void progress_hide(progress *self)
{
    if (self->bar_shown)
        fputs("\r\033[K", stderr);
    self->bar_shown = false;
}

void progress_say(progress *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    progress_hide(self);
    fprintf(stderr, "%s\n", line);
}

static char *duration_text(double seconds)
{
    if (seconds < 100)
        return g_strdup_printf(seconds < 10 ? "%.1f s" : "%.0f s", seconds);
    return seconds < 6000 ? g_strdup_printf("%.0f min", seconds / 60)
                          : g_strdup_printf("%.1f h", seconds / 3600);
}

void progress_free(progress *self)
{
    progress_hide(self);
    g_autofree char *took = duration_text((double)(g_get_monotonic_time() - self->started) / 1e6);
    if (!self->terminal && self->total > 0)
        fprintf(stderr, "%zu/%zu runs in %s\n", self->done, self->total, took);
    g_free(self->cells);
    g_free(self);
}

void progress_expect(progress *self, size_t cell, unsigned runs)
{
    self->cells[cell].runs_left += runs;
    self->total += runs;
}

/* Each cell goes by its own last run; one that has not run yet, by the mean. */
static char *time_left(const progress *self)
{
    if (self->done == 0)
        return g_strdup("time left unknown");
    double mean = (double)(self->run_started - self->started) / (double)self->done, left = 0;
    for (const cell_pace *cell = self->cells; cell < self->cells + self->cell_count; cell++)
        left += cell->runs_left * (cell->last_run ? (double)cell->last_run : mean);
    g_autofree char *text = duration_text(left / 1e6);
    return g_strconcat(text, " left", NULL);
}

static void draw_bar(progress *self, const char *status, const cell_key *key)
{
    g_autoptr(GString) line = g_string_new("[");
    for (size_t i = 0; i < BAR_WIDTH; i++)
        g_string_append_c(line, i < BAR_WIDTH * self->done / self->total ? '#' : '-');
    g_autofree char *label = cell_label(key);
    g_string_append_printf(line, "] %s  %s", status, label);
    progress_draw(line->str);
    self->bar_shown = true;
}

void progress_begin(progress *self, const cell_key *key, unsigned round)
{
    int64_t now = self->run_started = g_get_monotonic_time();
    if (now < self->next_shown && (self->bar_shown || !self->terminal))
        return;
    g_autofree char *left = time_left(self);
    g_autofree char *status =
        g_strdup_printf("%zu/%zu runs, round %u, %s", self->done, self->total, round, left);
    if (self->terminal)
        draw_bar(self, status, key);
    else
        fprintf(stderr, "%s\n", status);
    self->next_shown =
        now + (self->terminal ? bar_interval : MAX(line_interval, (now - self->started) / 10));
}

void progress_end(progress *self, size_t cell)
{
    self->cells[cell].last_run = g_get_monotonic_time() - self->run_started;
    self->cells[cell].runs_left--;
    self->done++;
}
