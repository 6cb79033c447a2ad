import java.util.Arrays;
import java.util.stream.Collectors;

/** The k smallest of some values of {@code new Random(seed).nextInt() >>> 1}, as a max-heap. */
final class Smallest {
    private static final long MULTIPLIER = 0x5DEECE66DL;
    private static final long INCREMENT = 0xB;

    private final int[] heap;
    private int count;

    Smallest(int k) {
        heap = new int[k];
    }

    /** The simple loop, in which each step waits for the one before. */
    void scan(long seed, long first, long length) {
        long state = advance(seed ^ MULTIPLIER, first);
        long limit = limit();
        for (long i = 0; i < length; i++) {
            state = state * MULTIPLIER + INCREMENT;
            if (value(state) < limit) {
                limit = offer(value(state));
            }
        }
    }

    /** Four generators that leap over each other, so that their multiplications overlap. */
    void scanInLanes(long seed, long first, long length) {
        long increment = advance(0, 4);
        long multiplier = advance(1, 4) - increment;
        long a = advance(seed ^ MULTIPLIER, first + 1);
        long b = advance(a, 1);
        long c = advance(a, 2);
        long d = advance(a, 3);
        long limit = limit();
        for (long left = length / 4; left > 0; left--) {
            if (value(a) < limit || value(b) < limit || value(c) < limit || value(d) < limit) {
                offer(value(a));
                offer(value(b));
                offer(value(c));
                limit = offer(value(d));
            }
            a = a * multiplier + increment;
            b = b * multiplier + increment;
            c = c * multiplier + increment;
            d = d * multiplier + increment;
        }
        scan(seed, first + length - length % 4, length % 4);
    }

    void merge(Smallest other) {
        for (int i = 0; i < other.count; i++) {
            offer(other.heap[i]);
        }
    }

    String ascending() {
        return Arrays.stream(heap, 0, count).sorted().mapToObj(Integer::toString)
                .collect(Collectors.joining(" "));
    }

    private static long advance(long state, long steps) {
        long multiplier = MULTIPLIER;
        long increment = INCREMENT;
        for (; steps > 0; steps >>= 1) {
            if ((steps & 1) != 0) {
                state = state * multiplier + increment;
            }
            increment *= multiplier + 1;
            multiplier *= multiplier;
        }
        return state;
    }

    private static int value(long state) {
        return (int) (state >>> 17) & Integer.MAX_VALUE;
    }

    /** Only a value below this can enter. */
    private long limit() {
        return count < heap.length ? Long.MAX_VALUE : heap[0];
    }

    /** Gives the new limit. */
    private long offer(int value) {
        if (count < heap.length) {
            append(value);
        } else if (value < heap[0]) {
            replaceLargest(value);
        }
        return limit();
    }

    private void append(int value) {
        int at = count++;
        for (; at > 0 && heap[(at - 1) / 2] < value; at = (at - 1) / 2) {
            heap[at] = heap[(at - 1) / 2];
        }
        heap[at] = value;
    }

    private void replaceLargest(int value) {
        int at = 0;
        for (int child = 1; child < count; at = child, child = 2 * at + 1) {
            if (child + 1 < count && heap[child + 1] > heap[child]) {
                child++;
            }
            if (heap[child] <= value) {
                break;
            }
            heap[at] = heap[child];
        }
        heap[at] = value;
    }
}
