import java.util.Map;

final class Sleepers extends OnVirtualThreads {
    private final long sleep;
    private final long[] lateness;

    Sleepers(Cell cell) {
        super(cell, cell.size(100_000_000, 1000));
        sleep = cell.nanos("sleep");
        lateness = new long[(int) size];
    }

    @Override
    public boolean onlyWaits() {
        return true;
    }

    @Override
    long count() throws InterruptedException {
        return runAll((int) size, index -> {
            long due = System.nanoTime() + sleep;
            Timings.sleep(sleep);
            lateness[index] = System.nanoTime() - due;
            return index;
        });
    }

    @Override
    public Map<String, Double> metrics(double seconds) {
        return Timings.percentiles("lateness", lateness);
    }
}
