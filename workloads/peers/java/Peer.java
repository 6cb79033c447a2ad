import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Function;

/** The {@code java} peer. peers.h describes its command line. */
final class Peer {
    private static final Map<String, Function<Cell, Workload>> WORKLOADS = Map.ofEntries(
            Map.entry("fib", Fib::new),
            Map.entry("nqueens", NQueens::new),
            Map.entry("skynet", Skynet::new),
            Map.entry("range-sum", RangeSum::new),
            Map.entry("topk", TopK::new),
            Map.entry("submit", Submit::new),
            Map.entry("parked", Parked::new),
            Map.entry("sleepers", Sleepers::new),
            Map.entry("yield", Yield::new),
            Map.entry("pingpong", PingPong::new),
            Map.entry("spawn", Spawn::new),
            Map.entry("queue-basic", cell -> new Flow(cell, 1, 1)),
            Map.entry("queue-fast", cell -> new Flow(cell, 1, cell.count("consumers"))),
            Map.entry("queue-ordered", cell -> new Flow(cell, cell.count("producers"), 1)));

    private Peer() {}

    public static void main(String[] arguments) throws ExecutionException, InterruptedException {
        // A dead thread would otherwise leave those that wait for it hanging.
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> exit(error));
        System.out.println(respond(List.of(arguments)));
    }

    private static void exit(Throwable error) {
        Throwable cause = error instanceof ExecutionException ? error.getCause() : error;
        System.err.println("java: " + (cause instanceof Refusal ? cause.getMessage() : cause));
        Runtime.getRuntime().halt(cause instanceof Refusal refusal ? refusal.exitCode : 1);
    }

    private static String respond(List<String> words)
            throws ExecutionException, InterruptedException {
        if (words.equals(List.of("--version"))) {
            return System.getProperty("java.vm.name") + " " + System.getProperty("java.version");
        }
        if (words.isEmpty()) {
            throw Refusal.usage("usage: java WORKLOAD threads=N size=N NAME=VALUE...");
        }
        Function<Cell, Workload> make = WORKLOADS.get(words.get(0));
        if (make == null) {
            throw Refusal.unsupported("there is no workload " + words.get(0));
        }
        Cell cell = Cell.parse(words.subList(1, words.size()));
        long warmup = cell.has("warmup") ? cell.integer("warmup", 0, Long.MAX_VALUE) : -1;
        Workload workload = make.apply(cell);
        cell.refuseUnread();
        Workload rehearsal = make.apply(cell.rehearsal());
        FutureTask<String> timing = new FutureTask<>(() -> {
            Measurement.warmJit(rehearsal);
            return Measurement.take(workload, warmup).resultLine(workload);
        });
        workload.host(timing);
        return timing.get();
    }
}
