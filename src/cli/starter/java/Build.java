import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Compiles a submission, the host and the adapter into .fleetcheck/. There is nothing here to edit.
 *
 * <p>Run it in the learner's folder, with a JDK of version 11 or later: java ADAPTER/Build.java ADAPTER
 */
public final class Build {
    private static final Path SUBMISSION = Path.of("").toAbsolutePath();
    private static final Path OUTPUT = Path.of(".fleetcheck");
    private static final Pattern TEST_IMPORT =
            Pattern.compile("(?m)^\\s*import\\s+(static\\s+)?(org\\.junit|junit|org\\.testng)\\.");
    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();

    private Build() { }

    public static void main(String[] arguments) throws IOException {
        if (arguments.length != 1 || !Files.exists(Path.of(arguments[0], "Host.java"))) {
            System.err.println("Build.java takes one argument, which is the adapter's folder.");
            System.exit(2);
        }
        Path adapter = Path.of(arguments[0]).toRealPath();
        deleteOldOutput();
        if (!compileSubmission(adapter) || !compileHostAndAdapter(adapter)) {
            System.exit(1);
        }
    }

    /** A class that is left from an earlier build would hide that its source is gone. */
    private static void deleteOldOutput() throws IOException {
        if (Files.exists(OUTPUT)) {
            List<Path> paths = pathsUnder(OUTPUT, Integer.MAX_VALUE);
            Collections.reverse(paths);
            for (Path path : paths) {
                Files.delete(path);
            }
        }
    }

    private static boolean compileSubmission(Path adapter) throws IOException {
        Path classes = Files.createDirectories(OUTPUT.resolve("submission"));
        List<Source> sources = new ArrayList<>();
        List<String> classPath = new ArrayList<>(List.of(classes.toString()));
        for (Path file : pathsUnder(SUBMISSION, Integer.MAX_VALUE)) {
            String name = SUBMISSION.relativize(file).toString().replace(File.separatorChar, '/');
            boolean isAdapters = file.startsWith(adapter) && !SUBMISSION.startsWith(adapter);
            if (isAdapters || !Files.isRegularFile(file) || name.matches("(.*/)?(\\.|__MACOSX/|module-info\\.).*")) {
                continue;
            }
            if (name.endsWith(".jar") && name.matches("(.*/)?libs?/.*")) {
                classPath.add(name);
            } else if (name.endsWith(".java")) {
                Source source = new Source(file, name);
                if (!TEST_IMPORT.matcher(source.text).find()) {
                    sources.add(source);
                }
            }
        }
        if (sources.isEmpty()) {
            System.err.println("error: file not found: the submission has no .java file, apart from tests");
            return false;
        }
        Files.write(OUTPUT.resolve("class-path.txt"), classPath);
        StringWriter messages = new StringWriter();
        List<String> options = options(classes, String.join(File.pathSeparator, classPath));
        if (!COMPILER.getTask(messages, null, null, options, null, sources).call()) {
            System.err.print(messages);
            return false;
        }
        writeIndex(sources, options);
        return true;
    }

    /**
     * A stack trace names no folder, and does not say who made the exception. So the host needs the path of each
     * source, and the lines on which the learner's own code makes an exception.
     */
    private static void writeIndex(List<Source> sources, List<String> options) throws IOException {
        JavacTask task = (JavacTask) COMPILER.getTask(new StringWriter(), null, null, options, null, sources);
        SourcePositions positions = Trees.instance(task).getSourcePositions();
        List<String> paths = new ArrayList<>();
        List<String> exceptions = new ArrayList<>();
        for (CompilationUnitTree unit : task.parse()) {
            String path = unit.getSourceFile().getName();
            String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
            paths.add(prefix + path.substring(path.lastIndexOf('/') + 1) + "\t" + path);
            new TreeScanner<Void, Void>() {
                @Override
                public Void visitNewClass(NewClassTree creation, Void unused) {
                    String type = creation.getIdentifier().toString().replaceAll(".*\\.", "");
                    if (type.matches("\\w*(Exception|Error)")) {
                        long first = unit.getLineMap().getLineNumber(positions.getStartPosition(unit, creation));
                        long last = unit.getLineMap().getLineNumber(positions.getEndPosition(unit, creation));
                        for (long line = first; line <= last; line++) {
                            exceptions.add(path + ":" + line + "\t" + type);
                        }
                    }
                    return super.visitNewClass(creation, unused);
                }
            }.scan(unit, null);
        }
        Files.write(OUTPUT.resolve("sources.txt"), paths);
        Files.write(OUTPUT.resolve("exceptions.txt"), exceptions);
    }

    /** A failed build is charged to the learner, so an error in the adapter is saved for the host to report. */
    private static boolean compileHostAndAdapter(Path adapter) throws IOException {
        List<String> options = new ArrayList<>(options(OUTPUT, OUTPUT.toString()));
        // The host starts many times, and without this option each `+` on strings is slow the first time it runs.
        options.add("-XDstringConcat=inline");
        List<Source> all = sourcesIn(adapter);
        DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
        if (COMPILER.getTask(null, null, problems, options, null, all).call()) {
            return true;
        }
        for (Diagnostic<? extends JavaFileObject> problem : problems.getDiagnostics()) {
            if (problem.getKind() == Diagnostic.Kind.ERROR) {
                String file = problem.getSource() == null ? "Adapter.java" : problem.getSource().getName();
                String message = problem.getMessage(Locale.ROOT).replaceAll("\\s*\\R\\s*", "; ").replaceAll(" +", " ");
                String place = file + ":" + problem.getLineNumber();
                Files.write(OUTPUT.resolve("adapter-error.txt"), List.of(place, message));
                break;
            }
        }
        List<Source> host = new ArrayList<>(all);
        host.removeIf(source -> !source.text.startsWith("package fleetcheck;"));
        return COMPILER.getTask(null, null, null, options, null, host).call();
    }

    private static List<String> options(Path output, String classPath) {
        return List.of("-d", output.toString(), "-classpath", classPath, "-g", "-nowarn", "-proc:none");
    }

    private static List<Source> sourcesIn(Path folder) throws IOException {
        List<Source> sources = new ArrayList<>();
        for (Path file : pathsUnder(folder, 1)) {
            String name = file.getFileName().toString();
            if (name.endsWith(".java") && !name.startsWith(".") && !name.equals("Build.java")) {
                sources.add(new Source(file, name));
            }
        }
        return sources;
    }

    private static List<Path> pathsUnder(Path folder, int depth) throws IOException {
        try (Stream<Path> paths = Files.walk(folder, depth)) {
            return paths.sorted().collect(Collectors.toList());
        }
    }

    /** A source file in any common encoding, with a name that starts from the submission's folder. */
    private static final class Source extends SimpleJavaFileObject {
        private final String name;
        private final String text;

        Source(Path file, String name) throws IOException {
            super(file.toUri(), Kind.SOURCE);
            this.name = name;
            this.text = decode(Files.readAllBytes(file));
        }

        private static String decode(byte[] bytes) {
            String latin = new String(bytes, StandardCharsets.ISO_8859_1);
            if (latin.startsWith("\u00ff\u00fe") || latin.startsWith("\u00fe\u00ff")) {
                return new String(bytes, StandardCharsets.UTF_16);
            }
            String unicode = new String(bytes, StandardCharsets.UTF_8);
            // The compiler rejects the byte order mark that some editors write.
            return unicode.contains("\ufffd") ? latin.replaceFirst("^\u00ef\u00bb\u00bf", "")
                    : unicode.replaceFirst("^\ufeff", "");
        }

        @Override
        public String getName() {
            return name;
        }

        @Override
        public CharSequence getCharContent(boolean ignoresEncodingErrors) {
            return text;
        }
    }
}
