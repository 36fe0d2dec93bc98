import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * A Connect Four bot: java Bot POSITION SECONDS prints a column, from 1.
 *
 * <p>A position is the columns played so far, as in 4453, or start. Here a board is a string for
 * each column, from the bottom up, in X for the first player and O for the second.
 */
public class Bot {
    static final int COLUMNS = 8;
    static final int ROWS = 12;
    static final boolean ROWS_WRAP = true;
    static final boolean DIAGONALS_WRAP = true;
    static final int[][] DIRECTIONS = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};

    static List<Integer> legalMoves(String[] board) {
        List<Integer> moves = new ArrayList<>();
        for (int column = 0; column < COLUMNS; column++) {
            if (board[column].length() < ROWS) moves.add(column);
        }
        return moves;
    }

    static String[] play(String[] board, int column) {
        String[] after = board.clone();
        after[column] = after[column].concat(String.join("", board).length() % 2 == 0 ? "X" : "O");
        return after;
    }

    /** Whether the top piece of this column is one of four in a row. */
    static boolean hasWon(String[] board, int column) {
        int row = board[column].length() - 1;
        for (int[] direction : DIRECTIONS) {
            boolean wraps = direction[1] == 0 ? ROWS_WRAP : DIAGONALS_WRAP;
            int length = 1;
            for (int sign = -1; sign <= 1; sign += 2) {
                for (int step = sign; Math.abs(step) < 4; step += sign) {
                    int x = column + step * direction[0];
                    int y = row + step * direction[1];
                    if (wraps) x = Math.floorMod(x, COLUMNS);
                    if (x < 0 || x >= COLUMNS || y < 0 || y >= board[x].length()) break;
                    if (board[x].charAt(y) != board[column].charAt(row)) break;
                    length++;
                }
            }
            if (length >= 4) return true;
        }
        return false;
    }

    static int choose(String[] board, long deadline) {
        // YOUR SEARCH GOES HERE. Return before System.currentTimeMillis() reaches the deadline.
        List<Integer> moves = legalMoves(board);
        return moves.get(new Random().nextInt(moves.size()));
    }

    public static void main(String[] arguments) {
        // Starting Java has taken some of the time already.
        long deadline = System.currentTimeMillis() + (long) (600 * Double.parseDouble(arguments[1]));
        String[] board = new String[COLUMNS];
        Arrays.fill(board, "");
        for (char digit : arguments[0].replace("start", "").toCharArray()) {
            board = play(board, digit - '1');
        }
        System.out.println(choose(board, deadline) + 1);
    }
}
