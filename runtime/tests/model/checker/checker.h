/* Relacy, for C: threads that it interleaves, and memory that behaves as weakly as C11 allows. */
#ifndef MODEL_CHECKER_H
#define MODEL_CHECKER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    MODEL_THREADS = 6
};

/* ---- threads.cpp ---- */

typedef void model_scenario(void);

typedef struct model_outcome {
    const char *failure; /* NULL if there was none */
    uint64_t last;       /* the seed that failed, or the last that was run */
} model_outcome;

/* Runs `chosen` once for each seed from `first`, at least 1, to `last`. */
model_outcome model_sample(model_scenario *chosen, uint64_t first, uint64_t last);

extern bool model_tracing; /* print each atomic operation */

void model_fail(const char *format, ...) __attribute__((noreturn, format(printf, 1, 2)));
unsigned model_choose(unsigned count);
unsigned model_thread(void);

/* A point where another thread may run, and one where the caller waits for that. */
void model_step(void);
int model_yield(void);

typedef struct model_thread_handle model_thread_handle;
model_thread_handle *model_spawn(void (*body)(void *arg), void *arg);
void model_join(model_thread_handle *thread);

/* Sleeping on an address, which orders no memory. False if a `timed` sleep ran out. */
bool model_sleep(const void *address, bool timed);
void model_wake(const void *address);

/* ---- memory.cpp ---- */

typedef enum model_operation {
    MODEL_LOAD,
    MODEL_STORE,
    MODEL_EXCHANGE,
    MODEL_ADD,
    MODEL_SUB,
    MODEL_OR,
    MODEL_AND,
    MODEL_CAS,
    MODEL_FAILED_CAS,
    MODEL_FENCE,
} model_operation;

/* An atomic operation in the source. The linker makes an array of them, hence the alignment. */
typedef struct __attribute__((aligned(64))) model_site {
    const char *file, *function, *object;
    int line;
    model_operation operation;
    int order;          /* __ATOMIC_... */
    uint64_t scenarios; /* a bit for each that has reached it */
} model_site;

extern uint64_t model_scenario_bit;
extern const char *const model_operation_names[];

uint64_t model_apply(model_site *site, void *object, size_t size, uint64_t operand);
bool model_compare_and_swap(model_site *success, model_site *failure, void *object, size_t size,
                            void *expected, uint64_t value, bool weak);
void model_fence(model_site *site);

/* Freeing memory counts as writing all of it. */
void model_overwrite(const void *start, size_t size);
void model_memory_begin(void);

/* ---- heap.c ---- */

void *model_malloc(size_t size);
void model_free(void *block);
bool model_is_freed(const void *address);
void model_heap_begin(void);
void model_heap_end(void);

/* ---- kernel.c and descriptors.c ---- */

void model_kernel_begin(void);

/* Sets up the calling thread as one that belongs to no pool, and runs `body`. */
void model_as_plain_thread(void (*body)(void *arg), void *arg);

/* model_sleep, until a point on the simulated clock. */
void model_sleep_until(const void *address, int64_t deadline);

/* Makes standard input, the one descriptor that a scenario can wait on, readable. */
void model_make_readable(void);
void model_descriptors_begin(void);

#ifdef __cplusplus
}
#endif

#endif
