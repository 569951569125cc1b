"""CSV that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Final

STANDINGS_COLUMNS: Final = (
    "rank",
    "name",
    "rating",
    "low",
    "high",
    "wins",
    "draws",
    "losses",
    "score",
    "forfeits",
)


def csv_bytes(rows: Iterable[Iterable[object]], first: bool = True) -> bytes:
    """Return the rows as CSV. The `first` part of a file gets the byte-order mark, for Excel."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig" if first else "utf-8", "replace")


def _cell(value: object) -> object:
    """Return the value, quoted if a spreadsheet would take it for a formula."""
    return f"'{value}" if isinstance(value, str) and _is_formula(value) else value


def _is_formula(text: str) -> bool:
    return text.lstrip().startswith(("=", "+", "-", "@"))


def unescaped(cell: str) -> str:
    """Return a cell's text without the quote that kept it from being a formula."""
    return cell[1:] if cell.startswith("'") and _is_formula(cell[1:]) else cell


def has_columns(columns: Sequence[str], path: Path) -> bool:
    """Return whether the file begins with those column names."""
    with path.open(encoding="utf-8-sig", errors="replace") as stream:
        return stream.readline(1000).startswith(",".join(columns))
