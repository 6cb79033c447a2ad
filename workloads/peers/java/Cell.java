import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The settings on the command line. One that nobody reads is an error. */
final class Cell {
    private static final long REHEARSAL_WAIT_NANOS = 20_000;

    private final Map<String, String> values;
    private final Set<String> unread;
    private final boolean isRehearsal;

    private Cell(Map<String, String> values, boolean isRehearsal) {
        this.values = values;
        this.unread = new HashSet<>(values.keySet());
        this.isRehearsal = isRehearsal;
    }

    static Cell parse(List<String> words) {
        Map<String, String> values = new HashMap<>();
        for (String word : words) {
            String[] pair = word.split("=", 2);
            if (pair.length != 2 || values.put(pair[0], pair[1]) != null) {
                throw Refusal.usage(word + " is not NAME=VALUE, or repeats a name");
            }
        }
        values.remove("threshold", "0");
        return new Cell(values, false);
    }

    /** The same cell, small and with short waits: it takes the same paths, for the JIT. */
    Cell rehearsal() {
        return new Cell(values, true);
    }

    boolean has(String name) {
        return values.containsKey(name);
    }

    String choice(String name, String... choices) {
        String text = text(name);
        if (!List.of(choices).contains(text)) {
            throw Refusal.usage(name + " must be one of " + String.join(", ", choices));
        }
        return text;
    }

    long integer(String name, long min, long max) {
        long value;
        try {
            value = Long.parseLong(text(name));
        } catch (NumberFormatException e) {
            throw Refusal.usage(name + " must be a whole number");
        }
        if (value < min) {
            throw Refusal.usage(name + " must be at least " + min);
        }
        if (value > max) {
            throw Refusal.unsupported(name + " can be at most " + max);
        }
        return value;
    }

    int count(String name) {
        return (int) integer(name, 1, Integer.MAX_VALUE / 2);
    }

    int threads() {
        return (int) integer("threads", 1, Short.MAX_VALUE); // ForkJoinPool's limit
    }

    long size(long max, long inRehearsal) {
        long size = integer("size", 1, max);
        return isRehearsal ? Math.min(size, inRehearsal) : size;
    }

    long threshold() {
        return integer("threshold", 1, Long.MAX_VALUE);
    }

    long seed() {
        return integer("seed", Long.MIN_VALUE, Long.MAX_VALUE);
    }

    long nanos(String name) {
        long nanos = integer(name, 0, Long.MAX_VALUE / 2);
        return isRehearsal ? Math.min(nanos, REHEARSAL_WAIT_NANOS) : nanos;
    }

    void refuseUnread() {
        if (!unread.isEmpty()) {
            throw Refusal.usage("this workload has no setting " + String.join(", ", unread));
        }
    }

    private String text(String name) {
        if (!has(name)) {
            throw Refusal.usage(name + " is missing");
        }
        unread.remove(name);
        return values.get(name);
    }
}
