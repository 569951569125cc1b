"""Checks on the files that a command is told to write, so that a typo wipes no other file."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import permutations
from pathlib import Path
from typing import Final, NamedTuple

from ..bridge import TABLE_FORMAT, InputError, Message, policy_file
from ..formats.curves import is_curves_csv
from ..formats.json_policy.importing import is_exported_json
from ..formats.reader import read_file
from ..formats.spreadsheet import STANDINGS_COLUMNS, has_columns
from ..formats.table_csv import is_table_csv
from ..rules import DEFAULT_GAME, GAMES
from .atomic import SaveError, check_writable
from .problems import StorageProblem


class OutputKind(NamedTuple):
    """How to recognise a file of one kind, and what to say of another."""

    suffix: str
    matches: Callable[[Path], bool]
    otherwise: StorageProblem


POLICY_OUTPUT: Final = OutputKind(".npz", policy_file.is_policy_file, StorageProblem.NOT_A_POLICY)
CURVES_OUTPUT: Final = OutputKind(".csv", is_curves_csv, StorageProblem.NOT_A_CURVE)
TABLE_OUTPUT: Final = OutputKind(".csv", is_table_csv, StorageProblem.NOT_A_TABLE)
STANDINGS_OUTPUT: Final = OutputKind(
    ".csv", partial(has_columns, STANDINGS_COLUMNS), StorageProblem.NOT_STANDINGS
)
JSON_OUTPUT: Final = OutputKind(".json", is_exported_json, StorageProblem.NOT_A_JSON_POLICY)


def _is_record(path: Path) -> bool:
    """Return whether the file is one game and no more, and so has nothing else to lose."""
    with suppress(InputError):
        return not read_file(path, GAMES[DEFAULT_GAME]).notes
    return False


def _begins_with(start: bytes, path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.read(len(start)) == start


RECORD_OUTPUT: Final = OutputKind(".txt", _is_record, StorageProblem.NOT_A_RECORD)
PICTURE_OUTPUT: Final = OutputKind(
    ".png", partial(_begins_with, b"\x89PNG"), StorageProblem.NOT_A_PICTURE
)
SOLUTION_OUTPUT: Final = OutputKind(
    ".table", partial(_begins_with, TABLE_FORMAT.encode()), StorageProblem.NOT_A_SOLUTION
)


def check_outputs(*outputs: tuple[Path | None, OutputKind]) -> None:
    """Raise SaveError unless each path is writable, and is new, empty or a file of its own kind."""
    given = [(path, kind) for path, kind in outputs if path]
    for (path, _), (other, _) in permutations(given, 2):
        # Some disks ignore case.
        one, two = (Path(os.path.realpath(each).casefold()) for each in (path, other))
        if one.is_relative_to(two):
            raise SaveError(path, Message(StorageProblem.SHARED))
    for path, kind in given:
        check_writable(path)
        try:
            if path.exists() and path.stat().st_size and not kind.matches(path):
                raise SaveError(path, Message(kind.otherwise))
        except OSError as error:
            raise SaveError(path, error) from None
