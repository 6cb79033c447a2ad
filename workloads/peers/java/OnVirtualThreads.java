import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;

/** A workload whose activities are virtual threads, on as many carriers as the cell has threads. */
abstract class OnVirtualThreads implements Workload {
    private static final int FIRST_RELEASE = 21;

    final long size;
    private final ThreadFactory factory;
    private long result;

    /** The work of one of several numbered threads. Nothing here interrupts one. */
    interface Part {
        long play(int index) throws InterruptedException;
    }

    OnVirtualThreads(Cell cell, long size) {
        this.size = size;
        if (Runtime.version().feature() < FIRST_RELEASE) {
            throw Refusal.unsupported("virtual threads need Java 21 or later: put one on PATH and"
                    + " run `scripts/peers.sh java` again");
        }
        String carriers = Integer.toString(cell.threads());
        System.setProperty("jdk.virtualThreadScheduler.parallelism", carriers);
        System.setProperty("jdk.virtualThreadScheduler.maxPoolSize", carriers);
        try {
            // By name, so that the rest of the peer also builds on Java 17.
            Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
            factory = (ThreadFactory) Class.forName("java.lang.Thread$Builder")
                    .getMethod("factory").invoke(builder);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Does the work, and gives the answer. */
    abstract long count() throws InterruptedException;

    /** On a virtual thread, where starting and joining others is cheapest. */
    @Override
    public final void host(Runnable timing) {
        factory.newThread(timing).start();
    }

    @Override
    public final void run() throws InterruptedException {
        result = count();
    }

    @Override
    public final String answer() {
        return Long.toString(result);
    }

    @Override
    public Map<String, Double> metrics(double seconds) {
        return Map.of("seconds_each", seconds / size);
    }

    /** Runs {@code count} threads, and adds up what they give. */
    final long runAll(int count, Part part) throws InterruptedException {
        long[] results = new long[count];
        CountDownLatch ended = new CountDownLatch(count);
        for (int i = 0; i < count; i++) {
            int index = i;
            factory.newThread(() -> {
                try {
                    results[index] = part.play(index);
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
                ended.countDown();
            }).start();
        }
        ended.await();
        return Arrays.stream(results).sum();
    }

    /** As {@link #runAll}, but they are held until all are there. */
    final long runTogether(int count, Part part) throws InterruptedException {
        CountDownLatch gate = new CountDownLatch(count);
        return runAll(count, index -> {
            gate.countDown();
            gate.await();
            return part.play(index);
        });
    }
}
