final class Fib extends CountingWorkload {
    private static final int MAX_SIZE = 92;

    private final int size;
    private final int threshold;

    Fib(Cell cell) {
        super(cell);
        size = (int) cell.size(MAX_SIZE, 25);
        threshold = (int) Math.min(cell.threshold(), MAX_SIZE);
    }

    @Override
    Counting root() {
        return new Task(size, threshold);
    }

    private static long plain(int n) {
        return n < 2 ? n : plain(n - 1) + plain(n - 2);
    }

    private static long forking(int n, int threshold) {
        if (n <= threshold) {
            return plain(n);
        }
        Task left = new Task(n - 1, threshold);
        left.fork();
        long right = forking(n - 2, threshold);
        return left.joinCount() + right;
    }

    @SuppressWarnings("serial")
    private static final class Task extends Counting {
        private final int n;
        private final int threshold;

        Task(int n, int threshold) {
            this.n = n;
            this.threshold = threshold;
        }

        @Override
        long count() {
            return forking(n, threshold);
        }
    }
}
