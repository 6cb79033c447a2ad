import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinTask;

final class TopK extends OnForkJoinPool {
    private final long size;
    private final long threshold;
    private final long seed;
    private final int k;
    private final int threads;
    private final boolean usesLatch;
    private final boolean usesLanes;
    private Smallest best;

    TopK(Cell cell) {
        super(cell);
        size = cell.size(1_000_000_000_000L, 4_000_000);
        threshold = cell.threshold();
        seed = cell.seed();
        k = cell.count("k");
        threads = cell.threads();
        usesLatch = cell.choice("style", "split", "latch").equals("latch");
        usesLanes = cell.choice("leaf", "vector", "scalar").equals("vector");
    }

    @Override
    public void run() throws InterruptedException {
        best = new Smallest(k);
        if (usesLatch) {
            scanShares();
        } else {
            split(best, 0, size);
        }
    }

    @Override
    public String answer() {
        return best.ascending();
    }

    private void scan(Smallest heap, long first, long count) {
        if (usesLanes) {
            heap.scanInLanes(seed, first, count);
        } else {
            heap.scan(seed, first, count);
        }
    }

    private Smallest split(Smallest heap, long first, long count) {
        if (count <= threshold) {
            scan(heap, first, count);
            return heap;
        }
        long half = count / 2;
        var lower = ForkJoinTask.adapt(() -> split(new Smallest(k), first, half)).fork();
        split(heap, first + half, count - half);
        heap.merge(lower.join());
        return heap;
    }

    private void scanShares() throws InterruptedException {
        CountDownLatch done = new CountDownLatch(threads);
        List<ForkJoinTask<Smallest>> shares = new ArrayList<>();
        for (int i = 0; i < threads; i++) {
            long first = size * i / threads;
            long end = size * (i + 1) / threads;
            shares.add(ForkJoinTask.adapt(() -> {
                Smallest heap = new Smallest(k);
                scan(heap, first, end - first);
                done.countDown();
                return heap;
            }));
        }
        ForkJoinTask.invokeAll(shares);
        done.await();
        shares.forEach(share -> best.merge(share.join()));
    }
}
