"""What a frame showed, in reading order. It is kept only while a screen reader listens."""

from collections import Counter
from collections.abc import Hashable
from typing import Final, NamedTuple

from .controls import Control, Part
from .layout import Area

_RECENT: Final = 3  # how many of the last controls some words may have been drawn on


class _Holder(NamedTuple):
    """A part that words may be drawn on."""

    place: int  # in the list of parts
    takes_name: bool  # whether those words name it


class _Words(NamedTuple):
    text: str
    area: Area
    leading: bool  # whether they come first in the name of a control that has several


class Transcript:
    """The controls and the words of one frame, in the order in which they were drawn."""

    def __init__(self) -> None:
        self._entries: list[Control | Part | _Words] = []
        self.caption = ""  # the last heading or label, which names a control that has no words
        self.news: dict[str, tuple[str, Hashable]] = {}

    def clear(self) -> None:
        self._entries = []

    def add(self, entry: Control | Part) -> None:
        if isinstance(entry, Control) and entry.role not in ("button", "radio"):
            entry.name = entry.name or self.caption
        self._entries.append(entry)

    def add_words(self, words: str, area: Area, names: bool) -> None:
        if words.strip():
            self.caption = words if names else self.caption
            self._entries.append(_Words(words, Area(area), names))

    def parts(self, focused: str | None) -> list[Part]:
        """Return the parts of the frame. Words drawn on a control name it, unless it has a name."""
        parts: list[Part] = []
        holders: list[_Holder] = []
        labels = Counter[str]()
        for entry in self._entries:
            if isinstance(entry, _Words):
                if not _give_words(entry, holders, parts):
                    labels[entry.text] += 1
                    label_id = f"words:{labels[entry.text]}:{entry.text}"
                    parts.append(Part(label_id, "label", entry.text, entry.area))
            elif isinstance(entry, Part):
                if entry.role == "button":
                    holders.append(_Holder(len(parts), takes_name=False))
                parts.append(entry)
            elif entry.parts:
                parts += entry.parts() if entry.id == focused else map(_unfocused, entry.parts())
            elif entry.click or entry.tabbed:
                if entry.role not in ("group", "image"):
                    holders.append(_Holder(len(parts), takes_name=not entry.name))
                part = Part(entry.id, entry.role, entry.name, entry.area, entry.click, entry.state)
                parts.append(part._replace(focused=entry.id == focused))
        return parts


def _give_words(words: _Words, holders: list[_Holder], parts: list[Part]) -> bool:
    """Give the words to the part that they were drawn on, and return whether there is one."""
    for place, takes_name in reversed(holders[-_RECENT:]):
        part = parts[place]
        if part.area.collidepoint(words.area.center):
            if takes_name:
                pieces = (words.text, part.name) if words.leading else (part.name, words.text)
                parts[place] = part._replace(name=", ".join(filter(None, pieces)))
            return True
    return False


def _unfocused(part: Part) -> Part:
    return part._replace(focused=False, children=tuple(map(_unfocused, part.children)))
