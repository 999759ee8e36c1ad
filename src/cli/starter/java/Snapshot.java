package fleetcheck;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Copies a game's `state` as text. fleetcheck only compares two states, and text has no limit on nesting. */
final class Snapshot {
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

    private Snapshot() { }

    static String of(Object state) throws IllegalAccessException {
        return new Snapshot().copy(state);
    }

    private String copy(Object value) throws IllegalAccessException {
        if (value instanceof Enum) {
            return ((Enum<?>) value).name();
        }
        if (value instanceof Optional) {
            return copy(((Optional<?>) value).orElse(null));
        }
        boolean isContainer = value instanceof Map || Json.isList(value);
        if (value == null || !isContainer && value.getClass().getModule().isNamed()) {
            return value instanceof CharSequence ? Json.quote(value.toString()) : String.valueOf(value);
        }
        // An object is copied only once, which also ends any cycle.
        if (!seen.add(value)) {
            return value.getClass().getSimpleName();
        }
        List<String> parts = new ArrayList<>();
        if (value instanceof Map) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                parts.add(copy(entry.getKey()) + "=" + copy(entry.getValue()));
            }
        } else if (isContainer) {
            for (Object item : Json.itemsOf(value)) {
                parts.add(copy(item));
            }
        }
        if (value instanceof Map || value instanceof Set) {
            Collections.sort(parts);
        }
        for (Field field : Members.fieldsOf(value.getClass())) {
            if (!Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
                parts.add(copy(field.get(value)));
            }
        }
        return parts.toString();
    }
}
