"""How a JSON policy writes positions and moves."""

import re
from functools import lru_cache
from typing import Final

import numpy as np

from ...bridge import Array, Positions
from ...rules import GAMES, MovePath

RULES: Final = GAMES["quixo"]
_MOVE: Final = re.compile(
    r"\((?:np\.int\d+\()?([0-4])\)?,(?:np\.int\d+\()?([0-4])\)?\);(?:Move\.)?([A-Z]+)"
)
_POSITION: Final = re.compile(r"[b01]{25}[01]")
_DECORATION: Final = str.maketrans({"b": "?"} | dict.fromkeys("[] \t\r\n"))
_BITS: Final = 1 << np.arange(RULES.cells)


def _ends(cell: int) -> dict[str, int]:
    row, column = divmod(cell, 5)
    return {"TOP": column, "BOTTOM": 20 + column, "LEFT": 5 * row, "RIGHT": 5 * row + 4}


MOVE_NAMES: Final = tuple(
    f"({take % 5}, {take // 5});Move.{end}"
    for take, put in RULES.paths
    for end, cell in _ends(take).items()
    if cell == put
)


@lru_cache(maxsize=1024)
def read_move(text: str) -> int | None:
    """Return the move that the text names, or None."""
    found = _MOVE.fullmatch(text.replace(" ", ""))
    if not found:
        return None
    take = int(found[1]) + 5 * int(found[2])
    return RULES.move_of.get(MovePath(take, _ends(take).get(found[3], take)))


def read_position(text: str) -> str | None:
    """Return a letter for each cell and one for the side to move, or None if it is no position."""
    letters = text.translate(_DECORATION).replace("-1", "b")
    return letters if _POSITION.fullmatch(letters) else None


def boards(letters: list[str]) -> tuple[Positions, Array]:
    """Return the positions that `read_position` gave, and the side to move in each."""
    digits = np.frombuffer("".join(letters).encode(), np.uint8) - ord("0")
    cells, sides = np.hsplit(digits.reshape(-1, RULES.cells + 1), [RULES.cells])
    mine, theirs = (((cells == side) @ _BITS).astype(np.uint32) for side in (sides, 1 - sides))
    return Positions(mine, theirs, 0), sides[:, 0]


def position_names(positions: Positions) -> list[str]:
    cells = np.full((positions.size, RULES.cells + 2), ord("b"), np.uint8)
    for board, side in ((positions.mine, positions.side), (positions.theirs, 1 - positions.side)):
        cells[:, :-2][board[:, None] & _BITS != 0] = ord("0") + side
    cells[:, -2] = ord("0") + positions.side
    cells[:, -1] = ord(" ")
    return cells.tobytes().decode().replace("b", "-1").split()
