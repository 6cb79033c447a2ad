/** Ends the program with a message and one of the exit codes of peers.h. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int exitCode;

    private Refusal(int exitCode, String message) {
        super(message);
        this.exitCode = exitCode;
    }

    static Refusal usage(String message) {
        return new Refusal(2, message);
    }

    static Refusal unsupported(String message) {
        return new Refusal(3, message);
    }

    static Refusal wrong(String message) {
        return new Refusal(4, message);
    }
}
