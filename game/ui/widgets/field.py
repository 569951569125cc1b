"""A line of text to type in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from ...bridge import InputError
from .. import clipboard
from ..context import Ui
from ..controls import Control
from ..keys import Key
from ..layout import Area
from ..theme import BODY, Style

_MOST_LETTERS: Final = 60


@dataclass
class _Edit:
    text: str
    caret: int
    most: int
    selected: bool = True  # all of it, so that typing replaces it

    def insert(self, typed: str) -> None:
        if self.selected:
            self.text, self.caret, self.selected = "", 0, False
        typed = "".join(filter(str.isprintable, typed))[: max(0, self.most - len(self.text))]
        self.text = self.text[: self.caret] + typed + self.text[self.caret :]
        self.caret += len(typed)

    def key(self, key: Key) -> None:
        places = {"left": self.caret - 1, "right": self.caret + 1, "home": 0, "end": len(self.text)}
        if key.name in places:
            self.caret, self.selected = max(0, min(places[key.name], len(self.text))), False
        elif key.name in ("backspace", "delete"):
            if self.selected:
                self.insert("")
            elif (at := self.caret - (key.name == "backspace")) >= 0:
                self.text, self.caret = self.text[:at] + self.text[at + 1 :], at
        elif key.command and key.name == "a":
            self.selected = True
        elif key.command and key.name == "v":
            self.insert(" ".join(clipboard.paste().split()))


def field(
    ui: Ui,
    name: str,
    area: Area,
    text: str,
    commit: Callable[[str], object],
    hint: str = "",
    quiet: bool = False,
    style: Style = BODY,
    most: int = _MOST_LETTERS,
) -> None:
    """Enter or leaving commits, and Esc does not. `commit` may refuse with an InputError.

    A quiet field looks like a plain value, set to the right, until it is pointed at.
    """
    theme, inside = ui.theme, area.inset(6 if quiet else 12, 0)
    if ui.controls.focused != name:
        hovered = ui.add(
            Control(
                name, area, press=lambda _: None, key=lambda _: False, role="field", name=hint, state=text
            )
        )
        if hovered or not quiet:
            ui.box(area, theme.back, 7)
        ink = theme.text if text and not quiet else theme.muted
        ui.text(text or hint, inside, style, ink, "right" if quiet else "left")
        return
    edit = ui.keep(name, lambda: _Edit(text, len(text), most))

    def leave() -> None:
        try:
            if edit.text != text:
                commit(edit.text)
        except InputError as error:
            ui.notices.refuse(error)

    def key(pressed: Key) -> bool:
        if pressed.name == "escape":
            edit.text = text
        if pressed.name in ("enter", "escape"):
            ui.controls.focus(None)
        edit.key(pressed)
        return pressed.name not in ("f1", "f11")

    ui.add(
        Control(
            name,
            area,
            press=lambda _: edit.key(Key("end")),
            key=key,
            typed=edit.insert,
            leave=leave,
            role="field",
            name=hint,
            state=edit.text,
        )
    )
    ui.box(area, theme.back, 7)
    ui.box(area, theme.accent, 7, line=1.5)
    caret, width = ui.width(edit.text[: edit.caret], style), ui.width(edit.text, style)
    left = inside.right - width if quiet and width < inside.w else min(inside.x, inside.right - caret)
    with ui.clipped(inside.inset(-2, 0)):
        words = Area(left, area.centery - ui.leading(style) / 2, width, ui.leading(style))
        if edit.selected:
            ui.box(words, theme.chosen, 2)
        ui.text(edit.text, words, style)
        ui.box(Area(left + caret, words.y, 1.5, words.h), theme.accent, 0)
