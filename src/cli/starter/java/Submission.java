package fleetcheck;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the learner's classes, and their source files, in what Build.java has written. */
final class Submission {
    static final Path BUILT = Path.of(".fleetcheck");
    private static final String LOADER_NAME = "submission";
    private static final List<String> RESOURCE_FOLDERS = List.of(".", "src", "src/main/resources");
    private static final List<String> CLASS_NAMES = new ArrayList<>();
    private static final Map<String, Class<?>> FOUND = new HashMap<>();
    private static final Map<String, String> SOURCE_PATHS = new HashMap<>();
    private static final Set<String> EXCEPTION_LINES = new HashSet<>();
    private static ClassLoader loader;

    private Submission() { }

    /** The learner's classes get their own loader, so that one named Adapter or Host hides none of ours. */
    static void open() throws IOException {
        List<String> classPath = new ArrayList<>(Files.readAllLines(BUILT.resolve("class-path.txt")));
        classPath.addAll(RESOURCE_FOLDERS);
        List<URL> urls = new ArrayList<>();
        for (String entry : classPath) {
            urls.add(Path.of(entry).toUri().toURL());
        }
        loader = new URLClassLoader(LOADER_NAME, urls.toArray(new URL[0]), ClassLoader.getPlatformClassLoader());

        Path classes = BUILT.resolve("submission");
        try (Stream<Path> files = Files.walk(classes)) {
            for (Path file : files.filter(Files::isRegularFile).collect(Collectors.toList())) {
                String name = classes.relativize(file).toString().replace('/', '.').replace('\\', '.');
                CLASS_NAMES.add(name.substring(0, name.lastIndexOf('.')));
            }
        }
        // Where two classes share a name, the shorter full name wins, since the other is often in a backup package.
        CLASS_NAMES.sort(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));
        for (String line : Files.readAllLines(BUILT.resolve("sources.txt"))) {
            String[] parts = line.split("\t", 2);
            SOURCE_PATHS.put(parts[0], parts[1]);
        }
        EXCEPTION_LINES.addAll(Files.readAllLines(BUILT.resolve("exceptions.txt")));
    }

    /** Returns the class with this name in any package, or null if there is none. */
    static Class<?> find(String name) {
        if (!FOUND.containsKey(name)) {
            for (String fullName : CLASS_NAMES) {
                if (("." + fullName.replace('$', '.')).endsWith("." + name)) {
                    FOUND.put(name, load(fullName));
                    break;
                }
            }
        }
        return FOUND.get(name);
    }

    private static Class<?> load(String fullName) {
        try {
            return Class.forName(fullName, false, loader);
        } catch (ClassNotFoundException error) {
            throw new Mismatch("your class " + fullName + " cannot be loaded");
        }
    }

    /** Returns the names of the classes, without their packages and without anonymous classes. */
    static List<String> simpleNames() {
        List<String> names = new ArrayList<>();
        for (String fullName : CLASS_NAMES) {
            String name = fullName.replaceAll(".*[.$]", "");
            if (!name.matches("\\d.*|package-info")) {
                names.add(name);
            }
        }
        return names;
    }

    static boolean owns(Class<?> type) {
        return loader != null && type.getClassLoader() == loader;
    }

    /** Returns a place such as src/Board.java:17, or null if the frame is not in the learner's sources. */
    static String placeOf(StackTraceElement frame) {
        String prefix = frame.getClassName().substring(0, frame.getClassName().lastIndexOf('.') + 1);
        String path = SOURCE_PATHS.get(prefix + frame.getFileName());
        if (path == null || !LOADER_NAME.equals(frame.getClassLoaderName())) {
            return null;
        }
        return path + ":" + frame.getLineNumber();
    }

    /** Returns whether the source has `new` with this type of exception at this place. */
    static boolean makesExceptionAt(String place, Class<?> type) {
        return EXCEPTION_LINES.contains(place + "\t" + type.getSimpleName());
    }
}
