"""Finds a game in a chat message, which may have quoted it, wrapped it and put words round it."""

import re
from typing import Final

from .tokens import tidy

_QUOTE: Final = re.compile(r"^[>|* ]+")
_BEGINNING: Final = re.compile(r"(?=\bFormat: ?\d)")
_KEY: Final = re.compile(
    r"\b(Format|Game|Variant|Date|Handicap|Start|Result|Resigned|Out of time|Forfeited|Forfeit"
    r"|Agreed|Abandoned|Help|Practice|Profile|Clock|Time left|Note|[XO] name|[XO] profile|[XO]):"
)
_DASH: Final = re.compile(r"(?<=\b[a-z]\d)\s*[-\u2010-\u2015\u2212]\s*", re.IGNORECASE)
# Loose enough to take in a damaged move, which the reader then names.
_MOVE: Final = r"\b(?:[a-z]\d(?:-\w*|\b)|pass\b)"
_NUMBER: Final = r"(?<![\w:.])\d+\.\s*"
# A move with no number may be chat, unless it has a line to itself or the next round follows.
_ROUND: Final = re.compile(
    rf"{_NUMBER}{_MOVE}(?: {_MOVE})*|^{_MOVE}(?: {_MOVE})*(?=\W*$| {_NUMBER})",
    re.IGNORECASE | re.MULTILINE,
)
_ANNOTATION: Final = re.compile(r"\{|\(\s*\d+\.")


def records_in(message: str) -> list[str]:
    """Return each game in the message as a plain record, in order.

    A text with comments or side lines has none, as those would be lost.
    """
    if _ANNOTATION.search(message):
        return []
    text = _unwrapped(message)
    parts = _BEGINNING.split(text)[1:] or [text]
    return [record for part in parts if (record := _record(part))]


def lone_move(message: str) -> str:
    """Return the move in a message that has just one, and no header or move number, or ""."""
    text = _unwrapped(message)
    moves: list[str] = re.findall(_MOVE, text, re.IGNORECASE)
    is_record = _KEY.search(text) or re.search(_NUMBER + _MOVE, text, re.IGNORECASE)
    return moves[0] if len(moves) == 1 and not is_record else ""


def _unwrapped(message: str) -> str:
    lines = (_QUOTE.sub("", tidy(line)) for line in message.splitlines())
    return _DASH.sub("-", "\n".join(lines))


def _record(text: str) -> str:
    rounds = list(_ROUND.finditer(text))
    head = text[: rounds[0].start()] if rounds else text
    run_together = len(_KEY.findall(head.partition("\n")[0])) > 1
    if run_together:
        head = " ".join(head.split())
    _, *pieces = _KEY.split(re.sub(r"\b([XO])\n(?=name:|profile:)", r"\1 ", head))
    values = (value.partition("\n")[0].strip(" \"'`\u201c\u201d") for value in pieces[1::2])
    header = [f"{key}: {value}" for key, value in zip(pieces[::2], values, strict=True)]
    return "\n".join([*header, *(" ".join(one[0].split()) for one in rounds)])
