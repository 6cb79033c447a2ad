/* The bounded blocking queue. This file also compiles as C++, for the model checker.
 *
 * Positions. `tail` counts the puts that have claimed a place and `head` the takes that are done.
 * Neither wraps. Position p uses slot p mod a power of two that is at least the capacity, and a
 * put may claim it only while p < head + capacity, so the capacity is exact.
 *
 *     put                                       take
 *     P1  load head, or its copy in `limit`     T1  load the slot's stamp: is it head + 1?
 *     P2  CAS tail forward                      T2  load the item
 *     P3  any takers listed? take one off       T3  CAS head forward; if it fails, forget T2
 *     P4  store the item                        T4  any putters listed? wake one
 *     P5  store the stamp: position + 1
 *     P6  wake the one from P3
 *
 * P5 releases the item to T1. T3 releases the slot to P1; without that, P4 of the next lap could
 * overtake T2. P5 is a put's last access, so its taker may destroy the queue.
 *
 * Closing sets the top bit of `tail`, which fails every later P2, and then wakes every waiter.
 * The queue is empty only when head equals tail. Between P2 and P5 it is not, and there is nothing
 * to take yet: a taker then gives way until P5 comes, and neither parks nor reports "empty".
 *
 * Parking. A waiter lists itself (W1), loads head and tail again (W2), and parks only if it is
 * still blocked. W1, W2, P2, P3, T3 and T4 are all seq_cst, so either W2 sees the new position or
 * P3 or T4 sees the waiter. Each item put or taken wakes one waiter, and a waiter that was woken
 * always tries again before it gives up, so no wake-up is wasted while there is something to do.
 *
 * Before it parks, a waiter polls (sync/poll.h), and a putter may doze: a short wait with a
 * deadline, which takers end only once in each half of the capacity. Both are there for speed, and
 * both end by themselves, so nothing above depends on them. */
#include <heist/queue.h>

#include "os/cpu.h"
#include "park/waitlist.h"
#include "sync/deadline.h"
#include "sync/poll.h"
#include "sync/settle.h"

#include <sched.h>
#include <stdalign.h>
#include <stdlib.h>

#define CLOSED_BIT (UINT64_C(1) << 63)
#define DOZE (2 * HEIST_MILLISECOND)
#define INLINE static inline __attribute__((always_inline))

enum {
    ROOMY = 64,        /* from this capacity on, it pays to let items or room collect */
    SPINS_FOR_PUT = 64 /* before a taker assumes that the putter has lost its processor */
};

typedef struct slot {
    _Atomic(uint64_t) stamp;
    _Atomic(void *) item;
} slot;

/* Those who wait to put, or to take. */
typedef struct side {
    alignas(HEIST_CACHE_LINE) heist_waitlist parked;
    heist_poll_record polls;
} side;

struct heist_queue {
    /* Constant. */
    slot *slots;
    uint64_t mask, capacity;
    uint64_t doze_mask; /* a take that carries out of these bits of `head` ends the dozes */

    /* Written by putters. */
    alignas(HEIST_CACHE_LINE) _Atomic(uint64_t) tail;
    _Atomic(uint64_t) limit; /* an earlier head + capacity, which spares them the takers' line */

    /* Written by takers. */
    alignas(HEIST_CACHE_LINE) _Atomic(uint64_t) head;

    side putters, takers;
    alignas(HEIST_CACHE_LINE) heist_lock lock; /* over the three lists */
    heist_waitlist dozing;
};

static void init_waitlist(heist_waitlist *list)
{
    list->waiters.first = list->waiters.last = NULL;
    atomic_init(&list->length, 0);
}

static void init_side(side *waiters)
{
    init_waitlist(&waiters->parked);
    heist_poll_init(&waiters->polls);
}

heist_status heist_queue_create(heist_queue **queue, size_t capacity)
{
    *queue = NULL;
    if (!capacity || capacity > HEIST_QUEUE_MAX_CAPACITY)
        return HEIST_INVALID;
    size_t size = 1;
    while (size < capacity)
        size *= 2;
    heist_queue *made = (heist_queue *)aligned_alloc(alignof(heist_queue), sizeof *made);
    slot *slots = (slot *)calloc(size + HEIST_CACHE_LINE / sizeof *slots, sizeof *slots);
    if (!made || !slots) {
        free(made);
        free(slots);
        return HEIST_NO_MEMORY;
    }
    made->slots = slots;
    made->mask = size - 1;
    made->capacity = capacity;
    made->doze_mask = capacity < ROOMY ? UINT64_MAX : size / 4 - 1;
    atomic_init(&made->tail, 0);
    atomic_init(&made->limit, capacity);
    atomic_init(&made->head, 0);
    atomic_init(&made->lock.word, HEIST_LOCK_FREE);
    init_side(&made->putters);
    init_side(&made->takers);
    init_waitlist(&made->dozing);
    *queue = made;
    return HEIST_OK;
}

void heist_queue_destroy(heist_queue *queue)
{
    if (!queue)
        return;
    heist_lock_await_release(&queue->lock);
    free(queue->slots);
    free(queue);
}

void heist_queue_close(heist_queue *queue)
{
    /* Under the lock, so W1 comes either before it, and is woken, or after, and W2 sees the bit.
     * It releases the closer's writes to whoever is told HEIST_CLOSED. */
    heist_lock_acquire(&queue->lock);
    atomic_fetch_or_explicit(&queue->tail, CLOSED_BIT, memory_order_seq_cst);
    heist_woken takers = heist_waitlist_take(&queue->takers.parked, SIZE_MAX);
    heist_woken putters = heist_waitlist_take(&queue->putters.parked, SIZE_MAX);
    heist_woken dozing = heist_waitlist_take(&queue->dozing, SIZE_MAX);
    heist_lock_release(&queue->lock);
    heist_woken_wake(takers);
    heist_woken_wake(putters);
    heist_woken_wake(dozing);
}

size_t heist_queue_length(const heist_queue *queue)
{
    /* In this order the difference is never negative. A put at least this late saw a head at least
     * this late, so if the head has not moved, it is within the capacity. */
    for (;;) {
        uint64_t head = atomic_load_explicit(&queue->head, memory_order_seq_cst);
        uint64_t tail = atomic_load_explicit(&queue->tail, memory_order_seq_cst) & ~CLOSED_BIT;
        if (head == atomic_load_explicit(&queue->head, memory_order_seq_cst))
            return (size_t)(tail - head);
    }
}

static __attribute__((noinline)) heist_woken unlist(heist_queue *queue, heist_waitlist *list,
                                                    size_t count)
{
    heist_lock_acquire(&queue->lock);
    heist_woken woken = heist_waitlist_take(list, count);
    heist_lock_release(&queue->lock);
    return woken;
}

/* P1. The room at `tail`, up to `wanted`. */
INLINE size_t room_at(heist_queue *queue, uint64_t tail, size_t wanted)
{
    /* The copy hands T3's release on to the other putters. An old copy only understates. */
    uint64_t limit = atomic_load_explicit(&queue->limit, memory_order_acquire);
    if (limit < tail + wanted) {
        limit = atomic_load_explicit(&queue->head, memory_order_seq_cst) + queue->capacity;
        if (limit <= tail)
            return 0;
        atomic_store_explicit(&queue->limit, limit, memory_order_release);
    }
    return limit - tail < wanted ? (size_t)(limit - tail) : wanted;
}

/* P3 to P6. */
INLINE void publish(heist_queue *queue, uint64_t position, void *const *items, size_t count)
{
    heist_woken woken = {NULL};
    if (heist_waitlist_occupied(&queue->takers.parked))
        woken = unlist(queue, &queue->takers.parked, count);
    slot *slots = queue->slots;
    uint64_t mask = queue->mask;
    for (size_t i = 0; i < count; i++) {
        slot *place = &slots[(position + i) & mask];
        atomic_store_explicit(&place->item, items[i], memory_order_relaxed);
        atomic_store_explicit(&place->stamp, position + i + 1, memory_order_release);
    }
    if (woken.first)
        heist_woken_wake(woken);
}

/* Puts as many of `count` items as fit: HEIST_OK if any did, else HEIST_FULL or HEIST_CLOSED. */
INLINE heist_status put_some(heist_queue *queue, void *const *items, size_t count, size_t *done)
{
    for (unsigned losses = 0;; heist_back_off(&losses)) {
        /* Acquires from the close. */
        uint64_t tail = atomic_load_explicit(&queue->tail, memory_order_acquire);
        if (tail & CLOSED_BIT)
            return HEIST_CLOSED;
        *done = room_at(queue, tail, count);
        if (!*done)
            return HEIST_FULL;
        if (atomic_compare_exchange_strong_explicit(&queue->tail, &tail, tail + *done,
                                                    memory_order_seq_cst, memory_order_relaxed)) {
            publish(queue, tail, items, *done);
            return HEIST_OK;
        }
    }
}

/* T1 and T2. */
INLINE size_t read_published(heist_queue *queue, uint64_t head, void **items, size_t most)
{
    size_t count = 0;
    for (; count < most; count++) {
        slot *place = &queue->slots[(head + count) & queue->mask];
        if (atomic_load_explicit(&place->stamp, memory_order_acquire) != head + count + 1)
            break;
        items[count] = atomic_load_explicit(&place->item, memory_order_relaxed);
    }
    return count;
}

/* T4. */
INLINE void offer_room(heist_queue *queue, uint64_t head, size_t count)
{
    if (heist_waitlist_occupied(&queue->putters.parked))
        heist_woken_wake(unlist(queue, &queue->putters.parked, count));
    if ((head ^ (head + count)) > queue->doze_mask && heist_waitlist_occupied(&queue->dozing))
        heist_woken_wake(unlist(queue, &queue->dozing, 1));
}

/* Takes up to `most` items, and says how many. 0 does not prove the queue empty. */
INLINE size_t take_published(heist_queue *queue, void **items, size_t most)
{
    for (unsigned losses = 0;; heist_back_off(&losses)) {
        uint64_t head = atomic_load_explicit(&queue->head, memory_order_relaxed);
        size_t count = read_published(queue, head, items, most);
        if (!count)
            return 0;
        if (atomic_compare_exchange_strong_explicit(&queue->head, &head, head + count,
                                                    memory_order_seq_cst, memory_order_relaxed)) {
            offer_room(queue, head, count);
            return count;
        }
    }
}

/* W2 of a taker: HEIST_EMPTY, HEIST_CLOSED, or HEIST_OK if an item is there or on its way. */
static heist_status state_for_takers(heist_queue *queue)
{
    uint64_t head = atomic_load_explicit(&queue->head, memory_order_seq_cst);
    uint64_t tail = atomic_load_explicit(&queue->tail, memory_order_seq_cst);
    if ((tail & ~CLOSED_BIT) != head)
        return HEIST_OK;
    return tail & CLOSED_BIT ? HEIST_CLOSED : HEIST_EMPTY;
}

static bool is_open_and_empty(heist_queue *queue)
{
    return state_for_takers(queue) == HEIST_EMPTY;
}

/* W2 of a putter. */
static bool is_open_and_full(heist_queue *queue)
{
    uint64_t tail = atomic_load_explicit(&queue->tail, memory_order_seq_cst);
    uint64_t head = atomic_load_explicit(&queue->head, memory_order_seq_cst);
    return !(tail & CLOSED_BIT) && tail >= head + queue->capacity;
}

/* HEIST_OK with at least one item, or else HEIST_EMPTY or HEIST_CLOSED, which are certain. */
static heist_status take_some(heist_queue *queue, void **items, size_t most, size_t *done)
{
    for (unsigned spins = 0; !(*done = take_published(queue, items, most)); spins++) {
        heist_status state = state_for_takers(queue);
        if (state != HEIST_OK)
            return state;
        if (spins < SPINS_FOR_PUT)
            heist_cpu_relax();
        else
            sched_yield();
    }
    return HEIST_OK;
}

/* W1, W2, and the park. HEIST_OK says to try again. */
static heist_status park_while(heist_queue *queue, heist_waitlist *list,
                               bool (*blocked)(heist_queue *), heist_time deadline)
{
    heist_lock_acquire(&queue->lock);
    heist_waiter *self = heist_waitlist_enter(list);
    heist_lock_release(&queue->lock);
    if (blocked(queue))
        return heist_waitlist_park(list, &queue->lock, self, deadline, HEIST_CANCELLABLE);
    heist_waitlist_leave(list, &queue->lock, self);
    return HEIST_OK;
}

/* Where consumers are slow, a parked putter would cost them a wake-up for every item. */
static heist_status doze(heist_queue *queue, heist_time deadline)
{
    heist_time until = heist_after(DOZE);
    heist_status status =
        park_while(queue, &queue->dozing, is_open_and_full, until < deadline ? until : deadline);
    return status == HEIST_TIMED_OUT ? HEIST_OK : status;
}

static heist_poll start_polling(heist_queue *queue, side *waiters)
{
    return heist_poll_start(&waiters->polls, queue->capacity >= ROOMY);
}

/* As put_some, for a queue that was found full. */
static heist_status put_waiting(heist_queue *queue, void *const *items, size_t count, size_t *done,
                                heist_time deadline)
{
    heist_poll poll = start_polling(queue, &queue->putters);
    bool may_doze = queue->capacity >= ROOMY;
    heist_status status = HEIST_FULL;
    while (status == HEIST_FULL) {
        if (heist_has_passed(deadline))
            return HEIST_TIMED_OUT;
        if (!heist_poll_pause(&poll)) {
            status = may_doze
                         ? doze(queue, deadline)
                         : park_while(queue, &queue->putters.parked, is_open_and_full, deadline);
            if (status != HEIST_OK)
                return status;
            may_doze = false;
        }
        status = put_some(queue, items, count, done);
    }
    return status;
}

/* As take_some, for a queue in which nothing was published. While it polls it looks at the slot
 * alone, and leaves the line of `tail` to the putters. */
static heist_status take_waiting(heist_queue *queue, void **items, size_t most, size_t *done,
                                 heist_time deadline)
{
    heist_poll poll = start_polling(queue, &queue->takers);
    while (!heist_has_passed(deadline) && heist_poll_pause(&poll))
        if ((*done = take_published(queue, items, most)))
            return HEIST_OK;
    heist_status status;
    while ((status = take_some(queue, items, most, done)) == HEIST_EMPTY) {
        if (heist_has_passed(deadline))
            return HEIST_TIMED_OUT;
        status = park_while(queue, &queue->takers.parked, is_open_and_empty, deadline);
        if (status != HEIST_OK)
            break;
    }
    return status;
}

heist_status heist_queue_put_until(heist_queue *queue, void *item, heist_time deadline)
{
    size_t done;
    heist_status status = put_some(queue, &item, 1, &done);
    return status == HEIST_FULL ? put_waiting(queue, &item, 1, &done, deadline) : status;
}

heist_status heist_queue_put(heist_queue *queue, void *item)
{
    return heist_queue_put_until(queue, item, HEIST_NEVER);
}

heist_status heist_queue_try_put(heist_queue *queue, void *item)
{
    return heist_tried(heist_queue_put_until(queue, item, HEIST_AT_ONCE), HEIST_FULL);
}

heist_status heist_queue_take_until(heist_queue *queue, void **item, heist_time deadline)
{
    void *taken = NULL;
    size_t done;
    heist_status status = take_published(queue, &taken, 1)
                              ? HEIST_OK
                              : take_waiting(queue, &taken, 1, &done, deadline);
    if (status == HEIST_OK)
        *item = taken;
    return status;
}

heist_status heist_queue_take(heist_queue *queue, void **item)
{
    return heist_queue_take_until(queue, item, HEIST_NEVER);
}

heist_status heist_queue_try_take(heist_queue *queue, void **item)
{
    return heist_tried(heist_queue_take_until(queue, item, HEIST_AT_ONCE), HEIST_EMPTY);
}

heist_status heist_queue_put_batch(heist_queue *queue, void *const *items, size_t count,
                                   size_t *done, heist_time deadline)
{
    heist_status status = HEIST_OK;
    size_t total = 0;
    while (status == HEIST_OK && total < count) {
        size_t some = 0;
        status = put_some(queue, items + total, count - total, &some);
        if (status == HEIST_FULL)
            status = put_waiting(queue, items + total, count - total, &some, deadline);
        if (status == HEIST_OK)
            total += some;
    }
    if (done)
        *done = total;
    return status;
}

heist_status heist_queue_take_batch(heist_queue *queue, void **items, size_t most, size_t *done,
                                    heist_time deadline)
{
    *done = take_published(queue, items, most);
    if (!most)
        return HEIST_INVALID;
    return *done ? HEIST_OK : take_waiting(queue, items, most, done, deadline);
}
