"""Cells, moves and positions as text: `b2`, `e3-a3`, `X../.O./... X`."""

import re
from functools import cache, partial
from string import ascii_lowercase
from typing import Final

from ..bridge import Message, Position
from .errors import IllegalMoveError, NotationError, RulesProblem
from .grid import GridRules, MovePath

MARKS: Final = "XO"
_PASS: Final = "pass"
# The cell that is taken, the cell where it goes in, and "p" for a dot that points at the partner.
_MOVE: Final = re.compile(r"([a-z][0-9])(?:-?([a-z][0-9])(p)?)?")


def cell_name(rules: GridRules, cell: int) -> str:
    row, column = divmod(cell, rules.size)
    return f"{ascii_lowercase[column]}{rules.size - row}"


@cache
def _cells_by_name(rules: GridRules) -> dict[str, int]:
    return {cell_name(rules, cell): cell for cell in range(rules.cells)}


def move_name(rules: GridRules, move: int) -> str:
    if move == rules.pass_move:
        return _PASS
    take, put = (cell_name(rules, cell) for cell in rules.paths[move])
    if rules.points_at_partner(move):
        return f"{take}-{put}p"
    return f"{take}-{put}" if rules.slides else take


def example_move(rules: GridRules) -> str:
    return move_name(rules, 0 if rules.slides else rules.cells // 2)


def illegal(move: str, cause: RulesProblem) -> IllegalMoveError:
    return IllegalMoveError(RulesProblem.ILLEGAL, move=move, cause=Message(cause))


def not_a_move(rules: GridRules, text: object) -> NotationError:
    example = example_move(rules)
    return NotationError(RulesProblem.NOT_A_MOVE, text=text, game=rules.title, example=example)


def parse_move(rules: GridRules, position: Position, text: str) -> int:
    """Return the move that the text names, if it is legal in the unfinished position."""
    typed = text.strip().lower()
    if typed == _PASS and rules.pass_move is not None:
        if not rules.must_pass(position):
            raise illegal(_PASS, RulesProblem.NO_PASS)
        return rules.pass_move
    found = _MOVE.fullmatch(typed)
    if not found or bool(found[2]) != rules.slides or (found[3] and not rules.has_partners):
        raise not_a_move(rules, text)
    cells = _cells_by_name(rules)
    names = found[1], found[2] or found[1]
    for name in names:
        if name not in cells:
            raise NotationError(RulesProblem.NO_SUCH_CELL, text=text, game=rules.title, cell=name)
    path = MovePath(*(cells[name] for name in names))
    reason = rules.refusal(position, path.take)
    if reason is None and path not in rules.move_of:
        reason = RulesProblem.SAME_PLACE if path.take == path.put else RulesProblem.WRONG_END
    if reason:
        raise illegal(text.strip(), reason)
    move = rules.move_of[path]
    return rules.with_other_dot(move) if found[3] else move


def board_rows(rules: GridRules, position: Position) -> list[str]:
    owners = (rules.holder(position, cell) for cell in range(rules.cells))
    text = "".join("." if owner is None else rules.marks[owner] for owner in owners)
    return [text[start : start + rules.size] for start in range(0, rules.cells, rules.size)]


def board_text(rules: GridRules, position: Position) -> str:
    """Return the board on several lines, with the names of the rows and columns."""
    rows = (
        f"{rules.size - index} {' '.join(row)}"
        for index, row in enumerate(board_rows(rules, position))
    )
    return "\n".join([*rows, f"  {' '.join(ascii_lowercase[: rules.size])}"])


def position_text(rules: GridRules, position: Position) -> str:
    return f"{'/'.join(board_rows(rules, position))} {rules.marks[rules.seat(position)]}"


def parse_position(rules: GridRules, text: str) -> Position:
    malformed = partial(
        NotationError, text=text, game=rules.title, size=rules.size, marks=", ".join(rules.marks)
    )

    words = text.upper().split()
    if strange := [letter for letter in "".join(words) if letter not in rules.marks + "./"]:
        raise malformed(RulesProblem.WRONG_MARK, letter=strange[0])
    if len(words) != 2 or words[1] not in tuple(rules.marks):
        raise malformed(RulesProblem.NO_SIDE)
    rows = words[0].split("/")
    if len(rows) != rules.size or any(len(row) != rules.size for row in rows):
        raise malformed(RulesProblem.WRONG_SHAPE)
    cells = "".join(rows)
    boards = [
        sum(1 << cell for cell, shown in enumerate(cells) if shown == mark) for mark in rules.marks
    ]
    return rules.position_of(boards, rules.marks.index(words[1]))
