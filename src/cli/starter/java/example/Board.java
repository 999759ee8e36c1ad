import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A small submission, to try the adapter on. */
public class Board {
    private final int rows;
    private final int cols;
    private final Map<String, Set<List<Integer>>> ships = new HashMap<>();
    private final Set<List<Integer>> shots = new HashSet<>();

    public Board(int rows, int cols) {
        this.rows = rows;
        this.cols = cols;
    }

    public void place(String name, int length, int row, int col, boolean isVertical) {
        Set<List<Integer>> ship = new HashSet<>();
        for (int step = 0; step < length; step++) {
            List<Integer> cell = isVertical ? List.of(row + step, col) : List.of(row, col + step);
            if (!isOnBoard(cell) || shipAt(cell) != null) {
                throw new IllegalArgumentException("no room for " + name);
            }
            ship.add(cell);
        }
        ships.put(name, ship);
    }

    /** Takes what a player typed, such as "3,4". */
    public String guess(String typed) {
        if (!typed.matches("\\d{1,2},\\d{1,2}")) {
            return allSunk() ? "ignored" : "invalid";
        }
        String[] parts = typed.split(",");
        return guess(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]));
    }

    public String guess(int row, int col) {
        List<Integer> cell = List.of(row, col);
        if (allSunk()) {
            return "ignored";
        }
        if (!isOnBoard(cell)) {
            return "invalid";
        }
        if (!shots.add(cell)) {
            return "repeat";
        }
        Set<List<Integer>> ship = shipAt(cell);
        if (ship == null) {
            return "miss";
        }
        return shots.containsAll(ship) ? "sunk" : "hit";
    }

    public int shotCount() {
        return shots.size();
    }

    public boolean allSunk() {
        return ships.values().stream().allMatch(shots::containsAll);
    }

    private boolean isOnBoard(List<Integer> cell) {
        return cell.get(0) >= 0 && cell.get(0) < rows && cell.get(1) >= 0 && cell.get(1) < cols;
    }

    private Set<List<Integer>> shipAt(List<Integer> cell) {
        for (Set<List<Integer>> ship : ships.values()) {
            if (ship.contains(cell)) {
                return ship;
            }
        }
        return null;
    }
}
