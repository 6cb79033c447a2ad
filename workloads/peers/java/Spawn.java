final class Spawn extends OnVirtualThreads {
    private static final int WAVE = 1000;

    Spawn(Cell cell) {
        super(cell, cell.size(Long.MAX_VALUE, 10_000));
    }

    @Override
    long count() throws InterruptedException {
        long joined = 0;
        for (long left = size; left > 0; left -= WAVE) {
            joined += runAll((int) Math.min(left, WAVE), index -> 1);
        }
        return joined;
    }
}
