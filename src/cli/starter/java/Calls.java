package fleetcheck;

import java.awt.Point;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** Writes down the adapter's calls to the learner's code, as Java that the learner can paste. */
final class Calls {
    private static final boolean IS_WANTED = System.getenv("FLEETCHECK_CALLS") != null;
    private static final int DEEPEST = 3;
    /** This holds the code that stands for each object: a variable, or an expression such as ships[1][2]. */
    private static Map<Object, String> names = new IdentityHashMap<>();
    private static Map<Object, String> namesBeforeObserving;
    private static Map<String, Object> fields = new HashMap<>();
    private static List<String[]> calls = new ArrayList<>();

    private Calls() { }

    static void beginRequest(boolean isNewGame) {
        // The feedback leaves out most observing calls, so no later call may use a variable of theirs.
        if (namesBeforeObserving != null) {
            names = namesBeforeObserving;
            namesBeforeObserving = null;
        }
        if (isNewGame) {
            names.clear();
        }
        fields = new HashMap<>();
        begin("calls");
    }

    static void beginObserving() {
        namesBeforeObserving = new IdentityHashMap<>(names);
        begin("observing_calls");
    }

    private static void begin(String field) {
        calls = new ArrayList<>();
        if (IS_WANTED) {
            fields.put(field, calls);
        }
    }

    /** Returns the fields that go into the reply. */
    static Map<String, Object> made() {
        return fields;
    }

    static void noteNew(Class<?> type, Object[] arguments) {
        if (IS_WANTED) {
            calls.add(new String[] {"new " + nameOf(type) + "(" + codeOfAll(arguments, 0) + ");", ""});
        }
    }

    static void noteCall(Object target, String name, Object[] arguments) {
        if (IS_WANTED) {
            calls.add(new String[] {code(target, 0) + "." + name + "(" + codeOfAll(arguments, 0) + ");", ""});
        }
    }

    static void noteField(Object target, String name, Object value) {
        if (IS_WANTED && holdsLearnersObject(value, 0) && !names.containsKey(value)) {
            name(value, code(target, 0) + "." + name, 0);
        }
    }

    static void noteResult(Object result, String declaredType) {
        if (!IS_WANTED) {
            return;
        }
        String[] call = calls.get(calls.size() - 1);
        if (!holdsLearnersObject(result, 0)) {
            call[1] = "// returned " + code(result, 0);
        } else if (names.containsKey(result)) {
            call[1] = "// returned " + names.get(result);
            name(result, names.get(result), 0);
        } else {
            String variable = newVariable(result.getClass());
            call[0] = declaredType + " " + variable + " = " + call[0];
            name(result, variable, 0);
        }
    }

    static void noteError(Throwable error) {
        if (IS_WANTED) {
            calls.get(calls.size() - 1)[1] = "// threw " + Blame.describe(error);
        }
    }

    /** A nested class needs its outer class's name. The package is left out, as it is in the learner's own code. */
    static String nameOf(Class<?> type) {
        Class<?> outer = type.getEnclosingClass();
        return outer == null ? type.getSimpleName() : nameOf(outer) + "." + type.getSimpleName();
    }

    private static String newVariable(Class<?> type) {
        String first = "my" + type.getSimpleName().replaceFirst("(\\[])+", "Array");
        String variable = first;
        for (int number = 2; names.containsValue(variable); number++) {
            variable = first + number;
        }
        return variable;
    }

    /** An adapter may take an item out of an array, a list or a map, and then call it, so items get names too. */
    private static void name(Object value, String code, int depth) {
        if (!holdsLearnersObject(value, depth)) {
            return;
        }
        // A variable stays right when its object moves, but an expression may not.
        if (!names.getOrDefault(value, "").matches("\\w+")) {
            names.put(value, code);
        }
        if (value instanceof Map) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                name(entry.getValue(), code + ".get(" + code(entry.getKey(), 0) + ")", depth + 1);
            }
        } else if (value instanceof List || value.getClass().isArray()) {
            List<Object> items = Json.itemsOf(value);
            for (int index = 0; index < items.size(); index++) {
                String access = value instanceof List ? ".get(" + index + ")" : "[" + index + "]";
                name(items.get(index), code + access, depth + 1);
            }
        }
    }

    private static boolean holdsLearnersObject(Object value, int depth) {
        if (value == null || value instanceof Enum || depth > DEEPEST) {
            return false;
        }
        Object contents = value instanceof Map ? ((Map<?, ?>) value).values() : value;
        if (Json.isList(contents)) {
            for (Object item : Json.itemsOf(contents)) {
                if (holdsLearnersObject(item, depth + 1)) {
                    return true;
                }
            }
        }
        return !value.getClass().isArray() && Submission.owns(value.getClass());
    }

    private static String codeOfAll(Object[] values, int depth) {
        StringJoiner codes = new StringJoiner(", ");
        for (Object value : values) {
            codes.add(code(value, depth));
        }
        return codes.toString();
    }

    private static String code(Object value, int depth) {
        if (value == null || value instanceof Boolean || value instanceof Number) {
            return value + (value instanceof Long ? "L" : "");
        }
        if (value instanceof String) {
            return Json.quote((String) value);
        }
        if (value instanceof Character) {
            String quoted = Json.quote(value.toString());
            return "'" + quoted.substring(1, quoted.length() - 1).replace("'", "\\'") + "'";
        }
        if (value instanceof Class) {
            return nameOf((Class<?>) value);
        }
        if (value instanceof Enum) {
            return nameOf(((Enum<?>) value).getDeclaringClass()) + "." + ((Enum<?>) value).name();
        }
        if (names.containsKey(value)) {
            return names.get(value);
        }
        if (Json.isList(value) && depth <= DEEPEST) {
            String items = codeOfAll(Json.itemsOf(value).toArray(), depth + 1);
            if (value.getClass().isArray()) {
                return "new " + value.getClass().getSimpleName() + " {" + items + "}";
            }
            return (value instanceof Set ? "Set.of(" : "List.of(") + items + ")";
        }
        if (value instanceof Point) {
            return "new Point(" + ((Point) value).x + ", " + ((Point) value).y + ")";
        }
        return "/* a " + value.getClass().getSimpleName() + " */";
    }
}
