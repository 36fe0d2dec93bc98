"""Takes the first empty square, whatever comes of it."""

import sys

board: str = sys.argv[3]
marble: str = "w" if board.count("w") == board.count("b") else "b"
print(board.replace(".", marble, 1))
