"""Whether a move that was chosen before the other side's reply is still the one that was meant."""

from collections.abc import Iterable

from ...bridge import Position, Reason
from ...coach.facts import losing_line
from ...rules import GridRules
from ..problems import WindowProblem


def unchanged(rules: GridRules, before: Position, now: Position, cells: Iterable[int]) -> bool:
    return all(rules.owner(before, cell) == rules.owner(now, cell) for cell in cells)


def obstacle(rules: GridRules, before: Position, now: Position, move: int) -> Reason | None:
    """Return why the move, which was chosen in the earlier position, must not be played unseen."""
    path = rules.paths[move]
    if not unchanged(rules, before, now, [path.take, *rules.pushed(path)]):
        return WindowProblem.PREMOVE_CHANGED
    return WindowProblem.PREMOVE_LOSES if losing_line(rules, now, move) else None
