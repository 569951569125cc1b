"""Brings a row of a CSV of curves, of version 1 or 2, up to date."""

from typing import Any

from ...bridge import OPTIONS, current_opponent


def migrate_row(row: dict[str, Any], version: int) -> None:
    """Bring a row of that version up to date, in place."""
    if version >= 3:
        return
    for column in row.keys() & {"practice_opponent", "test_opponent", "against"}:
        row[column] = current_opponent(row[column], row["game"])
    # What an experiment varied showed only in the names of its runs, such as "alpha 0.5".
    flags = (part.partition(" ")[0] for part in row.get("agent", "").split(", "))
    known = {*OPTIONS, "games", "against"}
    if varied := [flag for flag in flags if flag.replace("-", "_") in known and flag in row]:
        row["varied"] = " ".join(varied)
