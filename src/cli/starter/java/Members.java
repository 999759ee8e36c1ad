package fleetcheck;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** Chooses the constructor, method or field that an adapter means, much as the compiler would. */
final class Members {
    /** Each of these can be passed where a later one is expected. */
    private static final List<Class<?>> NUMBERS =
            List.of(byte.class, short.class, int.class, long.class, float.class, double.class);

    private Members() { }

    static List<Constructor<?>> constructorsOf(Class<?> type) {
        List<Constructor<?>> constructors = new ArrayList<>();
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (!constructor.isSynthetic()) {
                constructors.add(constructor);
            }
        }
        return constructors;
    }

    /** Returns the methods of any visibility, with a class's own before those that it inherits. */
    static List<Method> methodsOf(Class<?> type) {
        List<Method> methods = new ArrayList<>();
        for (Class<?> owner : withSupertypes(type)) {
            for (Method method : owner.getDeclaredMethods()) {
                // The JDK lets us call only the public methods of its public types.
                boolean isPublic = Modifier.isPublic(owner.getModifiers() & method.getModifiers());
                if (!method.isSynthetic() && (isPublic || !owner.getModule().isNamed())) {
                    methods.add(method);
                }
            }
        }
        return methods;
    }

    static List<Field> fieldsOf(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner : withSupertypes(type)) {
            for (Field field : owner.getDeclaredFields()) {
                boolean isPublic = Modifier.isPublic(owner.getModifiers() & field.getModifiers());
                if (!field.isSynthetic() && (isPublic || !owner.getModule().isNamed())) {
                    fields.add(field);
                }
            }
        }
        return fields;
    }

    static Method findMethod(Class<?> type, String name, Object[] arguments) {
        List<Method> methods = methodsOf(type);
        methods.removeIf(method -> !method.getName().equals(name));
        return bestFit(methods, arguments);
    }

    static Field findField(Class<?> type, String name) {
        for (Field field : fieldsOf(type)) {
            if (field.getName().equals(name)) {
                return field;
            }
        }
        return null;
    }

    /** Returns the overload with the narrowest parameters that take these arguments, or null if none does. */
    static <T extends Executable> T bestFit(List<T> overloads, Object[] arguments) {
        Class<?>[] given = typesOf(arguments);
        T best = null;
        for (T overload : overloads) {
            Class<?>[] parameters = overload.getParameterTypes();
            if (takesAll(parameters, given) && (best == null || !takesAll(parameters, best.getParameterTypes()))) {
                best = overload;
            }
        }
        return best;
    }

    /** An Integer counts as an int, and so on. The type of null is null. */
    static Class<?>[] typesOf(Object[] arguments) {
        Class<?>[] types = new Class<?>[arguments.length];
        for (int index = 0; index < types.length; index++) {
            types[index] = arguments[index] == null ? null : unboxed(arguments[index].getClass());
        }
        return types;
    }

    static Class<?> unboxed(Class<?> type) {
        return MethodType.methodType(type).unwrap().returnType();
    }

    private static boolean takesAll(Class<?>[] parameters, Class<?>[] given) {
        if (parameters.length != given.length) {
            return false;
        }
        for (int index = 0; index < given.length; index++) {
            if (!takes(parameters[index], given[index])) {
                return false;
            }
        }
        return true;
    }

    private static boolean takes(Class<?> parameter, Class<?> given) {
        if (given == null) {
            return !parameter.isPrimitive();
        }
        if (NUMBERS.contains(parameter) && NUMBERS.contains(given)) {
            return NUMBERS.indexOf(given) <= NUMBERS.indexOf(parameter);
        }
        return parameter == given || parameter.isAssignableFrom(MethodType.methodType(given).wrap().returnType());
    }

    private static List<Class<?>> withSupertypes(Class<?> type) {
        List<Class<?>> types = new ArrayList<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            types.add(owner);
        }
        for (int index = 0; index < types.size(); index++) {
            types.addAll(List.of(types.get(index).getInterfaces()));
        }
        return types;
    }
}
