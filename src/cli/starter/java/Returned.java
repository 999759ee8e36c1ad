package fleetcheck;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Remembers the last value that the learner's code gave, to explain why an adapter's cast of it failed. */
final class Returned {
    /** A void method gives this instead of null, so that using its result is told from the adapter's own null. */
    static final Object NOTHING = new Returned();
    private static final Pattern FAILED_CAST = Pattern.compile("class (\\S+) cannot be cast to class (\\S+)");
    private static String source;
    private static Object value;

    private Returned() { }

    static void forget() {
        source = null;
    }

    /** The source reads like "your method Board.guess(int, int) returned". */
    static Object remember(String newSource, Object newValue) {
        source = newSource;
        value = newValue;
        return newValue;
    }

    /** Returns words for the learner if the last value explains this exception in the adapter, or else null. */
    static String explain(Throwable error) {
        if (source == null) {
            return null;
        }
        if (error instanceof NullPointerException && value == null) {
            return source + " null, but the assignment asks for a value";
        }
        Matcher cast = FAILED_CAST.matcher(String.valueOf(error.getMessage()));
        if (value == null || !cast.lookingAt() || !cast.group(1).equals(value.getClass().getName())) {
            return null;
        }
        String given = value == NOTHING ? "nothing" : "the type " + Members.unboxed(value.getClass()).getSimpleName();
        return source + " " + given + ", but the assignment asks for " + nameOf(cast.group(2));
    }

    private static String nameOf(String className) {
        try {
            return Members.unboxed(Class.forName(className)).getSimpleName();
        } catch (ClassNotFoundException error) {
            return className;
        }
    }
}
