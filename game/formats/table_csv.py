"""A learned table as CSV: a row for each value."""

from collections.abc import Callable
from functools import partial
from typing import IO, Final

import numpy as np

from ..bridge import Agent, Position, table_of
from ..rules.catalogue import GAMES
from ..rules.grid import GridRules
from ..rules.notation import move_name, position_text
from .spreadsheet import csv_bytes, has_columns

_COLUMNS: Final = ("position", "move", "value", "visits", "format")
_VERSION: Final = 1
_ROWS_PER_PASS: Final = 5000

is_table_csv = partial(has_columns, _COLUMNS)


def _position(rules: GridRules, key: int) -> str:
    """Return a key as text. An entry for both colours is written with X to move, where X can be."""
    # A key has the mover's cells, above them the other side's, and above those the side to move.
    board = (1 << rules.cells) - 1
    mine = key & board
    theirs = key >> rules.cells & board
    side = key >> 2 * rules.cells if rules.slides else int(theirs.bit_count() > mine.bit_count())
    return position_text(rules, Position(mine, theirs, side))


def write_table(agent: Agent, stream: IO[bytes], progress: Callable[[float], object]) -> None:
    """Write the agent's table, and tell `progress` the share that is done."""
    rules = GAMES[agent.info.game]
    entries = table_of(agent.policy).entries
    names = [
        move_name(rules, move) if agent.info.spec.has_move_values else ""
        for move in range(len(rules.moves))
    ]
    stream.write(csv_bytes([_COLUMNS]))
    for start in range(0, len(entries), _ROWS_PER_PASS):
        part = entries.take(np.arange(start, min(start + _ROWS_PER_PASS, len(entries))))
        positions = [_position(rules, key) for key in part.keys.tolist()]
        visits = part.visits.tolist()
        listed = zip(
            part.owners().tolist(), part.columns.tolist(), part.values.tolist(), strict=True
        )
        rows = (
            (positions[row], names[column], float(f"{value:.7g}"), visits[row], _VERSION)
            for row, column, value in listed
        )
        stream.write(csv_bytes(rows, first=False))
        progress(start / len(entries))
