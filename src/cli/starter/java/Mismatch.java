package fleetcheck;

/** Says, in words for the learner, that the submission lacks a class or a member that the assignment asks for. */
final class Mismatch extends Error {
    private static final long serialVersionUID = 1;

    Mismatch(String message) {
        super(message);
    }
}
