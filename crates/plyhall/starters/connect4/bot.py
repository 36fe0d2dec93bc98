"""A Connect Four bot: python3 bot.py POSITION SECONDS prints a column, from 1.

A position is the columns played so far, as in 4453, or start. Here a board is a string for each
column, from the bottom up, in X for the first player and O for the second.
"""

import random
import sys
import time

COLUMNS = 8
ROWS = 12
ROWS_WRAP = True
DIAGONALS_WRAP = True
DIRECTIONS = [(0, 1, False), (1, 0, ROWS_WRAP), (1, 1, DIAGONALS_WRAP), (1, -1, DIAGONALS_WRAP)]


def legal_moves(board: "list[str]") -> "list[int]":
    return [column for column in range(COLUMNS) if len(board[column]) < ROWS]


def play(board: "list[str]", column: int) -> "list[str]":
    after = list(board)
    after[column] += "XO"[sum(map(len, board)) % 2]
    return after


def has_won(board: "list[str]", column: int) -> bool:
    """Whether the top piece of this column is one of four in a row."""
    for right, up, wraps in DIRECTIONS:
        length = 1
        for sign in (1, -1):
            for step in range(sign, 4 * sign, sign):
                x, y = column + step * right, len(board[column]) - 1 + step * up
                x = x % COLUMNS if wraps else x
                if not (0 <= x < COLUMNS and 0 <= y < len(board[x]) and board[x][y] == board[column][-1]):
                    break
                length += 1
        if length >= 4:
            return True
    return False


def choose(board: "list[str]", deadline: float) -> int:
    # YOUR SEARCH GOES HERE. Return before time.time() reaches the deadline.
    return random.choice(legal_moves(board))


def main() -> None:
    board = [""] * COLUMNS
    for digit in sys.argv[1].replace("start", ""):
        board = play(board, int(digit) - 1)
    # Starting Python has taken some of the time already.
    print(choose(board, time.time() + 0.7 * float(sys.argv[2])) + 1)


if __name__ == "__main__":
    main()
