"""Key presses by name, the same on every keyboard layout."""

import sys
from typing import Final, NamedTuple

import pygame

COMMAND_NAME: Final = "Cmd" if sys.platform == "darwin" else "Ctrl"
DIRECTIONS: Final = {"right": (1, 0), "down": (0, 1), "left": (-1, 0), "up": (0, -1)}

_NAMED: Final = {
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_SPACE: "space",
    pygame.K_ESCAPE: "escape",
    pygame.K_TAB: "tab",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_DELETE: "delete",
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_HOME: "home",
    pygame.K_END: "end",
    pygame.K_PAGEUP: "page up",
    pygame.K_PAGEDOWN: "page down",
    pygame.K_F1: "f1",
    pygame.K_F11: "f11",
}
_LETTERS: Final = {pygame.KSCAN_A + index: chr(ord("a") + index) for index in range(26)}


class Key(NamedTuple):
    """A key press, by name."""

    name: str
    command: bool = False
    shift: bool = False

    @property
    def activates(self) -> bool:
        return self.name in ("enter", "space")


def read_key(event: pygame.Event) -> Key:
    """Return the key of an event. A letter that is not Latin is named by its place."""
    code = event.key
    place = getattr(event, "scancode", 0)
    held = getattr(event, "mod", 0)
    if code in _NAMED:
        name = _NAMED[code]
    elif code < 128 and chr(code).isalnum():
        name = chr(code).lower()
    elif 0 < code < 128:
        name = ""
    else:
        name = _LETTERS.get(place, "")
    command_key = pygame.KMOD_GUI if sys.platform == "darwin" else pygame.KMOD_CTRL
    # Windows reports AltGr as Ctrl with Alt, and that types a letter.
    command = held & command_key and not held & pygame.KMOD_ALT
    return Key(name, bool(command), bool(held & pygame.KMOD_SHIFT))
