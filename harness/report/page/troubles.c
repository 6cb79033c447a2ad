/* What failed, and what makes the timings doubtful. */
#include "report/page/sections.h"
#include "report/text.h"

enum {
    ITEM_LIMIT = 25
};

static char *failure_text(const failure *fault, const cell_summary *cell)
{
    static const char *const verbs[RUN_STATUSES] = {
        [RUN_OK] = "",
        [RUN_WRONG] = "gave a wrong answer",
        [RUN_FAILED] = "failed",
        [RUN_CRASHED] = "crashed",
        [RUN_TIMEOUT] = "hit the timeout",
        [RUN_SKIPPED] = "skipped",
    };
    size_t runs = cell->cell->samples->len;
    for (unsigned i = 0; i < cell->cell->failures->len; i++)
        runs += g_array_index(cell->cell->failures, failure, i).count;
    bool says_why = fault->message && *fault->message;
    return g_strdup_printf("%u of %zu run%s %s%s%s", fault->count, runs, text_plural(runs),
                           verbs[fault->status], says_why ? ": " : "",
                           says_why ? fault->message : "");
}

/* Lists either the skipped cells or the failed ones, so that the former hide none of the latter. */
static void put_faults(page *html, const summary *all, bool skipped)
{
    size_t count = 0;
    for (const cell_summary *cell = all->cells; cell < all->cells + all->cell_count; cell++) {
        for (unsigned i = 0; i < cell->cell->failures->len; i++) {
            const failure *fault = &g_array_index(cell->cell->failures, failure, i);
            if ((fault->status == RUN_SKIPPED) != skipped || count++ >= ITEM_LIMIT)
                continue;
            if (count == 1)
                page_subheading(html, skipped ? "What was skipped" : "What failed");
            g_autofree char *label = cell_label(key_of(cell));
            g_autofree char *text = failure_text(fault, cell);
            page_item(html, label, text);
        }
    }
    if (count > ITEM_LIMIT)
        page_paragraph(html, TONE_NOTE, "And %zu more, which summary.csv has.", count - ITEM_LIMIT);
}

void put_failures(page *html, const summary *all)
{
    put_faults(html, all, false);
    put_faults(html, all, true);
}

void put_doubts(page *html, const GPtrArray *doubts)
{
    if (doubts->len > 0)
        page_subheading(html, "What makes the timings doubtful");
    for (unsigned i = 0; i < MIN(doubts->len, ITEM_LIMIT); i++)
        page_item(html, NULL, doubts->pdata[i]);
    if (doubts->len > ITEM_LIMIT)
        page_paragraph(html, TONE_NOTE, "And %u more.", doubts->len - ITEM_LIMIT);
}
