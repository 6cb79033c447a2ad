import java.math.BigInteger;
import java.util.concurrent.RecursiveAction;

final class RangeSum extends OnForkJoinPool {
    private static final long MAX_SIZE = 100_000_000_000_000L;
    /** This many numbers up to MAX_SIZE add up within a long. */
    private static final int STRETCH = 1 << 16;

    private final long size;
    private final long threshold;
    private final boolean isVector;
    private Task root;

    RangeSum(Cell cell) {
        super(cell);
        size = cell.size(MAX_SIZE, 5_000_000);
        threshold = cell.threshold();
        isVector = cell.choice("leaf", "vector", "scalar").equals("vector");
    }

    @Override
    public void run() {
        root = new Task(1, size);
        root.compute();
    }

    @Override
    public String answer() {
        return BigInteger.valueOf(root.high).shiftLeft(Long.SIZE)
                .add(new BigInteger(Long.toUnsignedString(root.low))).toString();
    }

    static long addOneByOne(long first, long count) {
        long total = 0;
        for (long number = first; number < first + count; number++) {
            total += number;
        }
        return total;
    }

    /** Four totals, so that the additions overlap: the JIT makes no vector code of this sum. */
    private static long addInLanes(long first, int count) {
        long a = 0;
        long b = 0;
        long c = 0;
        long d = 0;
        long number = first;
        for (int left = count / 4; left > 0; left--, number += 4) {
            a += number;
            b += number + 1;
            c += number + 2;
            d += number + 3;
        }
        return a + b + c + d + addOneByOne(number, count % 4);
    }

    @SuppressWarnings("serial")
    private final class Task extends RecursiveAction {
        private final long first;
        private final long count;
        private long high;
        private long low;

        Task(long first, long count) {
            this.first = first;
            this.count = count;
        }

        @Override
        protected void compute() {
            if (count <= threshold) {
                for (long done = 0; done < count; done += STRETCH) {
                    int part = (int) Math.min(count - done, STRETCH);
                    long from = first + done;
                    add(0, isVector ? addInLanes(from, part) : addOneByOne(from, part));
                }
                return;
            }
            Task lower = new Task(first, count / 2);
            Task upper = new Task(first + lower.count, count - lower.count);
            lower.fork();
            upper.compute();
            lower.join();
            add(lower.high, lower.low);
            add(upper.high, upper.low);
        }

        private void add(long moreHigh, long moreLow) {
            low += moreLow;
            high += moreHigh + (Long.compareUnsigned(low, moreLow) < 0 ? 1 : 0);
        }
    }
}
