/* C11's atomics, as calls to the checker. Each place in the source gets a model_site, which holds
 * its ordering, so that the checker can list the places and weaken any one of them. */
#ifndef MODEL_STDATOMIC_H
#define MODEL_STDATOMIC_H

#include "checker/checker.h"

#define _Atomic(type) __typeof__(type)
#define atomic_init(object, value) ((void)(*(object) = (value)))

#define memory_order_relaxed __ATOMIC_RELAXED
#define memory_order_acquire __ATOMIC_ACQUIRE
#define memory_order_release __ATOMIC_RELEASE
#define memory_order_acq_rel __ATOMIC_ACQ_REL
#define memory_order_seq_cst __ATOMIC_SEQ_CST

#define MODEL_SITE(operation, object, order)                                      \
    ({                                                                            \
        static model_site site_ __attribute__((section("model_sites"), used)) = { \
            __FILE__, __func__, #object, __LINE__, MODEL_##operation, order, 0};  \
        &site_;                                                                   \
    })

#define MODEL_APPLY(operation, object, value, order)                                      \
    ({                                                                                    \
        (__typeof__((void)0, *(object)))model_apply(MODEL_SITE(operation, object, order), \
                                                    (void *)(object), sizeof *(object),   \
                                                    (uint64_t)(value));                   \
    })

#define atomic_load_explicit(object, order) MODEL_APPLY(LOAD, object, 0, order)
#define atomic_store_explicit(object, value, order) (void)MODEL_APPLY(STORE, object, value, order)
#define atomic_exchange_explicit(object, value, order) MODEL_APPLY(EXCHANGE, object, value, order)
#define atomic_fetch_add_explicit(object, value, order) MODEL_APPLY(ADD, object, value, order)
#define atomic_fetch_sub_explicit(object, value, order) MODEL_APPLY(SUB, object, value, order)
#define atomic_fetch_or_explicit(object, value, order) MODEL_APPLY(OR, object, value, order)
#define atomic_fetch_and_explicit(object, value, order) MODEL_APPLY(AND, object, value, order)
#define atomic_thread_fence(order) model_fence(MODEL_SITE(FENCE, thread, order))

#define MODEL_SWAP(weak, object, expected, value, success, failure)                   \
    model_compare_and_swap(MODEL_SITE(CAS, object, success),                          \
                           MODEL_SITE(FAILED_CAS, object, failure), (void *)(object), \
                           sizeof *(object), expected, (uint64_t)(value), weak)
#define atomic_compare_exchange_strong_explicit(...) MODEL_SWAP(false, __VA_ARGS__)
#define atomic_compare_exchange_weak_explicit(...) MODEL_SWAP(true, __VA_ARGS__)

#endif
