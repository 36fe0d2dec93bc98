import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * An L game bot: java Bot "3 1 W 1 1 4 4 2 4 E" SECONDS prints a move, as in 1 2 E 4 4 2 1.
 *
 * <p>A state is the L that moves, the two neutral pieces and the other L. An L is the x and y of its
 * corner, from 1 at the top left, and the direction of its foot. Whoever cannot move the L loses.
 */
public class Bot {
    /** Each field is a set of cells, a bit for each. */
    static class State {
        final int mover;
        final int neutrals;
        final int other;

        State(int mover, int neutrals, int other) {
            this.mover = mover;
            this.neutrals = neutrals;
            this.other = other;
        }
    }

    /** The cell's bit, or no bit if it is off the board. */
    static int cell(int x, int y) {
        return x >= 1 && x <= 4 && y >= 1 && y <= 4 ? 1 << (4 * (y - 1) + x - 1) : 0;
    }

    static String name(int index) {
        return (index % 4 + 1) + " " + (index / 4 + 1);
    }

    /** The long leg runs across the foot, toward the side where there is room. */
    static int cellsOf(int x, int y, char foot) {
        int footX = foot == 'E' ? 1 : foot == 'W' ? -1 : 0;
        int footY = foot == 'S' ? 1 : foot == 'N' ? -1 : 0;
        int right = footX != 0 ? 0 : x <= 2 ? 1 : -1;
        int down = footY != 0 ? 0 : y <= 2 ? 1 : -1;
        return cell(x, y) | cell(x + footX, y + footY) | cell(x + right, y + down) | cell(x + 2 * right, y + 2 * down);
    }

    /** Each move, with the state after it, in which the other side is the mover. */
    static Map<String, State> legalMoves(State state) {
        Map<String, State> moves = new LinkedHashMap<>();
        int blocked = state.neutrals | state.other;
        for (int corner = 0; corner < 16; corner++) {
            for (char foot : "NESW".toCharArray()) {
                int cells = cellsOf(corner % 4 + 1, corner / 4 + 1, foot);
                if (Integer.bitCount(cells) < 4 || cells == state.mover || (cells & blocked) != 0) continue;
                String move = name(corner) + " " + foot;
                moves.put(move, new State(state.other, state.neutrals, cells));
                for (int from = 0; from < 16; from++) {
                    for (int to = 0; to < 16; to++) {
                        if ((state.neutrals >> from & 1) == 0 || ((cells | blocked) >> to & 1) == 1) continue;
                        State after = new State(state.other, state.neutrals ^ 1 << from ^ 1 << to, cells);
                        moves.put(move + " " + name(from) + " " + name(to), after);
                    }
                }
            }
        }
        return moves;
    }

    static String choose(State state, long deadline) {
        // YOUR SEARCH GOES HERE. Return before System.currentTimeMillis() reaches the deadline.
        List<String> moves = new ArrayList<>(legalMoves(state).keySet());
        return moves.get(new Random().nextInt(moves.size()));
    }

    public static void main(String[] arguments) {
        // Starting Java has taken some of the time already.
        long deadline = System.currentTimeMillis() + (long) (600 * Double.parseDouble(arguments[1]));
        char[] text = arguments[0].replace(" ", "").toCharArray();
        int mover = cellsOf(text[0] - '0', text[1] - '0', text[2]);
        int neutrals = cell(text[3] - '0', text[4] - '0') | cell(text[5] - '0', text[6] - '0');
        int other = cellsOf(text[7] - '0', text[8] - '0', text[9]);
        System.out.println(choose(new State(mover, neutrals, other), deadline));
    }
}
