package fleetcheck;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One request of fleetcheck's protocol. Rows and columns count from 0. */
public final class Request {
    private final Map<?, ?> fields;

    Request(Map<?, ?> fields) {
        this.fields = fields;
    }

    /** Returns any field of the protocol, such as "house", as a Map, List, String, Number, Boolean or null. */
    public Object get(String name) {
        return fields.get(name);
    }

    public String rules() {
        return (String) get("rules");
    }

    public int rows() {
        return (int) ((Map<?, ?>) get("board")).get("rows");
    }

    public int cols() {
        return (int) ((Map<?, ?>) get("board")).get("cols");
    }

    /** Returns whether the game must lay its own fleet. Its ships then have only an id and a length. */
    public boolean isHidden() {
        return Boolean.TRUE.equals(get("hidden"));
    }

    public List<Ship> ships() {
        return shipsIn(get("ships"));
    }

    /** Returns the fleet of player 1 or 2, where two fleets are placed. */
    public List<Ship> fleet(int player) {
        return shipsIn(((Map<?, ?>) get("fleets")).get("p" + player));
    }

    /** Returns the coordinate as a player would type it, which may be junk. */
    public String text() {
        return (String) get("text");
    }

    /** Returns whether the row and the column both fit in an int. They may still be off the board. */
    public boolean hasWholeNumbers() {
        return get("row") instanceof Integer && get("col") instanceof Integer;
    }

    /** Returns the row. If an int cannot hold what was typed, the request is unsupported. */
    public int row() {
        return required(Integer.class, get("row"));
    }

    /** Returns the column. If an int cannot hold what was typed, the request is unsupported. */
    public int col() {
        return required(Integer.class, get("col"));
    }

    /** Returns the player who acts, or 0 if the request names none. */
    public int by() {
        return get("by") == null ? 0 : (int) get("by");
    }

    /** Returns the id of the ship in a `place` request. */
    public String ship() {
        return (String) get("ship");
    }

    /** Returns the direction of the ship in a `place` request. */
    public boolean isVertical() {
        return "vertical".equals(get("orientation"));
    }

    private static List<Ship> shipsIn(Object list) {
        List<Ship> ships = new ArrayList<>();
        for (Object ship : (List<?>) list) {
            ships.add(new Ship((Map<?, ?>) ship));
        }
        return ships;
    }

    private static <T> T required(Class<T> type, Object value) {
        if (!type.isInstance(value)) {
            throw new Unsupported();
        }
        return type.cast(value);
    }

    /** A ship of a `start` request. A bad ship may lack a start, a direction or cells, which is then unsupported. */
    public static final class Ship {
        private final Map<?, ?> fields;

        Ship(Map<?, ?> fields) {
            this.fields = fields;
        }

        public String id() {
            return (String) fields.get("id");
        }

        public int length() {
            return required(Integer.class, fields.get("length"));
        }

        /** Returns the row of the top or left end. */
        public int row() {
            return cell(fields.get("at"))[0];
        }

        /** Returns the column of the top or left end. */
        public int col() {
            return cell(fields.get("at"))[1];
        }

        public boolean isVertical() {
            return required(String.class, fields.get("orientation")).equals("vertical");
        }

        /** Returns each cell as its row and its column. */
        public List<int[]> cells() {
            List<int[]> cells = new ArrayList<>();
            for (Object pair : required(List.class, fields.get("cells"))) {
                cells.add(cell(pair));
            }
            return cells;
        }

        private static int[] cell(Object pair) {
            List<?> parts = required(List.class, pair);
            return new int[] {required(Integer.class, parts.get(0)), required(Integer.class, parts.get(1))};
        }
    }
}
