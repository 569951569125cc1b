"""Learning curves as CSV: a row for each point, with all that was measured there."""

import csv
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, Final, NamedTuple

import msgspec
from msgspec import Meta

from ..bridge import LONGEST_NAME, OPTIONS, FileProblem, InputError, Tally, checked_text, require
from ..rules.catalogue import two_player_rules
from ..text.numbers import file_size
from .migrations.curves import migrate_row
from .problems import FormatProblem
from .spreadsheet import csv_bytes, has_columns, unescaped

Row = Mapping[str, Any]  # by column; an empty cell is left out

VERSION: Final = 3
_MOST_BYTES: Final = 100_000_000
_Count = Annotated[int, Meta(ge=0, le=2**53)]
_Share = Annotated[float, Meta(ge=0, le=1)]
_Number = Annotated[float, Meta(ge=-1e12, le=1e12)]
_Report = dict[str, tuple[_Count, _Count, _Count]]


def column_of(setting: str) -> str:
    """Return a setting's column, which is named as its flag is."""
    return setting.replace("_", "-")


_SETTINGS: Final[dict[str, Any]] = {
    column_of(name): {int: _Count, float: _Number}.get(option.kind, str)
    for name, option in OPTIONS.items()
}
# Each version appends its columns, so that a column also keeps its place.
_VERSION_1: Final[dict[str, Any]] = {
    **dict.fromkeys(("agent", "game", "learner"), str),
    "run": _Count,
    **dict.fromkeys(("practice_opponent", "test_opponent"), str),
    **dict.fromkeys(("games_practised", "test_games", "won", "drawn", "lost"), _Count),
}
_VERSION_2: Final[dict[str, Any]] = {
    **dict.fromkeys(("format", "practice_depth", "test_depth", "games"), _Count),
    "against": str,
    **dict.fromkeys(("seed", "alpha", "gamma", "exploration", "epsilon", "epsilon-end"), str),
    **dict.fromkeys(("algorithm", "trace", "update", "discount-slips", "initial", "win"), str),
    **dict.fromkeys(("loss", "draw-first", "draw-second", "symmetry", "cutoff", "batch"), str),
    **dict.fromkeys(("memory", "width", "inputs", "search", "teacher"), str),
}
_VERSION_3: Final[dict[str, Any]] = {
    **dict.fromkeys(("random_won", "random_drawn", "random_lost", "exam_positions"), _Count),
    **dict.fromkeys(("exam", "exam_random", "exam_master"), _Share),
    **dict.fromkeys(("rating", "rating_low", "rating_high"), _Number),
    "rating_games": _Count,
    **dict.fromkeys(("thinking", "thinking_low", "thinking_high"), _Number),
    "thinking_games": _Count,
    **dict.fromkeys(("td_error", "opening_value"), _Number),
    **dict.fromkeys(("explored", "perfect"), _Share),
    "table_size": _Count,
    **dict.fromkeys(("report", "lesson", "varied"), str),
}
_COLUMNS: Final = _VERSION_1 | _VERSION_2 | _VERSION_3 | _SETTINGS
_NEEDED: Final = ("game", "test_opponent", "games_practised", "won", "drawn", "lost")

is_curves_csv = partial(has_columns, tuple(_VERSION_1))


class Test(NamedTuple):
    """How a curve was measured. Two curves can be compared only if theirs are equal."""

    game: str
    opponent: str
    handicap: int  # the opponent's


@dataclass(frozen=True)
class RunCurve:
    """One run, as its rows. It needs no agent, and may come from anybody's learner."""

    rows: tuple[Row, ...]

    def fact(self, column: str) -> Any:
        """Return what the run began with in that column, or an empty string."""
        return self.rows[0].get(column, "")

    @property
    def test(self) -> Test:
        return Test(self.fact("game"), self.fact("test_opponent"), self.fact("test-handicap") or 0)

    @property
    def games(self) -> int:
        return int(self.rows[-1]["games_practised"])

    @cached_property
    def report(self) -> dict[str, Tally]:
        """The results against each opponent at the end of the run, if it had a report card."""
        results = msgspec.json.decode(self.rows[-1].get("report", "{}"), type=_Report)
        return {opponent: Tally(*counts) for opponent, counts in results.items()}


def report_cell(report: Iterable[tuple[str, Tally]]) -> str | None:
    results = dict(report)
    return json.dumps(results) if results else None


def _lines(curve: RunCurve) -> bytes:
    return csv_bytes((map(row.get, _COLUMNS) for row in curve.rows), first=False)


def curves_csv(curves: Iterable[RunCurve]) -> bytes:
    return b"".join([csv_bytes([_COLUMNS]), *map(_lines, curves)])


class GrowingCurves:
    """An experiment's CSV, to which runs are added in any order. Each is spelled out only once."""

    def __init__(self) -> None:
        self._runs: dict[int, bytes] = {}

    def add(self, index: int, curve: RunCurve) -> None:
        self._runs[index] = _lines(curve)

    def csv(self) -> bytes:
        """Return the runs so far, in order. Another thread may be adding one."""
        runs = self._runs.copy()
        return b"".join([curves_csv([]), *(runs[index] for index in sorted(runs))])


def _value(column: str, text: str) -> Any:
    try:
        if column == "report":
            msgspec.json.decode(text, type=_Report)
        if _COLUMNS[column] is str:
            return checked_text(unescaped(text), LONGEST_NAME)
        return msgspec.convert(text, _COLUMNS[column], strict=False)
    except msgspec.DecodeError:
        raise InputError(FormatProblem.WRONG_CELL, column=column, text=text) from None


def _row(cells: Mapping[str, str | None]) -> Row:
    row = {name: _value(name, text) for name in _COLUMNS if (text := cells.get(name))}
    version = row.get("format", 1)
    require(version <= VERSION, FileProblem.LATER_VERSION, version=version)
    for name in _NEEDED:
        require(name in row, FormatProblem.WRONG_CELL, column=name, text="")
    two_player_rules(row["game"])
    OPTIONS["test_handicap"].check(row.get("test-handicap", 0))
    migrate_row(row, version)
    return row | {"format": VERSION}


def _rows(path: Path) -> Iterator[Row]:
    require(path.is_file(), FormatProblem.NOT_A_FILE)
    size = path.stat().st_size
    require(size <= _MOST_BYTES, FormatProblem.TOO_LARGE, size=file_size(_MOST_BYTES))
    require(is_curves_csv(path), FormatProblem.NOT_CURVES)
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as stream:
        reader = csv.DictReader(stream)
        try:
            yield from map(_row, reader)
        except csv.Error:
            raise InputError(FileProblem.DAMAGED) from None
        except InputError as error:
            raise InputError(FormatProblem.ON_LINE, line=reader.line_num, cause=error) from None


def _goes_on(last: Row, row: Row) -> bool:
    same_run = all(last.get(name) == row.get(name) for name in ("agent", "run", "seed"))
    same_test = RunCurve((last,)).test == RunCurve((row,)).test
    return same_run and same_test and row["games_practised"] > last["games_practised"]


def read_curves(path: Path, most_rows: int | None = None) -> Iterator[RunCurve]:
    """Yield the runs in a CSV file of any version, or raise an InputError that names the file."""
    run: list[Row] = []
    try:
        for row in islice(_rows(path), most_rows):
            if run and not _goes_on(run[-1], row):
                yield RunCurve(tuple(run))
                run = []
            run.append(row)
        require(run, FormatProblem.EMPTY)
    except (InputError, OSError) as error:
        raise InputError(FileProblem.UNREADABLE, path=path, cause=error) from None
    yield RunCurve(tuple(run))
