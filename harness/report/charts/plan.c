#include "report/charts/plan.h"

#include "report/charts/kinds.h"

/* Each chart costs about 40 ms, most of it for the PNG, and readers tire too. */
enum {
    JOB_LIMIT = 4,
    FAMILIES_PER_SETTING = 3,
    METRIC_LIMIT = 8,
    HEATMAP_LIMIT = 6
};

static void add(chart_plan *plan, chart *plot)
{
    if (plot && chart_prune(plot))
        g_ptr_array_add(plan->charts, plot);
    else if (plot)
        chart_free(plot);
}

static void keep_first(chart_plan *plan, GPtrArray *items, unsigned limit)
{
    plan->partial |= items->len > limit;
    g_ptr_array_set_size(items, (int)MIN(items->len, limit));
}

/* The first few families of each swept setting; the array does not own them. */
static GPtrArray *choose_families(chart_plan *plan, const GPtrArray *families)
{
    GPtrArray *chosen = g_ptr_array_new();
    const char *swept = NULL;
    unsigned count = 0;
    for (unsigned i = 0; i < families->len; i++) {
        job_family *family = families->pdata[i];
        count = g_strcmp0(family->swept, swept) == 0 ? count + 1 : 1;
        swept = family->swept;
        if (count <= FAMILIES_PER_SETTING)
            g_ptr_array_add(chosen, family);
        else
            plan->partial = true;
    }
    return chosen;
}

static bool is_in_family(const GPtrArray *families, const job_summary *job)
{
    for (unsigned i = 0; i < families->len; i++) {
        const GArray *members = ((const job_family *)families->pdata[i])->members;
        for (unsigned j = 0; j < members->len; j++)
            if (g_array_index(members, family_member, j).job == job)
                return true;
    }
    return false;
}

static bool is_of_size(const job_family *family)
{
    return g_str_equal(family->swept, "size");
}

static void add_metrics(chart_plan *plan, const workload_jobs *workload, const GPtrArray *jobs,
                        const GPtrArray *families)
{
    g_autoptr(GPtrArray) metrics = own_metrics(workload);
    keep_first(plan, metrics, METRIC_LIMIT);
    for (unsigned i = 0; i < families->len; i++) {
        /* Against size only where no parameter was swept, or the charts would repeat each other. */
        if (is_of_size(families->pdata[i]) && !is_of_size(families->pdata[0]))
            break;
        for (unsigned j = 0; j < metrics->len; j++)
            add(plan, family_chart(workload, families->pdata[i], metrics->pdata[j]));
    }
    for (unsigned i = 0; i < jobs->len; i++)
        for (unsigned j = 0; j < metrics->len && !is_in_family(families, jobs->pdata[i]); j++)
            add(plan, schedulers_chart(workload, jobs->pdata[i], metrics->pdata[j]));
}

static void add_overview(chart_plan *plan, const workload_jobs *workload, const job_summary *job,
                         bool with_bars)
{
    if (with_bars)
        add(plan, schedulers_chart(workload, job, NULL));
    add(plan, speedup_chart(workload, job));
    add(plan, threshold_chart(workload, job));
}

static void add_details(chart_plan *plan, const workload_jobs *workload, const job_summary *job)
{
    add(plan, efficiency_chart(workload, job));
    add(plan, breakdown_chart(workload, job));
    add(plan, distribution_chart(workload, job));
    unsigned limit = plan->charts->len + HEATMAP_LIMIT;
    for (scheduler_cells scheduler = {0}; next_scheduler(job, &scheduler);) {
        add(plan, heatmap_chart(workload, job, &scheduler));
        keep_first(plan, plan->charts, limit);
    }
}

chart_plan plan_charts(const workload_jobs *workload)
{
    chart_plan plan = {.charts = chart_list_new()};
    g_autoptr(GPtrArray) jobs = jobs_by_interest(workload);
    if (jobs->len == 0)
        return plan;
    g_autoptr(GPtrArray) all_families = families_find(jobs);
    g_autoptr(GPtrArray) families = choose_families(&plan, all_families);
    keep_first(&plan, jobs, JOB_LIMIT);

    const job_summary *first = jobs->pdata[0];
    add_overview(&plan, workload, first, first->count > 1 || !is_in_family(families, first));
    for (unsigned i = 0; i < families->len; i++)
        add(&plan, family_chart(workload, families->pdata[i], NULL));
    add_metrics(&plan, workload, jobs, families);
    add_details(&plan, workload, first);
    for (unsigned i = 1; i < jobs->len; i++)
        add_overview(&plan, workload, jobs->pdata[i], !is_in_family(families, jobs->pdata[i]));
    return plan;
}
