"""Cells, moves and positions as text: `b2`, `e3-a3`, `X../.O./... X`."""

import re
from typing import Final

from ai.errors import quoted
from ai.rules import Position
from game.errors import IllegalMoveError, NotationError
from game.rules.grid import GridGame, Path

MARKS: Final = "XO"
_MOVE: Final = re.compile(r"([a-z][0-9])(?:-?([a-z][0-9]))?")


def cell_name(game: GridGame, cell: int) -> str:
    row, column = divmod(cell, game.size)
    return f"{chr(ord('a') + column)}{game.size - row}"


def move_name(game: GridGame, move: int) -> str:
    take, put = (cell_name(game, cell) for cell in game.paths[move])
    return f"{take}-{put}" if game.slides else take


def parse_move(game: GridGame, position: Position, text: str) -> int:
    """The number of the move, if it is well formed and legal in the (unfinished) position."""
    found = _MOVE.fullmatch(text.strip().lower())
    if not found or bool(found[2]) != game.slides:
        raise NotationError(f"{quoted(text)} is not a {game.title} move: write it like {move_name(game, 0)}")
    cells = {cell_name(game, cell): cell for cell in range(game.cells)}
    names = found[1], found[2] or found[1]
    for name in names:
        if name not in cells:
            raise NotationError(f"{quoted(text)} is not a {game.title} move: the board has no cell {name}")
    path = Path(*(cells[name] for name in names))
    reason = game.refusal(position, path.take)
    if reason is None and path not in game.move_of:
        reason = (
            "a cube may not go back where it was"
            if path.take == path.put
            else "a cube goes in at an end of its own row or column"
        )
    if reason:
        raise IllegalMoveError(f"illegal move {text.strip()}: {reason}")
    return game.move_of[path]


def board_rows(game: GridGame, position: Position) -> list[str]:
    owners = (game.owner(position, cell) for cell in range(game.cells))
    text = "".join("." if owner is None else MARKS[owner] for owner in owners)
    return [text[start : start + game.size] for start in range(0, game.cells, game.size)]


def position_text(game: GridGame, position: Position) -> str:
    return f"{'/'.join(board_rows(game, position))} {MARKS[position.side]}"


def parse_position(game: GridGame, text: str) -> Position:
    def malformed(why: str) -> NotationError:
        return NotationError(f"{quoted(text)} is not a {game.title} position: {why}")

    words = text.upper().split()
    if len(words) != 2 or words[1] not in tuple(MARKS):
        raise malformed("give the rows, a space, then X or O for the side to move")
    rows = words[0].split("/")
    if len(rows) != game.size or any(len(row) != game.size for row in rows):
        raise malformed(f"it needs {game.size} rows of {game.size} cells, joined by /")
    cells = "".join(rows)
    if strange := sorted(set(cells) - set(MARKS + ".")):
        raise malformed(f"a cell is X, O or a dot, not {quoted(strange[0])}")
    side = MARKS.index(words[1])
    boards = [sum(1 << cell for cell, shown in enumerate(cells) if shown == mark) for mark in MARKS]
    return Position(boards[side], boards[1 - side], side)
