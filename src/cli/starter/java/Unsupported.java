package fleetcheck;

/**
 * Throw it where the game has no such action, or no way to take this input. It is an Error so that an adapter's
 * `catch (Exception e)` lets it through.
 */
public final class Unsupported extends Error {
    private static final long serialVersionUID = 1;

    public Unsupported() {
        super("the game cannot take this");
    }
}
