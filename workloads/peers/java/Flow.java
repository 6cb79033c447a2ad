import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;

/** Passes items 1..size through one queue. For each item it does what support/flow.c does. */
final class Flow extends OnVirtualThreads {
    private static final int END = 0; // the queue cannot be closed, so each consumer gets this
    private static final int APART = 16; // words, so that no two consumers share a cache line

    private final int producers;
    private final int block; // each producer puts this many consecutive items
    private final int shift;
    private final long gap;
    private final long workSteps;
    private final BlockingQueue<Integer> queue;
    /** A row for each consumer: a bit for each item, then its last item from each producer. */
    private final long[][] receipts;
    private final int bitWords;
    private final long[] sent;
    private final long[] arrived;
    private final AtomicInteger producing = new AtomicInteger();
    private final LongAccumulator backlogMax = new LongAccumulator(Math::max, 0);
    private final LongAdder received = new LongAdder();

    Flow(Cell cell, int producers, int consumers) {
        super(cell, cell.size(Integer.MAX_VALUE, cell.nanos("gap") > 0 ? 1000 : 20_000));
        this.producers = producers;
        block = (int) ((size + producers - 1) / producers);
        shift = Timings.sampleShift(size);
        gap = cell.nanos("gap");
        workSteps = Burn.stepsFor(cell.nanos("work"));
        queue = new ArrayBlockingQueue<>(cell.count("capacity"));
        bitWords = (int) (size / Long.SIZE + 1);
        receipts = new long[consumers][bitWords + producers + APART];
        sent = new long[(int) (size >> shift)];
        arrived = sent.clone();
    }

    @Override
    public void reset() {
        for (long[] row : receipts) {
            Arrays.fill(row, 0);
        }
        producing.set(producers);
        backlogMax.reset();
        received.reset();
    }

    @Override
    long count() throws InterruptedException {
        return runTogether(producers + receipts.length,
                index -> index < producers ? produce(index) : consume(receipts[index - producers]));
    }

    @Override
    public Map<String, Double> metrics(double seconds) {
        checkExactlyOnce();
        long[] latency = new long[sent.length];
        Arrays.setAll(latency, i -> arrived[i] - sent[i]);
        Map<String, Double> metrics = Timings.percentiles("latency", latency);
        metrics.put("items_per_second", size / seconds);
        metrics.put("backlog_max", backlogMax.doubleValue());
        return metrics;
    }

    private long produce(long producer) throws InterruptedException {
        long last = Math.min((producer + 1) * block, size);
        for (long item = producer * block + 1; item <= last; item++) {
            if (Timings.isSampled(item, shift)) {
                sent[(int) (item >> shift) - 1] = System.nanoTime();
                queue.put((int) item);
                backlogMax.accumulate(queue.size());
            } else {
                queue.put((int) item);
            }
            if (gap > 0 && item < last) {
                Timings.sleep(gap);
            }
        }
        if (producing.decrementAndGet() == 0) {
            for (int i = 0; i < receipts.length; i++) {
                queue.put(END);
            }
        }
        return 0;
    }

    private long consume(long[] row) throws InterruptedException {
        long count = 0;
        long sum = 0;
        for (int item; (item = queue.take()) != END; count++) {
            if (Timings.isSampled(item, shift)) {
                arrived[(item >> shift) - 1] = System.nanoTime();
            }
            sum += item;
            row[item / Long.SIZE] |= 1L << item;
            int latest = bitWords + (item - 1) / block;
            if (item <= row[latest]) {
                throw Refusal.wrong("item " + item + " came after item " + row[latest]);
            }
            row[latest] = item;
            if (workSteps > 0) {
                Burn.run(workSteps);
            }
        }
        received.add(count);
        return sum;
    }

    /** If size items came and they were size different ones, each came exactly once. */
    private void checkExactlyOnce() {
        long different = 0;
        for (int word = 0; word < bitWords; word++) {
            long bits = 0;
            for (long[] row : receipts) {
                bits |= row[word];
            }
            different += Long.bitCount(bits);
        }
        if (different != size || received.sum() != size) {
            throw Refusal.wrong("items lost: " + (size - different) + "; items repeated: "
                    + (received.sum() - different));
        }
    }
}
