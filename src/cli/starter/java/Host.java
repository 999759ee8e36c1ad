package fleetcheck;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Speaks fleetcheck's protocol for Adapter.java. There is nothing to edit in the package fleetcheck.
 *
 * <p>Run it in the learner's folder, after Build.java: java -cp .fleetcheck fleetcheck.Host
 */
public final class Host {
    private final Worker worker = new Worker();
    private BaseAdapter adapter;
    /** If the adapter cannot be loaded, this is the reply to every request. */
    private Map<String, Object> failure;
    private Object game;
    private boolean isSolo = true;

    private Host() { }

    public static void main(String[] arguments) {
        int status = 0;
        try {
            new Host().serve();
        } catch (IOException | RuntimeException | Error error) {
            System.err.println(Blame.describe(error));
            status = 1;
        }
        // A plain exit would wait for the game's threads, and for the worker's shutdown hook.
        Runtime.getRuntime().halt(status);
    }

    private void serve() throws IOException {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        PrintStream replies = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        Transcript.install();
        Submission.open();
        loadAdapter();
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            Request request = new Request((Map<?, ?>) Json.read(line));
            Map<String, Object> reply = new LinkedHashMap<>(failure == null ? reply(request) : failure);
            reply.put("id", request.get("id"));
            replies.print(Json.write(reply) + "\n");
        }
    }

    private void loadAdapter() throws IOException {
        Path compileError = Submission.BUILT.resolve("adapter-error.txt");
        if (Files.exists(compileError)) {
            List<String> lines = Files.readAllLines(compileError);
            failure = Blame.brokenAdapter("it does not compile: " + lines.get(1), lines.get(0));
            return;
        }
        try {
            Constructor<? extends BaseAdapter> constructor =
                    Class.forName("Adapter").asSubclass(BaseAdapter.class).getDeclaredConstructor();
            constructor.setAccessible(true);
            adapter = constructor.newInstance();
        } catch (InvocationTargetException wrapper) {
            failure = Blame.whileLoading(wrapper.getCause());
        } catch (ReflectiveOperationException | ClassCastException error) {
            failure = Blame.brokenAdapter("it must be a class Adapter that extends BaseAdapter", "Adapter.java");
        } catch (Error error) {
            failure = Blame.whileLoading(error);
        }
    }

    private Map<String, Object> reply(Request request) {
        Transcript.clear();
        Returned.forget();
        Calls.beginRequest(isStart(request));
        Map<String, Object> reply = new LinkedHashMap<>(answer(request));
        reply.putAll(Calls.made());
        int[] size = isStart(request) ? adapter.size() : null;
        if (size != null) {
            reply.put("size", Map.of("rows", size[0], "cols", size[1]));
        }
        return reply;
    }

    private Map<String, Object> answer(Request request) {
        try {
            return observed(worker.run(() -> fieldsOf(perform(request))));
        } catch (Unsupported unsupported) {
            return Map.of("unsupported", true);
        } catch (Throwable error) {
            if (error instanceof Worker.Exit) {
                Calls.noteError(error);
            }
            Map<String, Object> reply = Blame.reply(error);
            return isStart(request) || reply.containsKey("crash") ? reply : observed(reply);
        }
    }

    private Object perform(Request request) throws Exception {
        if (isStart(request)) {
            if (!adapter.rules().contains(request.rules())) {
                throw new Unsupported();
            }
            isSolo = List.of("hunt", "scored").contains(request.rules());
            game = adapter.start(request);
            return Map.of();
        }
        // A game for one has no second player to turn away.
        if (isSolo && request.by() == 2) {
            throw new Unsupported();
        }
        switch ((String) request.get("op")) {
            case "attack": return adapter.attack(game, request);
            case "reset": return adapter.reset(game, request);
            case "tick": return adapter.tick(game, request);
            case "place": return adapter.place(game, request);
            case "ready": return adapter.ready(game, request);
            case "end": return adapter.end(game, request);
            default: throw new Unsupported();
        }
    }

    private Map<String, Object> observed(Map<String, Object> reply) {
        Returned.forget();
        Calls.beginObserving();
        Map<String, Object> seen = new LinkedHashMap<>();
        try {
            seen.putAll(worker.run(() -> fieldsOf(adapter.observe(game))));
        } catch (Throwable error) {
            Map<String, Object> thrown = Blame.reply(error);
            if (thrown.containsKey("adapter") && thrown.containsKey("crash") && !(error instanceof Unsupported)) {
                return thrown;
            }
            seen.put("note", (error instanceof Mismatch ? "" : "observe threw ") + thrown.get("error"));
        }
        seen.putAll(reply);
        if (seen.containsKey("state")) {
            try {
                seen.put("state", Snapshot.of(seen.remove("state")));
            } catch (IllegalAccessException | RuntimeException | StackOverflowError error) {
                seen.put("note", "the state cannot be copied: " + Blame.describe(error));
            }
        }
        return seen;
    }

    private static Map<String, Object> fieldsOf(Object answer) {
        Map<String, Object> fields = new LinkedHashMap<>();
        if (answer instanceof Map) {
            for (Map.Entry<?, ?> field : ((Map<?, ?>) answer).entrySet()) {
                fields.put(String.valueOf(field.getKey()), field.getValue());
            }
        } else if (answer != null) {
            fields.put("result", answer);
        }
        return fields;
    }

    private static boolean isStart(Request request) {
        return "start".equals(request.get("op"));
    }
}
