// Gives each address that is touched a Relacy variable, which finds data races, and each that is
// touched atomically a Relacy atomic, which chooses the store that a load sees. Memory itself
// always holds the newest value.
#include "checker/relacy.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>

extern "C" char __start_model_locals[], __stop_model_locals[];

uint64_t model_scenario_bit;
const char *const model_operation_names[] = {"load", "store", "exchange", "add",        "sub",
                                             "or",   "and",   "cas",      "failed-cas", "fence"};

namespace
{

const unsigned MOST_CELLS = 1 << 13, BUCKET_BITS = 14;

struct history {
    rl::atomic_data_impl<MODEL_THREADS> stores;
    uint64_t values[rl::atomic_history_size];

    uint64_t newest() const
    {
        return values[stores.current_index_ % rl::atomic_history_size];
    }
};

struct cell {
    uintptr_t address;
    unsigned bucket;
    history *atomic; // NULL after a plain write
    rl::var_data_impl<MODEL_THREADS> accesses;
};

cell cells[MOST_CELLS], *buckets[1 << BUCKET_BITS];
history histories[MOST_CELLS];
unsigned cell_count, history_count;

rl::thread_info_base &self()
{
    return *rl::ctx().threadx_;
}

cell &cell_at(const void *object)
{
    uintptr_t address = uintptr_t(object);
    unsigned bucket = unsigned(address * 0x9E3779B97F4A7C15U >> (64 - BUCKET_BITS));
    for (; buckets[bucket]; bucket = (bucket + 1) % (1 << BUCKET_BITS))
        if (buckets[bucket]->address == address)
            return *buckets[bucket];
    if (cell_count == MOST_CELLS)
        model_fail("the scenario touches too much memory");
    return *(buckets[bucket] = new (&cells[cell_count++]) cell{address, bucket, nullptr, {}});
}

void check(cell &place, bool writing, const void *code)
{
    const char *fault = nullptr;
    if (model_is_freed(reinterpret_cast<void *>(place.address)))
        fault = "USE AFTER FREE";
    else if (!(writing ? place.accesses.store(self()) : place.accesses.load(self())))
        fault = "DATA RACE";
    if (fault)
        model_fail("%s: thread %u %s %#lx, before code address %p", fault, model_thread(),
                   writing ? "writes" : "reads", place.address, code);
    if (writing)
        place.atomic = nullptr;
}

void touch(const char *start, size_t size, bool writing, const void *code)
{
    if ((start >= __start_model_locals && start < __stop_model_locals) ||
        start == reinterpret_cast<char *>(&errno))
        return; // each thread has its own, at the same address
    for (size_t i = 0; i < size; i += sizeof(uint64_t))
        check(cell_at(start + i), writing, code);
}

uint64_t value_of(const void *object, size_t size)
{
    uint64_t value = 0;
    memcpy(&value, object, size);
    return value;
}

// What a plain write left there is a first store, which every thread sees.
history &history_at(void *object, size_t size, const void *code)
{
    cell &place = cell_at(object);
    check(place, false, code);
    if (place.atomic && place.atomic->newest() == value_of(object, size))
        return *place.atomic;
    if (history_count == MOST_CELLS)
        model_fail("the scenario has too many atomics");
    history &made = *(place.atomic = new (&histories[history_count++]) history);
    unsigned first = self().atomic_init(&made.stores);
    made.values[first] = value_of(object, size);
    for (rl::timestamp_t &seen : made.stores.history_[first].first_seen_order_)
        seen = rl::timestamp_t(-1);
    return made;
}

unsigned load(history &atomic, int order)
{
    return order == __ATOMIC_RELAXED   ? self().atomic_load_relaxed(&atomic.stores)
           : order == __ATOMIC_ACQUIRE ? self().atomic_load_acquire(&atomic.stores)
                                       : self().atomic_load_seq_cst(&atomic.stores);
}

unsigned store(history &atomic, int order)
{
    return order == __ATOMIC_RELAXED   ? self().atomic_store_relaxed(&atomic.stores)
           : order == __ATOMIC_RELEASE ? self().atomic_store_release(&atomic.stores)
                                       : self().atomic_store_seq_cst(&atomic.stores);
}

unsigned modify(history &atomic, int order)
{
    bool unseen;
    return order == __ATOMIC_RELAXED   ? self().atomic_rmw_relaxed(&atomic.stores, unseen)
           : order == __ATOMIC_ACQUIRE ? self().atomic_rmw_acquire(&atomic.stores, unseen)
           : order == __ATOMIC_RELEASE ? self().atomic_rmw_release(&atomic.stores, unseen)
           : order == __ATOMIC_ACQ_REL ? self().atomic_rmw_acq_rel(&atomic.stores, unseen)
                                       : self().atomic_rmw_seq_cst(&atomic.stores, unseen);
}

uint64_t combine(model_operation operation, uint64_t before, uint64_t operand)
{
    return operation == MODEL_ADD   ? before + operand
           : operation == MODEL_SUB ? before - operand
           : operation == MODEL_OR  ? before | operand
           : operation == MODEL_AND ? before & operand
                                    : operand;
}

void note(model_site *site, const void *object, uint64_t seen, uint64_t now)
{
    site->scenarios |= model_scenario_bit;
    if (model_tracing)
        printf("%u %s:%d %s %s %p: saw %#lx, now %#lx\n", model_thread(), site->file, site->line,
               model_operation_names[site->operation], site->object, object, seen, now);
}

uint64_t apply(model_site *site, history &atomic, void *object, size_t size, uint64_t operand)
{
    uint64_t seen = atomic.newest();
    if (site->operation == MODEL_LOAD) {
        seen = atomic.values[load(atomic, site->order)];
    } else {
        uint64_t value = combine(site->operation, seen, operand);
        memcpy(object, &value, size);
        unsigned index = (site->operation == MODEL_STORE ? store : modify)(atomic, site->order);
        atomic.values[index] = value_of(object, size);
    }
    note(site, object, seen, atomic.newest());
    return seen;
}

} // namespace

uint64_t model_apply(model_site *site, void *object, size_t size, uint64_t operand)
{
    model_step();
    return apply(site, history_at(object, size, __builtin_return_address(0)), object, size,
                 operand);
}

bool model_compare_and_swap(model_site *success, model_site *failure, void *object, size_t size,
                            void *expected, uint64_t value, bool weak)
{
    model_step();
    history &atomic = history_at(object, size, __builtin_return_address(0));
    if (atomic.newest() == value_of(expected, size) && !(weak && model_choose(8) == 0)) {
        apply(success, atomic, object, size, value);
        return true;
    }
    if (failure->order == __ATOMIC_RELAXED)
        self().atomic_load_relaxed_rmw(&atomic.stores);
    else
        self().atomic_load_acquire_rmw(&atomic.stores);
    memcpy(expected, object, size);
    note(failure, object, atomic.newest(), atomic.newest());
    return false;
}

void model_fence(model_site *site)
{
    model_step();
    if (site->order == __ATOMIC_SEQ_CST)
        static_cast<rl::thread_info<MODEL_THREADS> &>(self()).atomic_thread_fence_seq_cst(
            rl::ctx().seq_cst_fence_order_);
    if (site->order == __ATOMIC_ACQUIRE || site->order == __ATOMIC_ACQ_REL)
        rl::ctx().atomic_thread_fence_acquire();
    if (site->order == __ATOMIC_RELEASE || site->order == __ATOMIC_ACQ_REL)
        rl::ctx().atomic_thread_fence_release();
    note(site, nullptr, 0, 0);
}

void model_overwrite(const void *start, size_t size)
{
    for (unsigned i = 0; i < cell_count; i++)
        if (cells[i].address - uintptr_t(start) < size)
            check(cells[i], true, __builtin_return_address(0));
}

void model_memory_begin()
{
    while (cell_count)
        buckets[cells[--cell_count].bucket] = nullptr;
    history_count = 0;
}

// What -fsanitize=thread calls.
#define HOOKS(suffix, size, ...)                                     \
    extern "C" void __tsan_read##suffix(char *start, ##__VA_ARGS__)  \
    {                                                                \
        touch(start, size, false, __builtin_return_address(0));      \
    }                                                                \
    extern "C" void __tsan_write##suffix(char *start, ##__VA_ARGS__) \
    {                                                                \
        touch(start, size, true, __builtin_return_address(0));       \
    }

HOOKS(1, 1)
HOOKS(2, 2)
HOOKS(4, 4)
HOOKS(8, 8)
HOOKS(16, 16)
HOOKS(_range, size, size_t size)

extern "C" void __tsan_init()
{
}
