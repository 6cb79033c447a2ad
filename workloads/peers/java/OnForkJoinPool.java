import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;

/** A workload that runs on a ForkJoinPool of exactly the cell's threads. */
abstract class OnForkJoinPool implements Workload {
    private static ForkJoinPool pool; // one, so that the rehearsal starts its workers

    OnForkJoinPool(Cell cell) {
        int threads = cell.threads();
        if (pool == null) {
            // Without a maximum, the pool adds threads while its workers wait in joins.
            pool = new ForkJoinPool(threads, ForkJoinPool.defaultForkJoinWorkerThreadFactory, null,
                    false, threads, threads, 1, saturated -> true, 1, TimeUnit.DAYS);
        }
    }

    static ForkJoinPool pool() {
        return pool;
    }

    @Override
    public void host(Runnable timing) {
        pool.execute(timing);
    }
}
