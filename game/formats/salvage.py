"""Finds what is still whole in a damaged `progress.json`."""

import json
import re
from typing import Any, Final

import msgspec

from .schemas import Profile

_KEY: Final = re.compile(rf'"({"|".join(Profile.__struct_fields__)})"\s*:\s*')


def salvaged_profiles(raw: bytes) -> list[Profile]:
    """Return the players in that file, each with those of their values that can still be read."""
    text = raw.decode("utf-8", "replace")
    decoder = json.JSONDecoder()
    found: list[dict[str, Any]] = [{"id": ""}]  # the first player is always there
    keys_seen: set[str] = set()
    for match in _KEY.finditer(text):
        key = match[1]
        if key == "id" or key in keys_seen:
            found.append({})
            keys_seen.clear()
        keys_seen.add(key)
        try:
            value, _ = decoder.raw_decode(text, match.end())
            msgspec.convert({key: value}, Profile)
        except (ValueError, RecursionError, msgspec.ValidationError):
            continue
        found[-1][key] = value
    # Values whose id is lost must not go to another player.
    by_id = {fields["id"]: fields for fields in found if "id" in fields}
    return msgspec.convert(list(by_id.values()), list[Profile])
