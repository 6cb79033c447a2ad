/** Computing that takes a given time: a fixed number of steps, as in support/burn.c. */
final class Burn {
    private static final int TRIAL_STEPS = 20_000;
    private static final int TRIALS = 2000; // the later ones run compiled

    private static volatile long sink;

    private Burn() {}

    static long stepsFor(long nanos) {
        long fastest = Long.MAX_VALUE;
        for (int i = 0; nanos > 0 && i < TRIALS; i++) {
            long began = System.nanoTime();
            run(TRIAL_STEPS);
            fastest = Math.min(fastest, Math.max(System.nanoTime() - began, 1));
        }
        return (long) ((double) nanos * TRIAL_STEPS / fastest);
    }

    static void run(long steps) {
        long x = steps | 1;
        for (long i = 0; i < steps; i++) {
            x = (x ^ x >>> 31) * 0x9E3779B97F4A7C15L;
        }
        if (x == 0) { // never, but the JIT cannot know
            sink = x;
        }
    }
}
