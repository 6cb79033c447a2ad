import java.util.concurrent.RecursiveAction;

/** A task whose result is a count, kept in a field because a RecursiveTask would box it. */
@SuppressWarnings("serial")
abstract class Counting extends RecursiveAction {
    private Counting olderSibling;
    private long result;

    abstract long count();

    @Override
    protected final void compute() {
        result = count();
    }

    /** Forks this task, and makes it the head of the list that {@code youngest} began. */
    final Counting forkAfter(Counting youngest) {
        olderSibling = youngest;
        fork();
        return this;
    }

    /** Joins a list of forks, youngest first: the order in which they leave the deque. */
    static long joinAll(Counting youngest) {
        long sum = 0;
        for (Counting task = youngest; task != null; task = task.olderSibling) {
            sum += task.joinCount();
        }
        return sum;
    }

    /** A task that nobody stole is called, which saves the atomic update of its status. */
    final long joinCount() {
        if (tryUnfork()) {
            return count();
        }
        join();
        return result;
    }
}
