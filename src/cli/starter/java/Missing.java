package fleetcheck;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/** Tells a learner which class or member is missing, and what the submission has that is like it. */
final class Missing {
    private static final int MOST_LISTED = 4;

    private Missing() { }

    static Mismatch type(String name) {
        return mismatch("your submission has no class ", name, Submission.simpleNames());
    }

    static Mismatch constructor(Class<?> type, Object[] arguments) {
        String name = type.getSimpleName();
        List<String> present = new ArrayList<>();
        for (Constructor<?> constructor : Members.constructorsOf(type)) {
            present.add(signature(name, constructor.getParameterTypes()));
        }
        return mismatch(owner(type) + " has no constructor ", signature(name, Members.typesOf(arguments)), present);
    }

    static Mismatch method(Class<?> type, String name, Object[] arguments) {
        List<String> present = new ArrayList<>();
        for (Method method : Members.methodsOf(type)) {
            if (Submission.owns(method.getDeclaringClass())) {
                present.add(signature(method.getName(), method.getParameterTypes()));
            }
        }
        return mismatch(owner(type) + " has no method ", signature(name, Members.typesOf(arguments)), present);
    }

    static Mismatch field(Class<?> type, String name) {
        List<String> present = new ArrayList<>();
        for (Field field : Members.fieldsOf(type)) {
            present.add(field.getName());
        }
        return mismatch(owner(type) + " has no field ", name, present);
    }

    static String signature(String name, Class<?>[] parameters) {
        StringJoiner signature = new StringJoiner(", ", name + "(", ")");
        for (Class<?> parameter : parameters) {
            signature.add(parameter == null ? "null" : parameter.getSimpleName());
        }
        return signature.toString();
    }

    private static String owner(Class<?> type) {
        String name = type.getSimpleName();
        return Submission.owns(type) ? "your class " + name : "the " + name + " that your code gave";
    }

    private static Mismatch mismatch(String opening, String wanted, List<String> present) {
        Set<String> similar = new TreeSet<>();
        for (String candidate : present) {
            if (isSimilar(plainName(wanted), plainName(candidate))) {
                similar.add(candidate);
            }
        }
        if (similar.isEmpty() && present.size() <= MOST_LISTED) {
            similar.addAll(present);
        }
        List<String> listed = new ArrayList<>(similar).subList(0, Math.min(similar.size(), MOST_LISTED));
        return new Mismatch(opening + wanted + (listed.isEmpty() ? "" : "; it has " + String.join(" and ", listed)));
    }

    private static String plainName(String signature) {
        return signature.replaceAll("\\(.*|_", "").toLowerCase(Locale.ROOT);
    }

    /** Two names are similar if one holds the other, or if they differ only in two neighbouring letters. */
    private static boolean isSimilar(String one, String other) {
        int shorter = Math.min(one.length(), other.length());
        if (shorter < 3) {
            return one.equals(other);
        }
        int start = 0;
        while (start < shorter && one.charAt(start) == other.charAt(start)) {
            start++;
        }
        int end = 0;
        while (start + end < shorter && one.charAt(one.length() - 1 - end) == other.charAt(other.length() - 1 - end)) {
            end++;
        }
        return one.contains(other) || other.contains(one) || Math.max(one.length(), other.length()) - start - end <= 2;
    }
}
