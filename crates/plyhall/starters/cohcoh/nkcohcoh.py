"""An n-k-coh-coh bot: python3 nkcohcoh.py N K BOARD SECONDS prints the new board.

A board is its rows, one after another, in w, b and . for empty. Whoever makes k in a row loses.
"""

import random
import sys
import time

DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]


def to_move(board: str) -> str:
    return "w" if board.count("w") == board.count("b") else "b"


def legal_moves(board: str) -> "list[int]":
    return [square for square, marble in enumerate(board) if marble == "."]


def play(board: str, square: int) -> str:
    return board[:square] + to_move(board) + board[square + 1 :]


def has_line(board: str, n: int, k: int, square: int) -> bool:
    """Whether the marble on this square is one of k in a row."""
    for down, right in DIRECTIONS:
        length = 1
        for sign in (1, -1):
            row, column = square // n + sign * down, square % n + sign * right
            while 0 <= row < n and 0 <= column < n and board[row * n + column] == board[square]:
                length, row, column = length + 1, row + sign * down, column + sign * right
        if length >= k:
            return True
    return False


def choose(board: str, n: int, k: int, deadline: float) -> int:
    # YOUR SEARCH GOES HERE. Return before time.time() reaches the deadline.
    return random.choice(legal_moves(board))


def main() -> None:
    n, k, board, seconds = int(sys.argv[1]), int(sys.argv[2]), sys.argv[3], float(sys.argv[4])
    # Starting Python has taken some of the time already.
    print(play(board, choose(board, n, k, time.time() + 0.7 * seconds)))


if __name__ == "__main__":
    main()
