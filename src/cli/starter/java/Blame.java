package fleetcheck;

import java.io.File;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Tells a crash from a deliberate throw, and the adapter's fault from the learner's. */
final class Blame {
    /** The JVM throws these in the learner's own frame. Any other type that starts there came from `new`. */
    private static final List<Class<?>> RUNTIME_TYPES = List.of(
            NullPointerException.class, ArrayIndexOutOfBoundsException.class, ArithmeticException.class,
            ClassCastException.class, NegativeArraySizeException.class, ArrayStoreException.class,
            IllegalMonitorStateException.class, VirtualMachineError.class, LinkageError.class);
    /** These settle a line that could do either, such as `if (grid[row] == null) throw new ...`. */
    private static final Pattern RUNTIME_MESSAGE = Pattern.compile(
            "Index -?\\d+ out of bounds for length \\d+|/ by zero|Cannot .* because .* is null"
            + "|class \\S+ cannot be cast to class .*");
    private static final Pattern FOLDERS =
            Pattern.compile("(?<![^\\s'\"(=])(?:[A-Za-z]:)?[/\\\\]+(?:[^\\s'\"/\\\\]+[/\\\\]+)+");
    /** The JVM gives the cause only the first time that a class fails to initialize. */
    private static Map<String, Object> failedInitializer;

    private Blame() { }

    /** Returns the `error` reply, with whichever of `crash`, `at`, `adapter` and `loading` apply. */
    static Map<String, Object> reply(Throwable error) {
        if (error instanceof Mismatch) {
            return crash(error.getMessage(), null);
        }
        if (error instanceof NoClassDefFoundError && failedInitializer != null) {
            return failedInitializer;
        }
        if (error instanceof ExceptionInInitializerError && error.getCause() != null) {
            failedInitializer = whileLoading(error.getCause());
            return failedInitializer;
        }
        for (StackTraceElement frame : error.getStackTrace()) {
            String place = Submission.placeOf(frame);
            if (place != null) {
                return isLearnersThrow(error, place) ? refusal(error) : crash(describe(error), place);
            }
        }
        // An exception class can turn off its stack trace, and the JVM may drop that of an error.
        if (error.getStackTrace().length == 0 || Submission.owns(error.getClass())) {
            return Submission.owns(error.getClass()) ? refusal(error) : crash(describe(error), null);
        }
        String mismatch = Returned.explain(error);
        return mismatch == null ? adaptersFault(error) : crash(mismatch, null);
    }

    /** Nothing that is thrown while a class loads is a refusal. */
    static Map<String, Object> whileLoading(Throwable error) {
        Map<String, Object> reply = new LinkedHashMap<>(reply(error));
        reply.put("crash", true);
        reply.put("loading", true);
        for (StackTraceElement frame : error.getStackTrace()) {
            reply.computeIfAbsent("at", key -> Submission.placeOf(frame));
        }
        return reply;
    }

    static Map<String, Object> brokenAdapter(String message, String place) {
        return Map.of("error", message, "crash", true, "loading", true, "adapter", true, "at", place);
    }

    /** Returns the exception's type and text, without any absolute path. */
    static String describe(Throwable error) {
        String message = messageOf(error);
        if (error instanceof Worker.Exit) {
            return message;
        }
        // The submission's folder goes by name, since the pattern would stop at a space in it.
        String folder = System.getProperty("user.dir");
        message = message.replace(folder + File.separator, "").replace(folder, ".");
        message = FOLDERS.matcher(message).replaceAll("").replaceAll("(?s) \\(\\S+ (and \\S+ )?(is|are) in .*", "");
        return error.getClass().getSimpleName() + (message.isEmpty() ? "" : ": " + message);
    }

    private static String messageOf(Throwable error) {
        try {
            return error.getMessage() == null ? "" : error.getMessage();
        } catch (RuntimeException | StackOverflowError brokenGetMessage) {
            return "";
        }
    }

    /** A stack trace starts where the exception was made, so a crash that is thrown again stays a crash. */
    private static boolean isLearnersThrow(Throwable error, String place) {
        if (error instanceof Worker.Exit || Submission.owns(error.getClass())) {
            return true;
        }
        if (Submission.placeOf(error.getStackTrace()[0]) == null) {
            return false;
        }
        boolean isWrittenThere = Submission.makesExceptionAt(place, error.getClass());
        return !hasRuntimeType(error) || isWrittenThere && !RUNTIME_MESSAGE.matcher(messageOf(error)).matches();
    }

    private static boolean hasRuntimeType(Throwable error) {
        return RUNTIME_TYPES.stream().anyMatch(type -> type.isInstance(error));
    }

    /** An adapter may throw on purpose, to refuse a fleet for which the learner's code returned false. */
    private static Map<String, Object> adaptersFault(Throwable error) {
        StackTraceElement[] frames = error.getStackTrace();
        String place = "Adapter.java";
        for (StackTraceElement frame : frames) {
            if (isAdapters(frame)) {
                place = frame.getFileName() + ":" + frame.getLineNumber();
                break;
            }
        }
        boolean isDeliberate = isAdapters(frames[0]) && !hasRuntimeType(error);
        Map<String, Object> reply = isDeliberate ? refusal(error) : crash(describe(error), null);
        reply.put("adapter", true);
        reply.put("at", place);
        return reply;
    }

    private static boolean isAdapters(StackTraceElement frame) {
        return "app".equals(frame.getClassLoaderName()) && frame.getModuleName() == null
                && !frame.getClassName().startsWith("fleetcheck.");
    }

    private static Map<String, Object> refusal(Throwable error) {
        return new LinkedHashMap<>(Map.of("error", describe(error)));
    }

    private static Map<String, Object> crash(String message, String place) {
        Map<String, Object> reply = new LinkedHashMap<>(Map.of("error", message, "crash", true));
        if (place != null) {
            reply.put("at", place);
        }
        return reply;
    }
}
