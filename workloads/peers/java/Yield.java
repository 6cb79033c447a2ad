final class Yield extends OnVirtualThreads {
    private static final int ACTIVITIES_PER_WORKER = 100;

    private final int activities;

    Yield(Cell cell) {
        super(cell, cell.size(Long.MAX_VALUE, 20_000));
        activities = ACTIVITIES_PER_WORKER * cell.threads();
    }

    @Override
    long count() throws InterruptedException {
        return runTogether(activities, index -> {
            long share = size / activities + (index < size % activities ? 1 : 0);
            long done = 0;
            for (; done < share; done++) {
                Thread.yield();
            }
            return done;
        });
    }
}
