"""Takes the square that makes its own longest line shortest."""

import sys


def longest_line(n: int, board: str, cell: int, marble: str) -> int:
    row, column = divmod(cell, n)

    def run(down: int, right: int) -> int:
        r, c, length = row + down, column + right, 0
        while 0 <= r < n and 0 <= c < n and board[r * n + c] == marble:
            r, c, length = r + down, c + right, length + 1
        return length

    directions = ((0, 1), (1, 0), (1, 1), (1, -1))
    return max(1 + run(down, right) + run(-down, -right) for down, right in directions)


def main() -> None:
    n, board = int(sys.argv[1]), sys.argv[3]
    marble = "w" if board.count("w") == board.count("b") else "b"
    empty = [cell for cell, letter in enumerate(board) if letter == "."]
    cell = min(empty, key=lambda cell: longest_line(n, board, cell, marble))
    print(board[:cell] + marble + board[cell + 1 :])


main()
