"""Learning curves as CSV: a row for each point, with all that was measured there."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, Final, NamedTuple, TextIO

import msgspec
from msgspec import Meta

from ..bridge import LONGEST_NAME, OPTIONS, FileProblem, InputError, Tally, checked_text, require
from ..rules.catalogue import two_player_rules
from ..text.numbers import file_size
from .migrations.curves import migrate_row
from .problems import FormatProblem
from .reader import encoding_of
from .spreadsheet import csv_bytes, has_columns, unescaped

Row = Mapping[str, Any]  # by column; an empty cell is left out

VERSION: Final = 3
_MOST_BYTES: Final = 100_000_000
_SAMPLE_BYTES: Final = 100_000  # from which the encoding is told
_MOST_TITLE_LINES: Final = 20
_LONGEST_HEADING: Final = 10_000
_GROUPED: Final = re.compile(r"[1-9]\d{0,2}([,.']\d{3})+")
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


def _number_text(text: str, whole: bool, decimal_comma: bool) -> str:
    """Return a number that a spreadsheet has spelled as we spell it."""
    text = re.sub(r"\s", "", text)
    if whole and _GROUPED.fullmatch(text):
        if text[-4] == ("," if decimal_comma else "."):
            raise ValueError(text)  # it may be five, or five thousand
        return re.sub(r"\D", "", text)
    return text.replace(",", ".") if decimal_comma else text


def _value(column: str, text: str, decimal_comma: bool) -> Any:
    kind = _COLUMNS[column]
    try:
        if column == "report":
            msgspec.json.decode(text, type=_Report)
        if kind is str:
            return checked_text(unescaped(text), LONGEST_NAME)
        number = _number_text(text, kind is _Count, decimal_comma)
        if number.endswith("%"):
            return msgspec.convert(float(number[:-1]) / 100, kind)
        return msgspec.convert(number, kind, strict=False)
    except InputError:
        raise
    except (msgspec.DecodeError, ValueError):
        raise InputError(FormatProblem.WRONG_CELL, column=column, text=text) from None


def _row(cells: Mapping[str, str], decimal_comma: bool) -> Row:
    row = {
        name: _value(name, text, decimal_comma)
        for name in _COLUMNS
        if (text := cells.get(name, "").strip())
    }
    version = row.get("format", 1)
    require(version <= VERSION, FileProblem.LATER_VERSION, version=version)
    for name in _NEEDED:
        require(name in row, FormatProblem.WRONG_CELL, column=name, text="")
    two_player_rules(row["game"])
    OPTIONS["test_handicap"].check(row.get("test-handicap", 0))
    migrate_row(row, version)
    return row | {"format": VERSION}


def _heading(stream: TextIO) -> tuple[list[str], str, int]:
    """Read as far as the columns' names. Return those, the delimiter and the number of the line."""
    for number in range(1, _MOST_TITLE_LINES + 1):
        line = stream.readline(_LONGEST_HEADING)
        for delimiter in ",;\t":
            with suppress(csv.Error):
                names = [
                    name.strip().lower() for name in next(csv.reader([line], delimiter=delimiter))
                ]
                if set(_NEEDED) <= set(names):
                    return names, delimiter, number
    raise InputError(FormatProblem.NOT_CURVES)


def _rows(path: Path) -> Iterator[Row]:
    require(path.is_file(), FormatProblem.NOT_A_FILE)
    size = path.stat().st_size
    require(size <= _MOST_BYTES, FormatProblem.TOO_LARGE, size=file_size(_MOST_BYTES))
    with path.open("rb") as raw:
        encoding = encoding_of(raw.read(_SAMPLE_BYTES))
    with path.open(encoding=encoding, errors="replace", newline="") as stream:
        names, delimiter, above = _heading(stream)
        reader = csv.reader(stream, delimiter=delimiter)
        try:
            for cells in reader:
                if "".join(cells).strip() and cells != names:  # two files may have been joined
                    yield _row(dict(zip(names, cells, strict=False)), delimiter != ",")
        except csv.Error:
            raise InputError(FileProblem.DAMAGED) from None
        except InputError as error:
            line = above + reader.line_num
            raise InputError(FormatProblem.ON_LINE, line=line, cause=error) from None


def read_curves(path: Path, most_rows: int | None = None) -> Iterator[RunCurve]:
    """Yield the runs in a CSV file of any version, or raise an InputError that names the file.

    A spreadsheet may have saved the file, and sorted its rows.
    """
    runs: list[dict[int, Row]] = []  # each by the games practised
    latest: dict[object, dict[int, Row]] = {}
    try:
        for row in islice(_rows(path), most_rows):
            whose = (*map(row.get, ("agent", "run", "seed")), RunCurve((row,)).test)
            games = row["games_practised"]
            if whose not in latest or games in latest[whose]:
                latest[whose] = {}
                runs.append(latest[whose])
            latest[whose][games] = row
        require(runs, FormatProblem.EMPTY)
    except (InputError, OSError) as error:
        raise InputError(FileProblem.UNREADABLE, path=path, cause=error) from None
    yield from (RunCurve(tuple(run[games] for games in sorted(run))) for run in runs)


def without_copies(curves: Iterable[RunCurve]) -> list[RunCurve]:
    """Return each run once, as a copy would pass for a second seed."""
    return list({_lines(curve): curve for curve in curves}.values())
