"""The loop: take events, let time pass, and draw if anything changed."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Final, NamedTuple

import pygame

from ..app.services import Services
from ..bridge import CancelToken, InputError
from ..players.spec import PlayerSpec
from ..rules import GridRules
from ..storage.folders import user_folder
from ..storage.log import log_error
from ..text.translation import explain, set_language, tr
from .context import Ui
from .display import Display, system_language
from .keys import read_key
from .layout import Spot
from .problems import WindowProblem
from .routes import Route
from .screens.closing import draw_unsaved
from .screens.play.leaving import confirm_leaving
from .shell import Shell
from .theme import ANIMATIONS, TEXT_SIZES, THEMES
from .transcript import Transcript

_FRAME: Final = 1 / 60
# pygame's own wait for events wakes every millisecond; napping costs far less.
_NAP: Final = 0.04
_WAKEFUL: Final = 0.5  # seconds after the last frame for which it keeps looking at the full rate
_ASLEEP: Final = 2.0  # seconds between frames, beyond which the program was not running at all
_SWITCH_INTERVAL: Final = 0.0005  # seconds that a working thread may keep the window waiting
_INPUT_EVENTS: Final = (
    pygame.MOUSEBUTTONDOWN,
    pygame.MOUSEBUTTONUP,
    pygame.KEYDOWN,
    pygame.TEXTINPUT,
)
_MOST_FAILURES: Final = 5  # in a row, after which it is clear that the window cannot go on


class App:
    """The window and its loop."""

    def __init__(self, services: Services) -> None:
        self.services = services
        self.ui = Ui(services.notices, lambda png: services.transfers.save_graph(png))
        self.shell = Shell(services, self.ui)
        self.display = Display(services.preferences)
        self._system_language = system_language()
        self._follow_language()
        self.running = True
        self._failures = 0
        self._shown_at = 0.0
        self._dirty = True  # whether the next frame must be drawn
        self._stale = True  # the controls on record may no longer be those that would be drawn

    def run(self, after_frame: Callable[[], None] = lambda: None) -> None:
        """Run frames until the window is closed."""
        sys.setswitchinterval(_SWITCH_INTERVAL)
        began = time.perf_counter()
        drawn_at = began
        date = time.time()  # on some systems, only this clock goes on while the machine sleeps
        while self.running:
            last = began
            last_date = date
            began = time.perf_counter()
            date = time.time()
            slept = max(began - last, date - last_date) > _ASLEEP
            drawn = self._guarded_frame(began - last, slept)
            after_frame()
            if drawn:  # it has had its wait, before it was shown
                drawn_at = began
                continue
            busy = self.services.sessions.current.thinking or self.services.tasks.busy("thinking")
            period = _FRAME if began - drawn_at < _WAKEFUL or busy else _NAP
            time.sleep(max(0, began + period - time.perf_counter()))

    def _guarded_frame(self, seconds: float, slept: bool) -> bool:
        """Run a frame. After an error, say so and go back to the game, unless errors persist."""
        try:
            if slept:
                self.services.sessions.wake()
                self._dirty = True
            drawn = self.frame(0 if slept else seconds, _FRAME)
        except Exception as error:
            self._failures += 1
            if self._failures >= _MOST_FAILURES:
                raise
            self.services.notices.fail(error, lambda: tr("Your game is saved."))
            self.ui.discard_popup()
            self._dirty = True
            self.shell.go(Route.PLAY)
            return False
        self._failures = 0
        return drawn

    def frame(self, seconds: float, period: float = 0) -> bool:
        """Take the events, let time pass, and draw if anything changed. Return whether it drew.

        A picture is shown no sooner than `period` seconds after the last.
        """
        for event in self._events():
            self._handle(event)
        self._dirty |= self.display.screen_reader.obey(self.ui)
        self._dirty |= self.services.tick(seconds, self.shell.animating)
        self._dirty |= self.shell.screen.update(seconds)
        if not (self._dirty or self.ui.moving):
            return False
        self.display.set_full_screen(
            self.services.preferences.full_screen or self.shell.screen.projected
        )
        self._draw(seconds)
        field = self.ui.controls.text_field
        self.display.take_text(self.ui.rect(field) if field else None)
        # Waiting here, and not before drawing, keeps the beat however long each picture takes.
        time.sleep(max(0, self._shown_at + period - time.perf_counter()))
        self._shown_at = time.perf_counter()
        self.display.window.flip()
        if self.ui.controls.held is None:
            self.services.save_changes()
        return True

    def stop(self) -> None:
        self.running = False

    def ask_to_close(self) -> None:
        """Save and stop, or ask what to do if something cannot be saved."""
        self.ui.controls.focus(None)  # text that is still in a field is saved too
        if failure := self.services.save_now():
            ask = partial(draw_unsaved, self.services, _why(failure), self.ask_to_close, self.stop)
            self.ui.open(ask, "unsaved:retry")
        else:
            self.stop()

    def close(self) -> Exception | None:
        """Close the window and the services. Return why something is unsaved, or None."""
        self.ui.controls.focus(None)
        # Writing a large agent takes seconds, and a window that hangs invites being killed.
        self.display.window.hide()
        try:
            return self.services.close()
        finally:
            self.display.close()
            set_language("en")

    def _events(self) -> Iterator[pygame.Event]:
        """Yield events singly, so that one which pygame cannot decode takes no others with it."""
        while True:
            try:
                event = pygame.event.poll()
            except (SystemError, UnicodeError):
                self.services.notices.refuse(WindowProblem.BAD_NAME)
                self._dirty = True
                continue
            if event.type == pygame.NOEVENT:
                return
            yield event

    def _draw(self, seconds: float) -> None:
        self._follow_language()
        preferences = self.services.preferences
        self.ui.transcript = Transcript() if self.display.screen_reader.listening else None
        self.ui.theme = THEMES[preferences.theme]
        self.ui.text_scale = TEXT_SIZES[preferences.text_size]
        zoom = 2 if self.shell.screen.projected else 1
        self.ui.begin(self.display.surface, seconds, ANIMATIONS[preferences.animation], zoom)
        if leaving := self.services.sessions.take_leaving():
            confirm_leaving(self.ui, self.services, leaving)
        self.shell.draw()
        self._dirty = self.ui.controls.settle()
        self._stale = False
        if self.ui.transcript:
            self.display.screen_reader.publish(self.ui, self.ui.transcript)

    def _follow_language(self) -> None:
        chosen = self.services.preferences.language
        set_language(self._system_language if chosen == "system" else chosen)

    def _spot(self, event: pygame.Event) -> Spot:
        x, y = self.display.pixel(event.pos)
        return x / self.ui.scale, y / self.ui.scale

    def _handle(self, event: pygame.Event) -> None:
        controls = self.ui.controls
        kind = event.type
        acts = kind in _INPUT_EVENTS
        if self._stale and (acts or controls.held):
            self._draw(0)
        if kind in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.ask_to_close()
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
        elif kind in (pygame.WINDOWFOCUSGAINED, pygame.WINDOWFOCUSLOST):
            self.display.screen_reader.window_focused(kind == pygame.WINDOWFOCUSGAINED)
        elif kind == pygame.WINDOWSIZECHANGED:
            self.display.resized()
        self._dirty = True
        self._stale |= acts or kind in (pygame.WINDOWSIZECHANGED, pygame.DROPFILE)


class Opening(NamedTuple):
    """What the command line asks the window to open on."""

    rules: GridRules | None
    opponent: PlayerSpec | None
    file: Path | None
    first_frame_only: bool


def _why(error: Exception) -> str:
    return explain(error if isinstance(error, InputError) else log_error(error))


@contextmanager
def opened(folder: Path, complain: Callable[[str], None] = print) -> Iterator[App]:
    """Open the window on a user's folder. `complain` is told if closing it loses anything."""
    set_language(system_language())  # for what is said while the files are read
    app = App(Services(folder))
    try:
        yield app
    finally:
        warned = "unsaved:close" in app.ui.controls.all
        failure = app.close()
        if failure and not warned:
            complain(explain(WindowProblem.UNSAVED, cause=_why(failure)))


def open_window(opening: Opening, token: CancelToken, complain: Callable[[str], None]) -> None:
    with opened(user_folder(), complain) as app:
        sessions = app.services.sessions
        if opening.rules:
            sessions.switch(opening.rules.name)
        if opening.opponent:
            sessions.face(opening.opponent)
        if opening.file:
            app.shell.drop(opening.file)
        if opening.first_frame_only:
            print(app.frame(0), flush=True)
            return
        if opening.rules or opening.opponent or opening.file:
            app.shell.skip_welcome()
        app.run(lambda: app.stop() if token.cancelled else None)
