/* The input of the workloads: value number i, from 0, is output i of Java's
 * `new Random(seed).nextInt() >>> 1`. Compiles as C and as C++. */
#ifndef HEIST_SUPPORT_STREAM_H
#define HEIST_SUPPORT_STREAM_H

#include <stdint.h>

#define STREAM_MULTIPLIER UINT64_C(0x5DEECE66D)
#define STREAM_INCREMENT UINT64_C(0xB)

/* The row of a heist_param table that every workload on the stream has. */
#define STREAM_SEED_PARAM                                                  \
    {                                                                      \
        "seed", HEIST_PARAM_INTEGER, "42", "seed of the input", 0, 0, NULL \
    }

/* Only the low 48 bits of the state count. The rest never reach them, so they are left as is. */
typedef struct stream {
    uint64_t state;
} stream;

/* Any number of steps in one: state * multiplier + increment. */
typedef struct stream_leap {
    uint64_t multiplier, increment;
} stream_leap;

/* O(log steps). */
static inline stream_leap stream_leap_of(uint64_t steps)
{
    stream_leap leap = {1, 0};
    stream_leap power = {STREAM_MULTIPLIER, STREAM_INCREMENT};
    for (; steps; steps >>= 1) {
        if (steps & 1) {
            leap.multiplier *= power.multiplier;
            leap.increment = leap.increment * power.multiplier + power.increment;
        }
        power.increment *= power.multiplier + 1;
        power.multiplier *= power.multiplier;
    }
    return leap;
}

static inline stream stream_after(stream from, stream_leap leap)
{
    from.state = from.state * leap.multiplier + leap.increment;
    return from;
}

/* The stream whose next value is number `index`. */
static inline stream stream_at(int64_t seed, int64_t index)
{
    stream start = {(uint64_t)seed ^ STREAM_MULTIPLIER};
    return stream_after(start, stream_leap_of((uint64_t)index));
}

/* The value whose step ended in this state: 31 bits. */
static inline uint32_t stream_value(stream at)
{
    return (uint32_t)(at.state >> 17) & 0x7FFFFFFF;
}

static inline uint32_t stream_next(stream *values)
{
    values->state = values->state * STREAM_MULTIPLIER + STREAM_INCREMENT;
    return stream_value(*values);
}

#endif
