"""A Tetris bot. For each piece it reads a line of JSON and prints a line of commands.

b moves the piece left, m right, and n turns it; then it drops. Boards and pieces are lists of rows
from the top, in x and space. One run plays one game, so it can count the pieces to learn the deal.
"""

import json
import random
import sys

Rows = list[str]


def turn(piece: Rows) -> Rows:
    return ["".join(column) for column in zip(*reversed(piece))]


def cells(piece: Rows, row: int, column: int) -> set[tuple[int, int]]:
    return {(row + r, column + c) for r, line in enumerate(piece) for c, x in enumerate(line) if x == "x"}


def fits(board: Rows, piece: Rows, row: int, column: int) -> bool:
    return all(r < len(board) and 0 <= c < 10 and board[r][c] == " " for r, c in cells(piece, row, column))


def drop(board: Rows, piece: Rows, column: int) -> Rows:
    """The board after the piece has landed and full rows have gone."""
    row = 0
    while fits(board, piece, row + 1, column):
        row += 1
    added = cells(piece, row, column)
    rows = [
        "".join("x" if (r, c) in added else x for c, x in enumerate(line)) for r, line in enumerate(board)
    ]
    kept = [line for line in rows if " " in line]
    return [" " * 10] * (len(board) - len(kept)) + kept


def legal_moves(board: Rows, piece: Rows, column: int) -> dict[str, Rows]:
    """The commands for each place that the piece can reach, with the board after its drop."""
    places, seen = [("", piece, column)], [(piece, column)]
    for commands, shape, x in places:
        for key, new_shape, new_x in (("b", shape, x - 1), ("m", shape, x + 1), ("n", turn(shape), x)):
            if (new_shape, new_x) not in seen and fits(board, new_shape, 0, new_x):
                seen.append((new_shape, new_x))
                places.append((commands + key, new_shape, new_x))
    return {commands: drop(board, shape, x) for commands, shape, x in places}


def choose(board: Rows, piece: Rows, column: int, next_piece: "Rows | None") -> str:
    # YOUR SEARCH GOES HERE.
    return random.choice(list(legal_moves(board, piece, column)))


def main() -> None:
    for line in sys.stdin:
        request = json.loads(line)
        print(choose(request["board"], request["piece"], request["col"], request["next"]), flush=True)


if __name__ == "__main__":
    main()
