import static fleetcheck.Tools.call;
import static fleetcheck.Tools.field;
import static fleetcheck.Tools.make;

import fleetcheck.BaseAdapter;
import fleetcheck.Request;
import java.util.List;
import java.util.Map;

/**
 * Connects a learner's game to fleetcheck. Edit this file to fit your assignment. This one fits example/Board.java.
 *
 * <p>It reaches the learner's classes by name, so it compiles whatever a learner has handed in.
 * Tools.java has the helpers for that, and BaseAdapter.java has all that you can override.
 */
public class Adapter extends BaseAdapter {
    // @Override public List<String> rules() { return List.of("hunt", "duel"); }  // The default is only hunt.
    // @Override public int[] size() { return new int[] {10, 10}; }               // Use it if the board is fixed.

    /** Returns a new game. If the learner's code throws, it has refused the fleet. Rows and columns count from 0. */
    @Override
    public Object start(Request request) {
        Object game = make("Board", request.rows(), request.cols());
        for (Request.Ship ship : request.ships()) {
            call(game, "place", ship.id(), ship.length(), ship.row(), ship.col(), ship.isVertical());
        }
        return game;
    }

    /**
     * Returns a result such as "hit", several possible results, a map of `expect` keys, or null.
     *
     * <p>Pass a cell that is off the board on as it is. If you must compute with it, use `onBoard` from Tools.
     */
    @Override
    public Object attack(Object game, Request request) {
        // An int cannot hold junk. If your game takes only ints, delete this `if`, and bad-input from the rubric.
        if (!request.hasWholeNumbers()) {
            return call(game, "guess", request.text());
        }
        return call(game, "guess", request.row(), request.col());
    }

    /**
     * Returns any `expect` keys that the game can show. This method is optional.
     *
     * <p>`state` is compared for `unchanged`, so leave out whatever a rejected attack may change, such as a last
     * message.
     */
    @Override
    public Map<String, Object> observe(Object game) {
        return Map.of(
                "shots", call(game, "shotCount"),
                "phase", (boolean) call(game, "allSunk") ? "finished" : "playing",
                "state", List.of(field(game, "ships"), field(game, "shots")));
    }

    // Override reset, tick, place, ready or end only if the learner's game has them. Each works like attack.
    // A reset that builds a new game here would test this file and nothing else.
}
