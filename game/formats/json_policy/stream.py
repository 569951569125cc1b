"""Reading a large JSON object piece by piece, as one `json.loads` would stall the window."""

import io
import json
import re
from collections.abc import Iterator
from itertools import count
from typing import Any, Final

from ...bridge import InputError
from ..problems import FormatProblem

_CHUNK: Final = 1 << 18
_LONGEST_MEMBER: Final = 1 << 16
_NAME: Final = re.compile(r'\s*(")')
_COLON: Final = re.compile(r"\s*:\s*")
_NEXT: Final = re.compile(r"\s*([,}])")


def members(stream: io.BufferedReader) -> Iterator[tuple[str, Any]]:
    """Yield each name and value of the object. Raise InputError where the JSON is broken."""
    encoding = json.detect_encoding(stream.peek(4)[:4])
    reader = io.TextIOWrapper(stream, encoding, errors="replace")
    decode = json.JSONDecoder().raw_decode
    text = reader.read(_CHUNK).lstrip()
    if not text.startswith("{"):
        raise InputError(FormatProblem.NOT_AN_OBJECT if text else FormatProblem.EMPTY)
    at = 1
    exhausted = False
    if text[1:].lstrip().startswith("}"):
        return
    for entry in count(1):
        if len(text) - at < _LONGEST_MEMBER and not exhausted:
            more = reader.read(_CHUNK)
            exhausted = not more
            text = text[at:] + more
            at = 0
        try:
            name, at = decode(text, _match(_NAME, text, at).start(1))
            value, at = decode(text, _match(_COLON, text, at).end())
            after = _match(_NEXT, text, at)
        except (ValueError, RecursionError):
            raise InputError(FormatProblem.BROKEN_ENTRY, entry=entry) from None
        at = after.end()
        yield name, value
        if after[1] == "}":
            break
    if text[at:].strip() or reader.read(_CHUNK).strip():
        raise InputError(FormatProblem.TRAILING_TEXT)


def _match(pattern: re.Pattern[str], text: str, at: int) -> re.Match[str]:
    found = pattern.match(text, at)
    if not found:
        raise ValueError
    return found
