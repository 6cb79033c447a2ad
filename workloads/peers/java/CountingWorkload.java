/** A workload whose answer is the count of one root task. */
abstract class CountingWorkload extends OnForkJoinPool {
    private long result;

    CountingWorkload(Cell cell) {
        super(cell);
    }

    abstract Counting root();

    @Override
    public final void run() {
        result = root().count();
    }

    @Override
    public final String answer() {
        return Long.toString(result);
    }
}
