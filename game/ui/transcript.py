"""What a frame showed, in reading order, for a screen reader. It is kept only while one is listening."""

from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

from .controls import Control, Part
from .layout import Area


class _Words(NamedTuple):
    text: str
    area: Area
    leading: bool  # whether they come first in the name of a control that has several


class Transcript:
    """The controls and the words of one frame, in the order in which they were drawn."""

    def __init__(self) -> None:
        self._entries: list[Control | Part | _Words] = []
        self.caption = (
            ""  # the last heading or label, which names a control that has no words of its own
        )
        self.news: dict[str, tuple[str, Hashable]] = {}

    def clear(self) -> None:
        self._entries = []

    def add(self, entry: Control | Part) -> None:
        if isinstance(entry, Control) and entry.role != "button" and entry.role != "radio":
            entry.name = entry.name or self.caption
        self._entries.append(entry)

    def add_words(self, words: str, area: Area, names: bool) -> None:
        if words.strip():
            self.caption = words if names else self.caption
            self._entries.append(_Words(words, Area(area), names))

    def parts(self, focused: str | None) -> list[Part]:
        """Words that were drawn on a control become its name, or are dropped if it has one."""
        parts: list[Part] = []
        owners: list[
            tuple[int, bool]
        ] = []  # places in `parts`, and whether each is named by its words
        seen = Counter[str]()
        for entry in self._entries:
            if isinstance(entry, Control) and entry.parts:
                parts += entry.parts() if entry.id == focused else map(_unfocused, entry.parts())
            elif isinstance(entry, Control) and (entry.click or entry.tabbed):
                if entry.role not in ("group", "image"):
                    owners.append((len(parts), not entry.name))
                parts.append(
                    Part(
                        entry.id,
                        entry.role,
                        entry.name,
                        entry.area,
                        entry.click,
                        entry.state,
                        focused=entry.id == focused,
                    )
                )
            elif isinstance(entry, Part):
                owners += [(len(parts), False)] if entry.role == "button" else []
                parts.append(entry)
            elif isinstance(entry, _Words):
                on = (
                    owner
                    for owner in reversed(owners[-3:])
                    if parts[owner[0]].area.collidepoint(entry.area.center)
                )
                if not (owner := next(on, None)):
                    seen[entry.text] += 1
                    parts.append(
                        Part(
                            f"words:{seen[entry.text]}:{entry.text}",
                            "label",
                            entry.text,
                            entry.area,
                        )
                    )
                elif owner[1]:
                    part = parts[owner[0]]
                    pieces = (entry.text, part.name) if entry.leading else (part.name, entry.text)
                    parts[owner[0]] = part._replace(name=", ".join(filter(None, pieces)))
        return parts


def _unfocused(part: Part) -> Part:
    return part._replace(focused=False, children=tuple(map(_unfocused, part.children)))
