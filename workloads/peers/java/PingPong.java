import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

final class PingPong extends OnVirtualThreads {
    private final BlockingQueue<Long> out = new ArrayBlockingQueue<>(1);
    private final BlockingQueue<Long> back = new ArrayBlockingQueue<>(1);

    PingPong(Cell cell) {
        super(cell, cell.size(Long.MAX_VALUE, 5000));
    }

    @Override
    long count() throws InterruptedException {
        return runTogether(2, index -> index == 0 ? serve() : hitBack());
    }

    /** Counts the balls that came back as they were sent. */
    private long serve() throws InterruptedException {
        long returned = 0;
        for (long ball = 0; ball < size; ball++) {
            out.put(ball);
            returned += back.take() == ball ? 1 : 0;
        }
        return returned;
    }

    private long hitBack() throws InterruptedException {
        for (long ball = 0; ball < size; ball++) {
            back.put(out.take());
        }
        return 0;
    }
}
