package fleetcheck;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** Reads and writes JSON, which the JDK cannot do. It reads only fleetcheck's requests, so it trusts their syntax. */
final class Json {
    private static final String ESCAPES = "\"\\bfnrt";
    private static final String ESCAPED = "\"\\\b\f\n\r\t";
    /** A list that holds itself would never end, and no reply of the protocol is this deep. */
    private static final int DEEPEST = 8;

    private final String text;
    private int position;

    private Json(String text) {
        this.text = text;
    }

    static Object read(String text) {
        return new Json(text).readValue();
    }

    static String write(Object value) {
        return write(value, 0);
    }

    private static String write(Object value, int depth) {
        if (value == null || value == Returned.NOTHING || depth > DEEPEST) {
            return "null";
        }
        if (value instanceof Boolean || value instanceof Number && Double.isFinite(((Number) value).doubleValue())) {
            return value.toString();
        }
        if (value instanceof Enum) {
            return quote(((Enum<?>) value).name().toLowerCase(Locale.ROOT));
        }
        if (value instanceof Map) {
            StringJoiner fields = new StringJoiner(",", "{", "}");
            for (Map.Entry<?, ?> field : ((Map<?, ?>) value).entrySet()) {
                fields.add(quote(String.valueOf(field.getKey())) + ":" + write(field.getValue(), depth + 1));
            }
            return fields.toString();
        }
        if (isList(value)) {
            StringJoiner items = new StringJoiner(",", "[", "]");
            for (Object item : itemsOf(value)) {
                items.add(write(item, depth + 1));
            }
            return items.toString();
        }
        // A learner's toString may crash, or show an address that differs from run to run.
        return quote(Submission.owns(value.getClass()) ? "a " + value.getClass().getSimpleName() : value.toString());
    }

    static boolean isList(Object value) {
        return value instanceof Collection || value != null && value.getClass().isArray();
    }

    static List<Object> itemsOf(Object arrayOrCollection) {
        if (arrayOrCollection instanceof Collection) {
            return new ArrayList<>((Collection<?>) arrayOrCollection);
        }
        List<Object> items = new ArrayList<>();
        for (int index = 0; index < Array.getLength(arrayOrCollection); index++) {
            items.add(Array.get(arrayOrCollection, index));
        }
        return items;
    }

    /** The result is a string both in JSON and in Java. */
    static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char letter : text.toCharArray()) {
            if (ESCAPED.indexOf(letter) >= 0) {
                quoted.append('\\').append(ESCAPES.charAt(ESCAPED.indexOf(letter)));
            } else if (letter < ' ') {
                quoted.append(String.format("\\u%04x", (int) letter));
            } else {
                quoted.append(letter);
            }
        }
        return quoted.append('"').toString();
    }

    private Object readValue() {
        if (take('{')) {
            Map<Object, Object> fields = new LinkedHashMap<>();
            while (!take('}')) {
                fields.put(readValue(), readValue());
            }
            return fields;
        }
        if (take('[')) {
            List<Object> items = new ArrayList<>();
            while (!take(']')) {
                items.add(readValue());
            }
            return items;
        }
        return take('"') ? readString() : readWord();
    }

    /** Skips spaces and separators, and then the expected character if it is next. */
    private boolean take(char expected) {
        while (" \t,:".indexOf(text.charAt(position)) >= 0) {
            position++;
        }
        if (text.charAt(position) != expected) {
            return false;
        }
        position++;
        return true;
    }

    private String readString() {
        StringBuilder string = new StringBuilder();
        for (char letter = text.charAt(position++); letter != '"'; letter = text.charAt(position++)) {
            string.append(letter == '\\' ? readEscape() : letter);
        }
        return string.toString();
    }

    private char readEscape() {
        char letter = text.charAt(position++);
        if (letter == 'u') {
            position += 4;
            return (char) Integer.parseInt(text.substring(position - 4, position), 16);
        }
        return ESCAPES.indexOf(letter) < 0 ? letter : ESCAPED.charAt(ESCAPES.indexOf(letter));
    }

    private Object readWord() {
        int start = position;
        while (" \t,]}".indexOf(text.charAt(position)) < 0) {
            position++;
        }
        String word = text.substring(start, position);
        if (word.equals("null")) {
            return null;
        }
        if (word.equals("true") || word.equals("false")) {
            return Boolean.valueOf(word);
        }
        double number = Double.parseDouble(word);
        if (number == (int) number) {
            return (int) number;
        }
        return number;
    }
}
