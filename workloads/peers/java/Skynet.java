final class Skynet extends CountingWorkload {
    private static final int WAYS = 10;

    private final long size;
    private final long threshold;

    Skynet(Cell cell) {
        super(cell);
        size = cell.size(4_000_000_000L, 100_000);
        threshold = cell.threshold();
    }

    @Override
    Counting root() {
        return new Task(0, size, threshold);
    }

    @SuppressWarnings("serial")
    private static final class Task extends Counting {
        private final long first;
        private final long items;
        private final long threshold;

        Task(long first, long items, long threshold) {
            this.first = first;
            this.items = items;
            this.threshold = threshold;
        }

        @Override
        long count() {
            if (items <= threshold) {
                return items == 1 ? first : RangeSum.addOneByOne(first, items);
            }
            Counting forks = null;
            long next = first;
            for (int i = 0; ; i++) {
                long part = items / WAYS + (i < items % WAYS ? 1 : 0);
                Task child = new Task(next, part, threshold);
                next += part;
                if (next == first + items) {
                    return child.count() + joinAll(forks);
                }
                forks = child.forkAfter(forks);
            }
        }
    }
}
