"""The symmetric setup: before play the sides take turns to place a cube, each answered by an opposing one."""

import random
from typing import Final

from ai.rules import GOING, Position
from ai.search.lookahead import move_scores
from game.rules.grid import GridGame

MOST_CUBES: Final = 4  # that each side places


def opposite(game: GridGame, cell: int) -> int:
    return game.cells - 1 - cell


def placed(game: GridGame, position: Position, cell: int) -> Position:
    return Position(position.theirs | 1 << opposite(game, cell), position.mine | 1 << cell, 1 - position.side)


def refusal(game: GridGame, position: Position, cell: int) -> str | None:
    if cell == opposite(game, cell):
        return "the centre stays blank"
    if game.owner(position, cell) is not None:
        return "choose a blank cube"
    after = placed(game, position, cell)
    return None if game.verdict(after.mine, after.theirs) == GOING else "the setup may not complete a line"


def open_cells(game: GridGame, position: Position) -> list[int]:
    return [cell for cell in range(game.cells) if refusal(game, position, cell) is None]


def choose_cell(game: GridGame, position: Position, thoughtful: bool) -> int:
    cells = open_cells(game, position)
    if not thoughtful:
        return random.choice(cells)
    # A little chance keeps its setups from all being alike.
    return min(
        cells,
        key=lambda cell: (
            int(move_scores(game, placed(game, position, cell).batch(), 2).max()) + random.uniform(0, 6)
        ),
    )
