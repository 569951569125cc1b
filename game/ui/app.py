"""The loop: take events, let time pass, and draw if anything changed."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

import pygame

from game import log
from game.home import Home
from game.rules.grid import GridGame
from game.store.folders import user_folder
from game.store.preferences import ANIMATIONS
from game.ui.context import Ui
from game.ui.display import Display
from game.ui.keys import read_key
from game.ui.layout import Spot
from game.ui.shell import Shell
from game.ui.theme import THEMES

_FRAME: Final = 1 / 60
# pygame's own wait for events wakes every millisecond; napping costs far less.
_NAP: Final = 0.03
_WAKEFUL: Final = 0.5  # seconds after the last frame for which it keeps looking at the full rate
_MOST_FAILURES: Final = 5  # in a row, after which it is clear that the window cannot go on


class App:
    def __init__(self, home: Home) -> None:
        self.home = home
        self.ui = Ui(home.notices)
        self.shell = Shell(home, self.ui)
        self.display = Display(home.preferences)
        self.running = True
        self._dirty = True
        self._stale = True  # the controls on record may no longer be those that would be drawn

    def run(self, after_frame: Callable[[], None] = lambda: None) -> None:
        # A working thread keeps the interpreter this long each time that the window asks for it back.
        sys.setswitchinterval(0.0005)
        last = drawn_at = time.perf_counter()
        failures = 0
        while self.running:
            now = time.perf_counter()
            seconds, last, drawn = now - last, now, False
            try:
                drawn, failures = self.frame(seconds), 0
            except Exception as error:
                if (failures := failures + 1) >= _MOST_FAILURES:
                    raise
                self._recover(error)
            after_frame()
            drawn_at = now if drawn else drawn_at
            period = (
                _FRAME
                if now - drawn_at < _WAKEFUL or self.home.host.thinking or self.home.advisor.busy
                else _NAP
            )
            time.sleep(max(0, now + period - time.perf_counter()))

    def frame(self, seconds: float) -> bool:
        """True if it drew."""
        for event in pygame.event.get():
            self._handle(event)
        changes = self.home.poll(), self.shell.update(seconds), self.home.notices.age(seconds)
        if not (self._dirty or self.ui.moving or any(changes)):
            return False
        self.display.follow_preferences()
        self._draw(seconds)
        self.display.window.flip()
        if self.ui.controls.held is None:
            self.home.save_changes()
        return True

    def close(self) -> None:
        self.ui.controls.focus(None)
        # Writing a large agent takes seconds, and a window that hangs meanwhile invites being killed.
        self.display.window.hide()
        try:
            self.home.close()
        finally:
            self.display.close()

    def _draw(self, seconds: float) -> None:
        self.ui.theme = THEMES[self.home.preferences.theme]
        self.ui.begin(self.display.surface, seconds, ANIMATIONS[self.home.preferences.animation])
        self.shell.draw()
        self._dirty, self._stale = self.ui.controls.settle(), False

    def _spot(self, event: pygame.Event) -> Spot:
        x, y = self.display.pixel(event.pos)
        return x / self.ui.scale, y / self.ui.scale

    def _handle(self, event: pygame.Event) -> None:
        controls, kind = self.ui.controls, event.type
        acts = kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.KEYDOWN, pygame.TEXTINPUT)
        if self._stale and (acts or controls.held):
            self._draw(0)
        if kind in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.running = False
        elif kind == pygame.MOUSEMOTION:
            controls.move(self._spot(event))
        elif kind == pygame.WINDOWLEAVE:
            controls.move(None)
        elif kind == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            controls.press(self._spot(event), again=getattr(event, "clicks", 1) == 2)
        elif kind == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            controls.release(self._spot(event))
        elif kind == pygame.MOUSEWHEEL:
            controls.wheel(getattr(event, "precise_y", event.y))
        elif kind == pygame.KEYDOWN:
            self.shell.key(read_key(event))
        elif kind == pygame.TEXTINPUT:
            controls.typed(event.text)
        elif kind == pygame.DROPFILE:
            self.shell.drop(Path(event.file))
        elif kind == pygame.WINDOWSIZECHANGED:
            self.display.resized()
        self._dirty = True
        self._stale |= acts or kind in (pygame.WINDOWSIZECHANGED, pygame.DROPFILE)

    def _recover(self, error: Exception) -> None:
        self.home.notices.fail(error, "Your game is saved.")
        self.ui.popup, self._dirty = None, True
        self.ui.surface.set_clip(None)
        self.shell.go("play")


@contextmanager
def opened(folder: Path) -> Iterator[App]:
    app = App(Home(folder))
    try:
        yield app
    finally:
        shown = set(app.home.notices.items)
        app.close()
        # The window has gone, and with it the place for a last save that failed.
        for notice in app.home.notices.items:
            if notice.problem and notice not in shown:
                log.report(OSError(notice.text))
                print(f"cubeline: {notice.text}", file=sys.stderr)


def open_window(
    game: GridGame | None, opponent: str | None, file: Path | None, first_frame_only: bool = False
) -> None:
    with opened(user_folder()) as app:
        home = app.home
        if game:
            home.host.switch(game.name)
        if opponent:
            home.host.seat(home.host.sitting.opponent_seat, opponent)
        if file:
            app.shell.drop(file)
        if first_frame_only:
            print(app.frame(0), flush=True)
        else:
            app.shell.offer_tutorial()
            app.run()
