#include "tune/job.h"

static void job_free(gpointer data)
{
    tune_job *job = data;
    g_ptr_array_unref(job->cells);
    g_free(job->places);
    g_free(job);
}

const plan_cell *tune_job_cell(const tune_job *job, size_t index)
{
    return index < job->cells->len ? job->cells->pdata[index] : &job->preset;
}

static int order_cells(gconstpointer a, gconstpointer b)
{
    return cell_key_order(&(*(const plan_cell *const *)a)->key,
                          &(*(const plan_cell *const *)b)->key);
}

/* Each scheduler's cells are a product of lists, so counting along the sorted cells gives ranks. */
static void place_cells(tune_job *job)
{
    job->places = g_new0(grid_place, job->cells->len);
    for (unsigned i = 1; i < job->cells->len; i++) {
        const cell_key *key = &tune_job_cell(job, i)->key, *last = &tune_job_cell(job, i - 1)->key;
        grid_place before = job->places[i - 1];
        if (!g_str_equal(key->scheduler, last->scheduler))
            job->places[i] = (grid_place){before.scheduler + 1, 0, 0};
        else if (key->threads != last->threads)
            job->places[i] = (grid_place){before.scheduler, before.threads + 1, 0};
        else
            job->places[i] = (grid_place){before.scheduler, before.threads, before.threshold + 1};
    }
}

/* A program's own default is unknown. The first one stands in, on its most threads and with its
 * middle threshold. */
static const plan_cell *program_default(const tune_job *job, const plan_cell *first)
{
    unsigned last = job->cells->len - 1;
    while (!g_str_equal(tune_job_cell(job, last)->key.scheduler, first->key.scheduler))
        last--;
    return tune_job_cell(job, last - (job->places[last].threshold + 1) / 2);
}

/* What `heist run` measures when it is told nothing. */
static plan_cell workload_default(const plan_cell *first, unsigned cores)
{
    static const contender stealing = {.kind = CONTENDER_POOL, .scheduler = HEIST_STEALING};
    plan_cell preset = *first;
    preset.rival = &stealing;
    preset.key.scheduler = heist_scheduler_name(stealing.scheduler);
    preset.key.threads = MIN(cores, HEIST_MAX_WORKERS);
    preset.key.threshold = first->work->declared.threshold;
    return preset;
}

static void complete(tune_job *job, unsigned cores)
{
    const plan_cell *first = job->cells->pdata[0];
    g_ptr_array_sort(job->cells, order_cells);
    place_cells(job);
    job->preset = first->work->kind == SUBJECT_COMMANDS ? *program_default(job, first)
                                                        : workload_default(first, cores);
    while (job->preset_index < job->cells->len &&
           !cell_key_equal(&tune_job_cell(job, job->preset_index)->key, &job->preset.key))
        job->preset_index++;
}

GPtrArray *tune_jobs(const plan *all, unsigned cores)
{
    GPtrArray *jobs = g_ptr_array_new_with_free_func(job_free);
    g_autoptr(GHashTable) index = cell_table_new(NULL);
    g_autofree cell_key *keys = g_new(cell_key, all->cells->len);
    for (unsigned i = 0; i < all->cells->len; i++) {
        const cell_key *key = &((const plan_cell *)all->cells->pdata[i])->key;
        keys[i] = (cell_key){.workload = key->workload, .size = key->size, .params = key->params};
        tune_job *job = g_hash_table_lookup(index, &keys[i]);
        if (!job) {
            job = g_new(tune_job, 1);
            *job = (tune_job){.cells = g_ptr_array_new()};
            g_ptr_array_add(jobs, job);
            g_hash_table_insert(index, &keys[i], job);
        }
        g_ptr_array_add(job->cells, all->cells->pdata[i]);
    }
    for (unsigned i = 0; i < jobs->len; i++)
        complete(jobs->pdata[i], cores);
    return jobs;
}
