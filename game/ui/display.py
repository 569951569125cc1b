"""The one window, kept in step with the player's preferences."""

import os
import re
import sys
from contextlib import suppress
from typing import Final

import pygame

from ..bridge import InputError
from ..formats.schemas import Preferences
from ..installation import ASSETS
from ..text.translation import LANGUAGES
from .layout import Spot, clamp
from .problems import WindowProblem
from .screen_reader import ScreenReader
from .sound import close_mixer

_SMALLEST: Final = (560, 480)
_SURROUND: Final = (16, 96)  # what the window's frame, its title and a task bar may take
_KEY_REPEAT: Final = (400, 45)  # milliseconds before a held key repeats, and between repeats
_LANGUAGE_VARIABLES: Final = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_SDL_HINTS: Final = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_WINDOWS_DPI_SCALING": "1",
    "SDL_IME_SHOW_UI": "1",
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",
}


def require_community_edition() -> None:
    if not getattr(pygame, "IS_CE", False):
        raise InputError(WindowProblem.WRONG_PYGAME)


def _start_video() -> str:
    """Return the name of the driver that SDL chose."""
    for name, value in _SDL_HINTS.items():
        os.environ.setdefault(name, value)
    os.environ["SDL_VIDEO_X11_WMCLASS"] = "cubeline"  # importing pygame set it to the script's name
    try:
        pygame.display.init()
    except pygame.error as error:
        raise InputError(WindowProblem.NO_VIDEO, detail=error) from None
    driver = pygame.display.get_driver()
    if driver == "x11":
        # Frames are drawn in memory, so sending them through OpenGL only costs time.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    return driver


def fall_back_to_memory() -> str:
    """Accept whichever video driver SDL finds, even "offscreen", and return its name."""
    os.environ["SDL_VIDEODRIVER"] = _start_video()
    return os.environ["SDL_VIDEODRIVER"]


def system_language() -> str:
    """Return the first of the user's languages that the window speaks, or else English."""
    return next((code for code in _preferred_languages() if code in LANGUAGES), "en")


def _preferred_languages() -> list[str]:
    if sys.platform in ("win32", "darwin"):
        return [one["language"] for one in pygame.system.get_pref_locales()]
    # SDL puts LANG first and ignores the LC_ variables. `gettext.find` has the right order, but
    # would pass over English, which has no catalog.
    setting = next(filter(None, map(os.environ.get, _LANGUAGE_VARIABLES)), "")
    codes = (re.split("[_.@-]", name)[0] for name in setting.split(":"))
    return ["en" if code in ("C", "POSIX") else code for code in codes]


def message_box(text: str) -> None:
    """Show an error while there is no window to say it in."""
    with suppress(pygame.error):
        pygame.display.message_box("Cubeline", text, message_type="error")


class Display:
    """The window, its size and its surface."""

    def __init__(self, preferences: Preferences) -> None:
        driver = _start_video()
        # With no screen SDL reports no error, and opens a window that nobody can see. pygame
        # has no call that asks for a real screen, so the name of the driver has to tell.
        if driver in ("offscreen", "dummy") and driver != os.environ.get("SDL_VIDEODRIVER"):
            raise InputError(WindowProblem.NO_DISPLAY)
        self._preferences = preferences
        self._full_screen = False
        self._typing: pygame.Rect | None = None
        room = [
            side - lost
            for side, lost in zip(pygame.display.get_desktop_sizes()[0], _SURROUND, strict=True)
        ]
        least = list(map(min, _SMALLEST, room))
        size = list(map(clamp, preferences.window, least, room))
        self.window = pygame.Window(
            "Cubeline", size, resizable=True, allow_high_dpi=True, hidden=True
        )
        self.screen_reader = ScreenReader(self.window)  # Windows needs it before the first show
        self.window.show()
        self.window.minimum_size = least
        pygame.key.stop_text_input()
        with suppress(pygame.error, OSError):
            self.window.set_icon(pygame.image.load(ASSETS / "icon.png"))
        pygame.key.set_repeat(*_KEY_REPEAT)

    @property
    def surface(self) -> pygame.Surface:
        return self.window.get_surface()

    def pixel(self, pointer: Spot) -> Spot:
        """Return the pixel under the pointer. On a dense screen the two scales differ."""
        width, height = self.window.size
        across = self.surface.width / width
        down = self.surface.height / height
        return (pointer[0] + 0.5) * across, (pointer[1] + 0.5) * down

    def take_text(self, field: pygame.Rect | None) -> None:
        """Take typed text for a field. With None stop, or an input method would swallow keys."""
        if field == self._typing:
            return
        self._typing = field
        ratio = self.window.size[0] / self.surface.width
        if field:
            pygame.key.set_text_input_rect([side * ratio for side in field])
            pygame.key.start_text_input()
        else:
            pygame.key.stop_text_input()

    def resized(self) -> None:
        if not self._full_screen:
            self._preferences.window = self.window.size

    def set_full_screen(self, wanted: bool) -> None:
        if wanted != self._full_screen:
            self._full_screen = wanted
            with suppress(pygame.error):
                if self._full_screen:
                    self.window.set_fullscreen(desktop=True)
                else:
                    self.window.set_windowed()

    def close(self) -> None:
        self.window.destroy()
        close_mixer()
        pygame.display.quit()
