/** A board is three masks of the next row: free columns, and squares that diagonals attack. */
final class NQueens extends CountingWorkload {
    private static final int MAX_SIZE = 27;

    private final int size;
    private final int threshold;

    NQueens(Cell cell) {
        super(cell);
        size = (int) cell.size(MAX_SIZE, 10);
        threshold = (int) Math.min(cell.threshold(), MAX_SIZE);
    }

    @Override
    Counting root() {
        return new Task((1 << size) - 1, 0, 0, threshold);
    }

    private static long plain(int columns, int left, int right) {
        if (columns == 0) {
            return 1;
        }
        long sum = 0;
        for (int open = columns & ~(left | right); open != 0; open &= open - 1) {
            int queen = open & -open;
            sum += plain(columns ^ queen, (left | queen) << 1, (right | queen) >>> 1);
        }
        return sum;
    }

    @SuppressWarnings("serial")
    private static final class Task extends Counting {
        private final int columns;
        private final int left;
        private final int right;
        private final int threshold;

        Task(int columns, int left, int right, int threshold) {
            this.columns = columns;
            this.left = left;
            this.right = right;
            this.threshold = threshold;
        }

        @Override
        long count() {
            if (Integer.bitCount(columns) <= threshold) {
                return plain(columns, left, right);
            }
            Counting forks = null;
            for (int open = columns & ~(left | right); open != 0; ) {
                int queen = open & -open;
                open ^= queen;
                Task child = new Task(
                        columns ^ queen, (left | queen) << 1, (right | queen) >>> 1, threshold);
                if (open == 0) {
                    return child.count() + joinAll(forks);
                }
                forks = child.forkAfter(forks);
            }
            return 0;
        }
    }
}
