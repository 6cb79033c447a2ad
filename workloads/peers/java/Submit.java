import java.util.Map;

final class Submit extends OnForkJoinPool {
    private final long size;
    private final long gap;
    private final int shift;
    private final long[] latency;
    private long trips;

    Submit(Cell cell) {
        super(cell);
        size = cell.size(Long.MAX_VALUE, 1000);
        gap = cell.nanos("gap");
        shift = Timings.sampleShift(size);
        latency = new long[(int) (size >> shift)];
    }

    /** From outside the pool. */
    @Override
    public void host(Runnable timing) {
        timing.run();
    }

    @Override
    public void run() {
        trips = 0;
        for (long trip = 1; trip <= size; trip++) {
            if (gap > 0) {
                Timings.sleep(gap);
            }
            boolean isSampled = Timings.isSampled(trip, shift);
            long began = isSampled ? System.nanoTime() : 0;
            // Not invoke, with which the caller may run the job itself.
            trips += pool().submit(() -> 1).join();
            if (isSampled) {
                latency[(int) (trip >> shift) - 1] = System.nanoTime() - began;
            }
        }
    }

    @Override
    public String answer() {
        return Long.toString(trips);
    }

    @Override
    public Map<String, Double> metrics(double seconds) {
        return Timings.percentiles("latency", latency);
    }
}
