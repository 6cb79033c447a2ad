import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** What the waiting workloads measure alike, in the way of support/timings.c. */
final class Timings {
    private static final int MAX_SAMPLES = 4096;

    private Timings() {}

    /** Only the multiples of 2^shift among 1..size are timed. */
    static int sampleShift(long size) {
        int shift = 0;
        while (size >> shift > MAX_SAMPLES) {
            shift++;
        }
        return shift;
    }

    static boolean isSampled(long item, int shift) {
        return (item & ((1L << shift) - 1)) == 0;
    }

    /** Sorts {@code nanos}, and gives their median and 99th percentile by nearest rank. */
    static Map<String, Double> percentiles(String name, long[] nanos) {
        Arrays.sort(nanos);
        Map<String, Double> metrics = new HashMap<>();
        for (long percent : new long[] {50, 99}) {
            int rank = (int) ((nanos.length * percent + 99) / 100);
            metrics.put(name + "_p" + percent + "_seconds", nanos[rank - 1] / 1e9);
        }
        return metrics;
    }

    /** Unlike Java 17's Thread.sleep, this does not round to milliseconds. */
    static void sleep(long nanos) {
        long due = System.nanoTime() + nanos;
        for (long left = nanos; left > 0; left = due - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
    }
}
