import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;

final class Parked extends OnVirtualThreads {
    private final long sleep;
    private long bytesBefore;
    private long bytesAtPeak;

    Parked(Cell cell) {
        super(cell, cell.size(100_000_000, 1000));
        sleep = cell.nanos("sleep");
        cell.choice("stack", "own", "compact"); // a virtual thread's stands against both kinds
    }

    @Override
    public boolean onlyWaits() {
        return true;
    }

    /** Heap that the rehearsal touched would hold threads without showing as growth. */
    @Override
    public void reset() {
        if (bytesBefore == 0) {
            System.gc();
            bytesBefore = heldBytes();
        }
    }

    @Override
    long count() throws InterruptedException {
        AtomicLong arrived = new AtomicLong();
        CountDownLatch allHere = new CountDownLatch(1);
        return runAll((int) size, index -> {
            Timings.sleep(sleep);
            if (arrived.incrementAndGet() == size) {
                bytesAtPeak = heldBytes();
                allHere.countDown();
            }
            allHere.await();
            return arrived.get() == size ? 1 : 0;
        });
    }

    @Override
    public Map<String, Double> metrics(double seconds) {
        return Map.of("beyond_sleep_seconds", seconds - sleep / 1e9,
                "bytes_each", (double) (bytesAtPeak - bytesBefore) / size);
    }

    /** Resident memory and page tables. */
    private static long heldBytes() {
        try {
            List<String> lines = Files.readAllLines(Path.of("/proc/self/status"));
            return lines.stream()
                    .filter(line -> line.startsWith("VmRSS:") || line.startsWith("VmPTE:"))
                    .mapToLong(line -> 1024 * Long.parseLong(line.split("\\s+")[1])).sum();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
