package fleetcheck;

import java.util.List;
import java.util.Map;

/** What Adapter.java can override. An action that it leaves out is unsupported. */
public abstract class BaseAdapter {
    protected BaseAdapter() { }

    /** Returns the rule sets that the game plays. */
    public List<String> rules() {
        return List.of("hunt");
    }

    /** Returns the numbers of rows and columns if the game's board is fixed, and otherwise null. */
    public int[] size() {
        return null;
    }

    /** Returns a new game. Throwing refuses the fleet. */
    public abstract Object start(Request request) throws Exception;

    /** Returns a result, a list of possible results, a map of `expect` keys, or null. So do the other actions. */
    public abstract Object attack(Object game, Request request) throws Exception;

    /** Returns whatever else can be seen. The host calls it after every action, even after a refusal. */
    public Map<String, Object> observe(Object game) throws Exception {
        return Map.of();
    }

    public Object reset(Object game, Request request) throws Exception {
        throw new Unsupported();
    }

    public Object tick(Object game, Request request) throws Exception {
        throw new Unsupported();
    }

    public Object place(Object game, Request request) throws Exception {
        throw new Unsupported();
    }

    public Object ready(Object game, Request request) throws Exception {
        throw new Unsupported();
    }

    public Object end(Object game, Request request) throws Exception {
        throw new Unsupported();
    }
}
