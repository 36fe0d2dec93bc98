"""An L game bot: python3 bot.py "3 1 W 1 1 4 4 2 4 E" SECONDS prints a move, as in 1 2 E 4 4 2 1.

A state is the L that moves, the two neutral pieces and the other L. An L is the x and y of its
corner, from 1 at the top left, and the direction of its foot. Whoever cannot move the L loses.
"""

import random
import sys
import time
from typing import NamedTuple

Cell = tuple[int, int]
FEET = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
BOARD = frozenset((x, y) for x in range(1, 5) for y in range(1, 5))


class State(NamedTuple):
    mover: frozenset[Cell]
    neutrals: frozenset[Cell]
    other: frozenset[Cell]


def cells_of(x: int, y: int, foot: str) -> frozenset[Cell]:
    """The long leg runs across the foot, toward the side where there is room."""
    right, down = (0, 1 if y <= 2 else -1) if foot in "EW" else (1 if x <= 2 else -1, 0)
    leg = [(x + step * right, y + step * down) for step in range(3)]
    return frozenset([*leg, (x + FEET[foot][0], y + FEET[foot][1])])


PLACEMENTS = {f"{x} {y} {foot}": cells_of(x, y, foot) for x, y in sorted(BOARD) for foot in FEET}


def legal_moves(state: State) -> dict[str, State]:
    """Each move, with the state after it, in which the other side is the mover."""
    moves = {}
    for move, cells in PLACEMENTS.items():
        if cells != state.mover and cells <= BOARD - state.neutrals - state.other:
            moves[move] = State(state.other, state.neutrals, cells)
            for old in state.neutrals:
                for new in BOARD - cells - state.neutrals - state.other:
                    shifted = state.neutrals - {old} | {new}
                    moves[f"{move} {old[0]} {old[1]} {new[0]} {new[1]}"] = State(state.other, shifted, cells)
    return moves


def choose(state: State, deadline: float) -> str:
    # YOUR SEARCH GOES HERE. Return before time.time() reaches the deadline.
    return random.choice(list(legal_moves(state)))


def main() -> None:
    words = sys.argv[1].split()
    neutrals = frozenset((int(words[at]), int(words[at + 1])) for at in (3, 5))
    state = State(PLACEMENTS[" ".join(words[:3])], neutrals, PLACEMENTS[" ".join(words[7:])])
    # Starting Python has taken some of the time already.
    print(choose(state, time.time() + 0.7 * float(sys.argv[2])))


if __name__ == "__main__":
    main()
