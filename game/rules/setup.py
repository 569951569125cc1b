"""The symmetric setup: the sides take turns to place a cube, each mirrored by an opposing one."""

import random

from ..bridge import GOING, Position, lookahead
from .errors import RulesProblem
from .grid import GridRules


def opposite(rules: GridRules, cell: int) -> int:
    return rules.cells - 1 - cell


def placed(rules: GridRules, position: Position, cell: int) -> Position:
    """Return the position after the side to move has placed a cube there."""
    next_mine = position.theirs | 1 << opposite(rules, cell)
    return Position(next_mine, position.mine | 1 << cell, 1 - position.side)


def setup_refusal(rules: GridRules, position: Position, cell: int) -> RulesProblem | None:
    if cell == opposite(rules, cell):
        return RulesProblem.SETUP_CENTRE
    if rules.owner(position, cell) is not None:
        return RulesProblem.SETUP_MARKED
    after = placed(rules, position, cell)
    return None if rules.verdict(after.mine, after.theirs) == GOING else RulesProblem.SETUP_LINE


def open_cells(rules: GridRules, position: Position) -> list[int]:
    return [cell for cell in range(rules.cells) if setup_refusal(rules, position, cell) is None]


def choose_cell(rules: GridRules, position: Position, thoughtful: bool) -> int:
    """Return where a computer places its cube."""
    cells = open_cells(rules, position)
    if not thoughtful:
        return random.choice(cells)
    # A little chance keeps its setups from all being alike.
    replies = (
        lookahead.move_scores(rules, placed(rules, position, cell).batch(), 2) for cell in cells
    )
    dangers = [float(scores.max()) + random.uniform(0, 6) * lookahead.POINT for scores in replies]
    return cells[dangers.index(min(dangers))]
