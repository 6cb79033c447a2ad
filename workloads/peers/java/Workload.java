import java.util.Map;

/** One cell's work. A constructor reads the settings; only {@link #run} is timed. */
interface Workload {
    /** Calls {@code timing} where the work runs, so that getting there is not counted. */
    default void host(Runnable timing) {
        timing.run();
    }

    /** Restores what a repetition used up. */
    default void reset() {}

    void run() throws InterruptedException;

    /** The last repetition's answer, after checking its invariants. */
    String answer();

    default Map<String, Double> metrics(double seconds) {
        return Map.of();
    }

    /** If so, one repetition is timed, and none warms up at full size unless the user asks. */
    default boolean onlyWaits() {
        return false;
    }
}
