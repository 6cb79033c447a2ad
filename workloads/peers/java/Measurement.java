import com.sun.management.OperatingSystemMXBean;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.TreeMap;

/** The time of one repetition: the mean of a batch, and that of its last. */
record Measurement(double seconds, double cpuSeconds, double lastSeconds) {
    /** Long enough to hold the work's share of collections, and many 10 ms ticks of CPU time. */
    private static final long BATCH_NANOS = 200_000_000;
    /** Work this long gains nothing from a warm-up. */
    private static final double LONG_SECONDS = 0.5;
    private static final long JIT_QUIET_NANOS = 200_000_000;
    private static final long JIT_LIMIT_NANOS = 3_000_000_000L;

    private static final OperatingSystemMXBean PROCESS =
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

    /** Repeats {@code rehearsal} until the JIT has had nothing to compile for a while. */
    static void warmJit(Workload rehearsal) throws InterruptedException {
        CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
        long deadline = System.nanoTime() + JIT_LIMIT_NANOS;
        long compiling;
        do {
            compiling = jit.getTotalCompilationTime();
            repeat(rehearsal, JIT_QUIET_NANOS);
        } while (jit.getTotalCompilationTime() > compiling + 1 && System.nanoTime() < deadline);
    }

    /** A negative {@code warmup} leaves the choice to us. */
    static Measurement take(Workload workload, long warmup) throws InterruptedException {
        for (long i = 0; i < warmup; i++) {
            repeat(workload, 0);
        }
        if (workload.onlyWaits()) {
            return repeat(workload, 0);
        }
        Measurement first = repeat(workload, BATCH_NANOS);
        return warmup >= 0 || first.seconds >= LONG_SECONDS ? first : repeat(workload, BATCH_NANOS);
    }

    String resultLine(Workload workload) {
        StringBuilder line = new StringBuilder("heist: seconds=" + seconds);
        line.append(" cpu_seconds=").append(cpuSeconds);
        new TreeMap<>(workload.metrics(lastSeconds))
                .forEach((name, value) -> line.append(' ').append(name).append('=').append(value));
        return line.append(" answer=").append(workload.answer()).toString();
    }

    /** Runs {@code workload} once, and then on until {@code nanos} have passed. */
    private static Measurement repeat(Workload workload, long nanos) throws InterruptedException {
        long cpuStart = PROCESS.getProcessCpuTime();
        long deadline = System.nanoTime() + nanos;
        long total = 0;
        long count = 0;
        long start;
        long end;
        do {
            workload.reset();
            start = System.nanoTime();
            workload.run();
            end = System.nanoTime();
            total += end - start;
            count++;
        } while (end < deadline);
        long cpu = PROCESS.getProcessCpuTime() - cpuStart;
        return new Measurement(total / 1e9 / count, cpu / 1e9 / count, (end - start) / 1e9);
    }
}
