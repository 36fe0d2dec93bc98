import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * An n-k-coh-coh bot: java Bot N K BOARD SECONDS prints the new board.
 *
 * <p>A board is its rows, one after another, in w, b and . for empty. Whoever makes k in a row loses.
 */
public class Bot {
    static final int[][] DIRECTIONS = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};

    static int n;
    static int k;

    static char toMove(String board) {
        return board.chars().filter(marble -> marble != '.').count() % 2 == 0 ? 'w' : 'b';
    }

    static List<Integer> legalMoves(String board) {
        List<Integer> moves = new ArrayList<>();
        for (int square = 0; square < board.length(); square++) {
            if (board.charAt(square) == '.') moves.add(square);
        }
        return moves;
    }

    static String play(String board, int square) {
        return board.substring(0, square) + toMove(board) + board.substring(square + 1);
    }

    /** Whether the marble on this square is one of k in a row. */
    static boolean hasLine(String board, int square) {
        for (int[] step : DIRECTIONS) {
            int length = 1;
            for (int sign = -1; sign <= 1; sign += 2) {
                int row = square / n + sign * step[0];
                int column = square % n + sign * step[1];
                while (row >= 0 && row < n && column >= 0 && column < n
                        && board.charAt(row * n + column) == board.charAt(square)) {
                    length++;
                    row += sign * step[0];
                    column += sign * step[1];
                }
            }
            if (length >= k) return true;
        }
        return false;
    }

    static int choose(String board, long deadline) {
        // YOUR SEARCH GOES HERE. Return before System.currentTimeMillis() reaches the deadline.
        List<Integer> moves = legalMoves(board);
        return moves.get(new Random().nextInt(moves.size()));
    }

    public static void main(String[] arguments) {
        n = Integer.parseInt(arguments[0]);
        k = Integer.parseInt(arguments[1]);
        // Starting Java has taken some of the time already.
        long deadline = System.currentTimeMillis() + (long) (600 * Double.parseDouble(arguments[3]));
        System.out.println(play(arguments[2], choose(arguments[2], deadline)));
    }
}
