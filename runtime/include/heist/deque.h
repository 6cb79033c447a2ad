/* A blocking deque: put and take at both ends, insert, and iterate. The rules at the top of
 * queue.h hold. A put may also give HEIST_NO_MEMORY. */
#ifndef HEIST_DEQUE_H
#define HEIST_DEQUE_H

#include <heist/queue.h>

typedef struct heist_deque heist_deque;

typedef enum heist_end {
    HEIST_FRONT,
    HEIST_BACK,
} heist_end;

/* `capacity` is at least 1, or HEIST_UNBOUNDED. On failure `*deque` is NULL. */
HEIST_API heist_status heist_deque_create(heist_deque **deque, size_t capacity);
HEIST_API void heist_deque_destroy(heist_deque *deque);
HEIST_API void heist_deque_close(heist_deque *deque);
HEIST_API size_t heist_deque_length(heist_deque *deque);

HEIST_API heist_status heist_deque_put(heist_deque *deque, heist_end end, void *item);
HEIST_API heist_status heist_deque_put_until(heist_deque *deque, heist_end end, void *item,
                                             heist_time deadline);
HEIST_API heist_status heist_deque_try_put(heist_deque *deque, heist_end end, void *item);

HEIST_API heist_status heist_deque_take(heist_deque *deque, heist_end end, void **item);
HEIST_API heist_status heist_deque_take_until(heist_deque *deque, heist_end end, void **item,
                                              heist_time deadline);
HEIST_API heist_status heist_deque_try_take(heist_deque *deque, heist_end end, void **item);

/* Puts `item` behind the first `index` items, or at the back if there are fewer by then. The
 * cost grows with the distance to the nearer end. */
HEIST_API heist_status heist_deque_insert(heist_deque *deque, size_t index, void *item);
HEIST_API heist_status heist_deque_insert_until(heist_deque *deque, size_t index, void *item,
                                                heist_time deadline);

/* Returns false to stop. */
typedef bool heist_visitor(void *item, void *arg);

/* Visits the items, starting at `from`. The deque is locked meanwhile, so no item can be taken
 * and freed under the visitor; in return it must not wait, yield or call this deque. */
HEIST_API void heist_deque_each(heist_deque *deque, heist_end from, heist_visitor *visit,
                                void *arg);

#endif
