/* Comes before every source that runs under the checker, and points it at the checker's world. */
#ifndef MODEL_PRELUDE_H
#define MODEL_PRELUDE_H

/* Small, so that a few steps reach growth, contention and a full stock. */
#define HEIST_DEQUE_FIRST_CAPACITY 2
#define HEIST_FORKS_IN_STOCK 2
#define HEIST_LOCK_TRIES 1

/* A worker that woke to give back its stacks would hide a lost wake-up. */
#define HEIST_TRIM_DELAY HEIST_NEVER

/* The checker's threads share one real thread, and it swaps this section between them. */
#define _Thread_local __attribute__((section("model_locals")))
#define tls_model(model) unused

#define malloc model_malloc
#define calloc model_calloc
#define realloc model_realloc
#define reallocarray model_reallocarray
#define aligned_alloc model_aligned_alloc
#define free model_free

#define sched_getaffinity model_getaffinity
#define sched_getcpu model_getcpu
#define sched_yield model_yield

#define epoll_create1 model_epoll_create
#define epoll_ctl model_epoll_ctl
#define epoll_wait model_epoll_wait
#define eventfd model_eventfd
#define eventfd_read model_eventfd_read
#define eventfd_write model_eventfd_write
#define ppoll model_ppoll
#define close model_close
#define fcntl model_fcntl

#include <stdatomic.h>

/* The public headers also compile as C++, so they use the compiler's own names. */
#define __atomic_load_n atomic_load_explicit
#define __atomic_store_n atomic_store_explicit

#endif
