"""A line of text to type in."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Final

from ...bridge import InputError, printable
from ...storage.policies import MOST_NAME_LENGTH
from .. import clipboard
from ..context import Ui
from ..controls import Control
from ..keys import Key
from ..layout import Area, clamp
from ..metrics import Radius, Space
from ..problems import WindowProblem
from ..states import Typing
from ..theme import BODY, SMALL, Style

_NEARLY_FULL: Final = 0.8  # the share of the limit from which a field counts its characters
_DRAWN_AROUND_CARET: Final = 190  # characters each way, as a canvas draws only so many on a line
_LINE: Final = 1.5  # the thickness of the caret and of the outline
_LINE_BREAKS: Final = re.compile(r"[\r\n\u2028\u2029]+")


@dataclass
class _Edit:
    """An open field. Its text goes to the `commit` that it had when it was opened."""

    text: str
    stored: str
    commit: Callable[[str], object]
    subject: object
    most: int
    caret: int
    selected: bool = True  # all of it, so that typing replaces it

    def insert(self, typed: str) -> None:
        """Put the text in at the caret, or refuse all of it if it does not fit."""
        typed = _LINE_BREAKS.sub(" ", typed.strip("\r\n"))
        before = "" if self.selected else self.text[: self.caret]
        after = "" if self.selected else self.text[self.caret :]
        text = before + printable(typed, len(typed)) + after
        if len(text) > self.most:
            raise InputError(WindowProblem.FIELD_FULL, count=len(text), most=self.most)
        self.text = text
        self.caret = len(text) - len(after)
        self.selected = False

    def key(self, key: Key) -> None:
        places = {"left": self.caret - 1, "right": self.caret + 1, "home": 0, "end": len(self.text)}
        if key.name in places:
            self.caret = clamp(places[key.name], 0, len(self.text))
            self.selected = False
        elif key.name in ("backspace", "delete") and self.selected:
            self.insert("")
        elif key.name == "delete" or (key.name == "backspace" and self.caret > 0):
            if key.name == "backspace":
                self.caret -= 1
            self.text = self.text[: self.caret] + self.text[self.caret + 1 :]
        elif key.command and key.name == "a":
            self.selected = True


def field(
    ui: Ui,
    name: str,
    area: Area,
    text: str,
    commit: Callable[[str], object],
    hint: str = "",
    quiet: bool = False,
    style: Style = BODY,
    most: int = MOST_NAME_LENGTH,
    subject: object = None,
) -> None:
    """Draw a field. Enter or leaving commits, and Esc does not.

    `commit` may refuse with an InputError; after Enter the field then stays open. `subject` is what
    the text belongs to: when that changes, the field closes and the former subject gets the text.
    A quiet field looks like a plain value, set to the right, until it is pointed at.
    """
    if ui.controls.focused == name:
        edit = ui.keep(name, lambda: _Edit(text, text, commit, subject, most, caret=len(text)))
        if edit.subject == subject:
            _add_open(ui, name, area, hint, edit)
            _draw_open(ui, area, edit, quiet, style)
            return
        ui.controls.focus(None)
        ui.moving = True  # what this frame has drawn may be from before the commit
    # A control that takes presses and keys gets the focus when it is clicked.
    hovered = ui.add(
        Control(
            name,
            area,
            press=lambda _: None,
            key=lambda _: False,
            role="field",
            name=hint,
            state=text,
        )
    )
    if hovered or not quiet:
        ui.box(area, ui.theme.back, Radius.INNER)
    ink = ui.theme.text if text and not quiet else ui.theme.muted
    ui.text(text or hint, _inside(area, quiet), style, ink, "right" if quiet else "left")


def _inside(area: Area, quiet: bool) -> Area:
    return area.inset(Space.SMALL if quiet else Space.MEDIUM, 0)


def _commit(ui: Ui, edit: _Edit) -> bool:
    """Hand over the text if it has changed, and return whether it was accepted."""
    stored = edit.stored
    if edit.text == stored:
        return True
    edit.stored = edit.text  # first, as a commit that moves the focus would commit again
    ui.dialog_problem = None
    try:
        edit.commit(edit.text)
    except InputError as error:
        edit.stored = stored
        ui.refuse(error)
        return False
    return True


def _add_open(ui: Ui, name: str, area: Area, hint: str, edit: _Edit) -> None:
    def insert(typed: str) -> None:
        try:
            edit.insert(typed)
        except InputError as error:
            ui.refuse(error)

    def close() -> None:
        if not _commit(ui, edit):
            edit.selected = True
        elif ui.controls.focused == name:
            ui.controls.focus(None)

    def key(pressed: Key) -> bool:
        if pressed.name == "escape":
            edit.text = edit.stored
            ui.dialog_problem = None
        if pressed.name in ("enter", "escape"):
            close()
        elif pressed.command and pressed.name == "v":
            insert(clipboard.paste())
        else:
            edit.key(pressed)
        return pressed.name not in ("f1", "f11")

    selection = (0, len(edit.text)) if edit.selected else (edit.caret, edit.caret)
    ui.add(
        Control(
            name,
            area,
            press=lambda _: edit.key(Key("end")),
            key=key,
            typed=insert,
            leave=partial(_commit, ui, edit),
            role="field",
            name=hint,
            state=Typing(edit.text, *selection),
        )
    )


def _draw_open(ui: Ui, area: Area, edit: _Edit, quiet: bool, style: Style) -> None:
    theme = ui.theme
    inside = _inside(area, quiet)
    ui.box(area, theme.back, Radius.INNER)
    ui.box(area, theme.accent, Radius.INNER, line=_LINE)
    if len(edit.text) >= edit.most * _NEARLY_FULL:
        count = f"{len(edit.text)}/{edit.most}"
        ink = theme.bad if len(edit.text) >= edit.most else theme.muted
        ui.text(count, inside.cut_right(ui.width(count, SMALL), Space.SMALL), SMALL, ink, "right")
    start = max(0, edit.caret - _DRAWN_AROUND_CARET)
    shown = edit.text[start : edit.caret + _DRAWN_AROUND_CARET]
    caret = ui.width(edit.text[start : edit.caret], style)
    width = ui.width(shown, style)
    left = (
        inside.right - width if quiet and width < inside.w else min(inside.x, inside.right - caret)
    )
    with ui.clipped(inside.inset(-Space.HAIR, 0)):
        words = Area(left, area.centery - ui.leading(style) / 2, width, ui.leading(style))
        if edit.selected:
            ui.box(words, theme.chosen, Space.HAIR)
        ui.text(shown, words, style)
        ui.box(Area(left + caret, words.y, _LINE, words.h), theme.accent, 0)
