import java.io.File;
import java.util.Scanner;

/** A game with one fixed ship, which also makes a temporary file. */
public class Game {
    public static void main(String[] arguments) throws Exception {
        File.createTempFile("game", null);
        Scanner input = new Scanner(System.in);
        while (input.hasNextLine()) {
            System.out.println(input.nextLine().matches("B[234]") ? "Hit" : "Miss");
        }
    }
}
