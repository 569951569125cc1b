"""Brings the JSON files of versions 1 and 2 up to date."""

from typing import Any

from ..schemas import Stored


def migrated(schema: type[Stored], data: dict[str, Any], version: int) -> dict[str, Any]:
    """Return the data of a file of that schema and version, as the present version has it."""
    return schema.migrated(data, version)
