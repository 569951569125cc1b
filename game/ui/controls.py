"""Who gets an event. Drawing registers controls, and input goes to those of the last frame."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from .keys import Key
from .layout import Area, Spot
from .states import State

Action = Callable[[], object]


Role = Literal[
    "button",
    "radio",
    "switch",
    "slider",
    "field",
    "menu",
    "item",
    "group",
    "grid",
    "row",
    "cell",
    "label",
    "image",
]


class Part(NamedTuple):
    """Something that a screen reader can reach."""

    id: str
    role: Role
    name: str
    area: Area
    click: Action | None = None
    state: State = None  # whether it is on, or its value
    children: tuple["Part", ...] = ()
    focused: bool = False
    enabled: bool = True


@dataclass
class Control:
    """An area of the window, and what it does with input."""

    id: str
    area: Area
    click: Action | None = None  # by the mouse, Enter or Space
    press: Callable[[Spot], object] | None = None
    drag: Callable[[Spot], object] | None = None
    release: Callable[[Spot], object] | None = None
    wheel: Callable[[float], object] | None = None
    key: Callable[[Key], bool] | None = None  # true if it used the key
    typed: Callable[[str], object] | None = None
    leave: Action | None = None  # the focus has gone elsewhere
    tabbed: bool = True
    seen: Area | None = None  # the part that is not scrolled out of sight, if any may be

    # For a screen reader. With no name, the words that are drawn on it name it.
    role: Role = "button"
    name: str = ""
    state: State = None
    parts: Callable[[], list[Part]] | None = None  # that stand in its place

    def under(self, spot: Spot) -> bool:
        return (self.area if self.seen is None else self.seen).collidepoint(spot)


class Controls:
    """The controls of the last frame, and which has the pointer and the focus."""

    def __init__(self) -> None:
        self.all: dict[str, Control] = {}  # the later lies on top
        self.pointer: Spot | None = None
        self.hovered: str | None = None
        self.held: str | None = None
        self.focused: str | None = None
        self.by_keyboard = False  # the focus is shown only to someone who is using it
        self._pressed: str | None = None
        self._leave: Action | None = None  # of the focused control, which may vanish from a frame

    def activate(self, click: Action) -> None:
        """Run an action for a screen reader, whose user works without the pointer."""
        self.by_keyboard = True
        if self.text_field:
            self.focus(None)  # as a click by the pointer does
        click()

    def add(self, control: Control) -> None:
        self.all[control.id] = control
        if control.id == self.focused:
            self._leave = control.leave

    def settle(self) -> bool:
        """Forget controls that the frame did not draw. Return whether it is already out of date."""
        vanished = self.focused is not None and self.focused not in self.all
        if vanished:
            self.focus(None)
        before = self.hovered
        self.hovered = self._id_at(self.pointer)
        return vanished or before != self.hovered

    def focus(self, control_id: str | None) -> None:
        if control_id == self.focused:
            return
        leave = self._leave
        self.focused = control_id
        self._leave = None
        if leave:
            leave()

    def move(self, spot: Spot | None) -> None:
        self.pointer = spot
        self.hovered = self._id_at(spot)
        held = self._get(self.held)
        if spot and held and held.drag:
            held.drag(spot)

    def press(self, spot: Spot, again: bool = False) -> None:
        """Press the mouse button.

        `again` is for the second half of a double click, which must not hit what the first half
        uncovered.
        """
        self.pointer = spot
        self.by_keyboard = False
        target = self._id_at(spot)
        if again and target != self._pressed:
            return
        self.hovered = target
        self.held = target
        self._pressed = target
        control = self._get(target)
        self.focus(control.id if control and control.key and control.press else None)
        if control and control.press:
            control.press(spot)

    def release(self, spot: Spot) -> None:
        control = self._get(self.held)
        self.held = None
        if control and control.release:
            control.release(spot)
        elif control and control.click and control.id == self._id_at(spot):
            control.click()

    def wheel(self, notches: float) -> None:
        for control in reversed(self.all.values()):
            if control.wheel and self.pointer and control.under(self.pointer):
                control.wheel(notches)
                return

    @property
    def text_field(self) -> Area | None:
        """The area of the focused control if that takes text, or None."""
        control = self._get(self.focused)
        return control.area if control and control.typed else None

    def typed(self, text: str) -> None:
        control = self._get(self.focused)
        if control and control.typed:
            control.typed(text)

    def key(self, key: Key) -> bool:
        """Offer a key to the focused control, and return whether it was used."""
        control = self._get(self.focused)
        if key.name == "tab" and not key.command:
            self.step_focus(-1 if key.shift else 1)
        elif control and control.key and control.key(key):
            pass
        elif control and control.click and key.activates:
            control.click()
        else:
            return False
        self.by_keyboard = True
        return True

    def step_focus(self, step: int) -> None:
        """Move the focus to the next stop for Tab, or with -1 to the one before."""
        order = [control.id for control in self.all.values() if control.tabbed]
        if order:
            at = order.index(self.focused) + step if self.focused in order else min(step, 0)
            self.focus(order[at % len(order)])
            self.by_keyboard = True

    def _get(self, control_id: str | None) -> Control | None:
        return self.all.get(control_id or "")

    def _id_at(self, spot: Spot | None) -> str | None:
        under = (
            control.id for control in reversed(self.all.values()) if spot and control.under(spot)
        )
        return next(under, None)
