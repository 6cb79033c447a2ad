/* The bounded blocking queue. README.md says what its steps guarantee.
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
 * Before it parks, a waiter may poll, and may doze: wait for a short time on a list that puts and
 * takes do not look at. sync/poll.h decides. Both are there for speed, and both end by themselves,
 * so nothing above depends on them. */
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
#define INLINE static inline __attribute__((always_inline))
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define AHEAD 32 /* slots that a putter fetches before it needs them */
#define ROOMY 64 /* from this capacity on, it pays to let items or room collect */

typedef struct slot {
    _Atomic(uint64_t) stamp;
    _Atomic(void *) item;
} slot;

/* Those who wait to put, or to take. */
typedef struct side {
    alignas(HEIST_CACHE_LINE) heist_waitlist parked;
    heist_waitlist dozing;
    alignas(HEIST_CACHE_LINE) heist_poll_record polls;
} side;

struct heist_queue {
    /* Constant. */
    slot *slots;
    uint64_t mask, capacity;

    /* Written by putters. */
    alignas(HEIST_CACHE_LINE) _Atomic(uint64_t) tail;
    _Atomic(uint64_t) limit; /* an earlier head + capacity, which spares them the takers' line */

    /* Written by takers. */
    alignas(HEIST_CACHE_LINE) _Atomic(uint64_t) head;

    side putters, takers;
    alignas(HEIST_CACHE_LINE) heist_lock lock; /* over the four lists */
};

static void init_waitlist(heist_waitlist *list)
{
    list->waiters.first = list->waiters.last = NULL;
    atomic_init(&list->length, 0);
}

static void init_side(side *waiters)
{
    init_waitlist(&waiters->parked);
    init_waitlist(&waiters->dozing);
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
    /* With a spare line, so that small queues made one after the other do not share one. */
    slot *slots = (slot *)calloc(size + HEIST_CACHE_LINE / sizeof *slots, sizeof *slots);
    if (!made || !slots) {
        free(made);
        free(slots);
        return HEIST_NO_MEMORY;
    }
    made->slots = slots;
    made->mask = size - 1;
    made->capacity = capacity;
    atomic_init(&made->tail, 0);
    atomic_init(&made->limit, capacity);
    atomic_init(&made->head, 0);
    atomic_init(&made->lock.word, HEIST_LOCK_FREE);
    init_side(&made->putters);
    init_side(&made->takers);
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
    heist_woken woken[] = {heist_waitlist_take(&queue->takers.parked, SIZE_MAX),
                           heist_waitlist_take(&queue->takers.dozing, SIZE_MAX),
                           heist_waitlist_take(&queue->putters.parked, SIZE_MAX),
                           heist_waitlist_take(&queue->putters.dozing, SIZE_MAX)};
    heist_lock_release(&queue->lock);
    for (size_t i = 0; i < sizeof woken / sizeof *woken; i++)
        heist_woken_wake(woken[i]);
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

INLINE void wake(heist_queue *queue, heist_waitlist *list, size_t count)
{
    if (RARELY(heist_waitlist_occupied(list)))
        heist_woken_wake(unlist(queue, list, count));
}

/* P1. The room at `tail`, up to `wanted`. */
INLINE size_t room_at(heist_queue *queue, uint64_t tail, size_t wanted)
{
    /* The copy hands T3's release on to the other putters. An old copy only understates. */
    uint64_t limit = atomic_load_explicit(&queue->limit, memory_order_acquire);
    if (limit > tail + AHEAD)
        heist_prefetch_to_write(&queue->slots[(tail + AHEAD) & queue->mask]);
    if (RARELY(limit < tail + wanted)) {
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
    if (RARELY(heist_waitlist_occupied(&queue->takers.parked)))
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

/* Puts as many of `count` items as fit, if any do. HEIST_BUSY: another putter was quicker. */
INLINE heist_status attempt_put(heist_queue *queue, void *const *items, size_t count, size_t *done)
{
    /* Acquires from the close. */
    uint64_t tail = atomic_load_explicit(&queue->tail, memory_order_acquire);
    if (tail & CLOSED_BIT)
        return HEIST_CLOSED;
    *done = room_at(queue, tail, count);
    if (!*done)
        return HEIST_FULL;
    uint64_t expected = tail;
    if (!atomic_compare_exchange_strong_explicit(&queue->tail, &expected, tail + *done,
                                                 memory_order_seq_cst, memory_order_relaxed))
        return HEIST_BUSY;
    publish(queue, tail, items, *done);
    return HEIST_OK;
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

/* Takes up to `most` items. HEIST_BUSY: another taker was quicker. HEIST_EMPTY only says that
 * nothing was published at the head that was seen. */
INLINE heist_status attempt_take(heist_queue *queue, void **items, size_t most, size_t *done)
{
    uint64_t head = atomic_load_explicit(&queue->head, memory_order_relaxed);
    size_t count = read_published(queue, head, items, most);
    if (!count)
        return HEIST_EMPTY;
    if (!atomic_compare_exchange_strong_explicit(&queue->head, &head, head + count,
                                                 memory_order_seq_cst, memory_order_relaxed))
        return HEIST_BUSY;
    wake(queue, &queue->putters.parked, count);
    *done = count;
    return HEIST_OK;
}

/* W2: HEIST_BUSY if this side must wait, HEIST_CLOSED, or HEIST_OK if there is room, or an item
 * that is published or about to be. Each side loads its own position first, so that a late view
 * of the other can only make it try again. */
static heist_status state_for(heist_queue *queue, const side *own)
{
    if (own == &queue->putters) {
        uint64_t tail = atomic_load_explicit(&queue->tail, memory_order_seq_cst);
        if (tail & CLOSED_BIT)
            return HEIST_CLOSED;
        return room_at(queue, tail, 1) ? HEIST_OK : HEIST_BUSY;
    }
    uint64_t head = atomic_load_explicit(&queue->head, memory_order_seq_cst);
    uint64_t tail = atomic_load_explicit(&queue->tail, memory_order_seq_cst);
    if ((tail & ~CLOSED_BIT) != head)
        return HEIST_OK;
    return tail & CLOSED_BIT ? HEIST_CLOSED : HEIST_BUSY;
}

/* A taker looks at its slot alone, and leaves the line of `tail` to the putters. */
static bool looks_ready(heist_queue *queue, const side *own)
{
    if (own == &queue->putters)
        return state_for(queue, own) != HEIST_BUSY;
    void *item;
    return read_published(queue, atomic_load_explicit(&queue->head, memory_order_relaxed), &item,
                          1);
}

/* W1, W2, and the park. HEIST_OK says to try again. */
static heist_status park(heist_queue *queue, side *own, heist_waitlist *list, heist_time deadline)
{
    heist_lock_acquire(&queue->lock);
    heist_waiter *self = heist_waitlist_enter(list);
    heist_lock_release(&queue->lock);
    heist_status state = state_for(queue, own);
    if (state == HEIST_BUSY)
        return heist_waitlist_park(list, &queue->lock, self, deadline, HEIST_CANCELLABLE);
    heist_waitlist_leave(list, &queue->lock, self);
    return state;
}

/* HEIST_OK says to try again, and HEIST_BUSY that nothing has changed. */
static heist_status doze(heist_queue *queue, side *own, heist_time deadline)
{
    heist_time until = heist_after(HEIST_DOZE);
    if (deadline <= until)
        return park(queue, own, &own->dozing, deadline);
    heist_status status = park(queue, own, &own->dozing, until);
    if (status != HEIST_TIMED_OUT)
        return status;
    return looks_ready(queue, own) ? HEIST_OK : HEIST_BUSY;
}

/* True if it is worth trying again. */
static bool poll_briefly(heist_queue *queue, side *own)
{
    heist_poll poll = heist_poll_start(&own->polls, queue->capacity >= ROOMY);
    bool ready = false;
    while (!ready && heist_poll_pause(&poll))
        ready = looks_ready(queue, own);
    heist_poll_end(&poll, ready);
    return ready;
}

/* The waits of a roomy queue that cost the other side nothing. While items stream, one waiter of
 * a side polls and the others doze. A putter also dozes once before it parks: slow consumers
 * would otherwise wake it for every item. True if it is worth trying again. */
static bool linger(heist_queue *queue, side *own, heist_time deadline)
{
    side *other = own == &queue->putters ? &queue->takers : &queue->putters;
    if (heist_waitlist_occupied(&other->dozing) && !heist_poll_is_attended(&other->polls))
        wake(queue, &other->dozing, 1);
    bool surplus = heist_poll_is_attended(&own->polls) || heist_waitlist_occupied(&own->parked);
    while (surplus && heist_poll_is_streaming(&own->polls, &queue->head)) {
        heist_status status = doze(queue, own, deadline);
        if (status != HEIST_BUSY)
            return status == HEIST_OK;
    }
    if (poll_briefly(queue, own))
        return true;
    wake(queue, &other->dozing, 1);
    return own == &queue->putters && doze(queue, own, deadline) == HEIST_OK;
}

/* After an attempt that failed. HEIST_OK says to try again. */
static heist_status await_turn(heist_queue *queue, side *own, heist_time deadline)
{
    bool may_wait = !heist_passed(deadline);
    if (may_wait &&
        (queue->capacity >= ROOMY ? linger(queue, own, deadline) : poll_briefly(queue, own)))
        return HEIST_OK;
    heist_status state = state_for(queue, own);
    if (state == HEIST_BUSY)
        return may_wait ? park(queue, own, &own->parked, deadline) : HEIST_TIMED_OUT;
    if (state == HEIST_OK && !looks_ready(queue, own))
        sched_yield(); /* to a putter between P2 and P5 */
    return state;
}

/* Gives HEIST_OK when it is time for the attempt after one that `failed`. */
static __attribute__((noinline)) heist_status recover(heist_queue *queue, heist_status failed,
                                                      unsigned *losses, heist_time deadline)
{
    if (failed == HEIST_FULL)
        return await_turn(queue, &queue->putters, deadline);
    if (failed == HEIST_EMPTY)
        return await_turn(queue, &queue->takers, deadline);
    if (failed != HEIST_BUSY)
        return failed;
    heist_back_off(losses);
    return HEIST_OK;
}

INLINE heist_status put_or_wait(heist_queue *queue, void *const *items, size_t count, size_t *done,
                                heist_time deadline)
{
    heist_status status;
    for (unsigned losses = 0;
         RARELY((status = attempt_put(queue, items, count, done)) != HEIST_OK);)
        if ((status = recover(queue, status, &losses, deadline)) != HEIST_OK)
            break;
    return status;
}

INLINE heist_status take_or_wait(heist_queue *queue, void **items, size_t most, size_t *done,
                                 heist_time deadline)
{
    heist_status status;
    for (unsigned losses = 0;
         RARELY((status = attempt_take(queue, items, most, done)) != HEIST_OK);)
        if ((status = recover(queue, status, &losses, deadline)) != HEIST_OK)
            break;
    return status;
}

heist_status heist_queue_put_until(heist_queue *queue, void *item, heist_time deadline)
{
    size_t done;
    return put_or_wait(queue, &item, 1, &done, deadline);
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
    heist_status status = take_or_wait(queue, &taken, 1, &done, deadline);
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
        status = put_or_wait(queue, items + total, count - total, &some, deadline);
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
    *done = 0;
    return most ? take_or_wait(queue, items, most, done, deadline) : HEIST_INVALID;
}
