package fleetcheck;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/**
 * What an adapter may import. Classes are found in any package, and members whatever their visibility.
 *
 * <p>If a submission lacks what you ask for, or a cast of what it returns fails, that is reported as the learner's
 * crash. An exception from the learner's code passes through as it is, so an adapter can catch it.
 */
public final class Tools {
    private Tools() { }

    /** Returns the learner's class. Pass it to `call` or `field` for a static member or an enum's constant. */
    public static Class<?> type(String className) {
        Class<?> type = Submission.find(className);
        if (type == null) {
            throw Missing.type(className);
        }
        return type;
    }

    /** `make("Ocean", 10, 10)` does what `new Ocean(10, 10)` would. */
    public static Object make(String className, Object... arguments) {
        Class<?> type = type(className);
        if (Modifier.isAbstract(type.getModifiers()) || type.isEnum()) {
            throw new Mismatch("your class " + className + " is abstract or an enum, so `new` cannot make one");
        }
        Constructor<?> constructor = Members.bestFit(Members.constructorsOf(type), arguments);
        if (constructor == null) {
            throw Missing.constructor(type, arguments);
        }
        constructor.setAccessible(true);
        Calls.noteNew(type, arguments);
        Object made = run(() -> constructor.newInstance(arguments));
        Calls.noteResult(made, Calls.nameOf(type));
        return Returned.remember("your constructor of " + className + " made", made);
    }

    /** `(boolean) call(ocean, "shootAt", 1, 2)` does what `ocean.shootAt(1, 2)` would. */
    public static Object call(Object target, String name, Object... arguments) {
        Class<?> type = classOf(target, name);
        Method method = Members.findMethod(type, name, arguments);
        if (method == null) {
            throw Missing.method(type, name, arguments);
        }
        String signature = Missing.signature(name, method.getParameterTypes());
        String words = "your method " + type.getSimpleName() + "." + signature;
        requireStatic(target, method, words);
        method.trySetAccessible();
        Calls.noteCall(target, name, arguments);
        Object result = run(() -> method.invoke(target, arguments));
        if (method.getReturnType() == void.class) {
            return Returned.remember(words + " returned", Returned.NOTHING);
        }
        Calls.noteResult(result, "var");
        return Returned.remember(words + " returned", result);
    }

    /** `field(ocean, "ships")` reads `ocean.ships`. */
    public static Object field(Object target, String name) {
        Class<?> type = classOf(target, name);
        Field field = Members.findField(type, name);
        if (field == null) {
            throw Missing.field(type, name);
        }
        String words = "your field " + type.getSimpleName() + "." + name;
        requireStatic(target, field, words);
        field.trySetAccessible();
        Object value = run(() -> field.get(target));
        Calls.noteField(target, name, value);
        return Returned.remember(words + " holds", value);
    }

    /** Returns whether `call` would find this method. Use it where the assignment leaves learners a choice. */
    public static boolean canCall(Object target, String name, Object... arguments) {
        return Members.findMethod(classOf(target, name), name, arguments) != null;
    }

    /** Returns whether `make` would find this class and constructor. */
    public static boolean canMake(String className, Object... arguments) {
        Class<?> type = Submission.find(className);
        return type != null && Members.bestFit(Members.constructorsOf(type), arguments) != null;
    }

    /**
     * Returns the row and the column, for an adapter that must compute with them. `row * 10 + col` would turn (0,10)
     * into (1,0), a fault that the game does not have, so anything off the board is unsupported.
     */
    public static int[] onBoard(Request request, int rows, int cols) {
        if (request.row() < 0 || request.row() >= rows || request.col() < 0 || request.col() >= cols) {
            throw new Unsupported();
        }
        return new int[] {request.row(), request.col()};
    }

    /** Returns what the game has printed during this request. */
    public static String printed() {
        return Transcript.text();
    }

    private static Class<?> classOf(Object target, String member) {
        if (target == null || target == Returned.NOTHING) {
            String given = target == null ? "null" : "nothing";
            throw new Mismatch("your code gave " + given + " where the assignment asks for an object with " + member);
        }
        return target instanceof Class ? (Class<?>) target : target.getClass();
    }

    private static void requireStatic(Object target, Member member, String words) {
        if (target instanceof Class && !Modifier.isStatic(member.getModifiers())) {
            throw new Mismatch(words + " must be static");
        }
    }

    private static Object run(Reflection reflection) {
        Returned.forget();
        try {
            return reflection.run();
        } catch (InvocationTargetException wrapper) {
            Calls.noteError(wrapper.getCause());
            throw Tools.<RuntimeException>rethrow(wrapper.getCause());
        } catch (ReflectiveOperationException error) {
            throw new IllegalStateException(error);
        }
    }

    /** The cast does nothing at run time, so even a checked exception reaches the adapter unwrapped. */
    @SuppressWarnings("unchecked")
    private static <T extends Throwable> T rethrow(Throwable error) throws T {
        throw (T) error;
    }

    private interface Reflection {
        Object run() throws ReflectiveOperationException;
    }
}
