"""Forgets that it may be Black, and so forfeits half its games."""

import sys

board: str = sys.argv[3]
last: int = board.rindex(".")
print("Thinking! Please wait...")
print(board[:last] + "w" + board[last + 1 :])
