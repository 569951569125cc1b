"""A window driven as a person would drive it: by pygame events, with time under control."""

import time
from unittest.mock import patch

import pygame

from game.rules.notation import cell_name, move_name
from game.ui.app import App
from game.ui.routes import Route
from tests.driver import PATIENCE, Program

KEYS = {"enter": "return", "esc": "escape"}


class Window(Program):
    def __init__(self, folder, welcomed=True):
        super().__init__(folder)
        self.app = App(self._services)
        self.ui = self.app.ui
        if welcomed:
            self.app.shell.skip_welcome()
        self.words = []
        self.paints = False  # most tests read no pixels, and painting is half of a frame's cost
        self._watch_drawing()
        pygame.event.clear()
        self.frame()

    def _watch_drawing(self):
        """Keep the words of each frame, and have it paint nothing unless `paints` is set."""
        begin = self.ui.begin
        write_line = self.ui.write_line

        def begin_frame(surface, *rest):
            self.words.clear()
            surface.set_clip(None if self.paints else (0, 0, 0, 0))
            begin(surface, *rest)

        def record(words, *rest):
            self.words.append(words)
            return write_line(words, *rest)

        self.ui.begin = begin_frame
        self.ui.write_line = record

    def picture(self):
        """Paint the window as it is, and return its surface."""
        with patch.object(self, "paints", True):
            self.ui.moving = True
            self.frame()
        return self.ui.surface

    @property
    def attempt(self):
        return self.app.shell.screen_at(Route.PUZZLES).attempt

    @property
    def text(self):
        """All that the last frame said."""
        return " ".join(self.words)

    @property
    def board(self):
        """The one on show, or else the Play screen's."""
        shell = self.app.shell
        return getattr(shell.screen, "board", None) or shell.play.board

    @property
    def game(self):
        return self.board.model.game

    def switch(self, name):
        super().switch(name)
        self.frame()

    def challenge(self, *given):
        super().challenge(*given)
        self.frame()

    def set_up(self, *given):
        super().set_up(*given)
        self.frame()

    def frame(self, seconds=0.0):
        return self.app.frame(seconds)

    def post(self, kind, **details):
        pygame.event.post(pygame.Event(kind, **details))

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE  # only so that a hang ends
        while not condition():
            assert time.monotonic() < deadline, f"never happened; the window says: {self.text}"
            self.frame(0.25)
            if self.busy:
                time.sleep(0.002)  # so that the threads get the interpreter
        self.frame(0.25)

    def settle(self):
        """Until the computer has moved and nothing moves."""
        for _ in range(2):  # one thing's end may be the next one's start
            self.until(
                lambda: (
                    not (
                        self.thinking
                        or (self.app.shell.showing is Route.PUZZLES and self.attempt.busy)
                        or (self.app.shell.showing is Route.COURSE and self.board.model.waiting)
                        or self.board.busy
                        or (self.board.celebration and self.board.celebration.busy)
                        or self.ui.moving
                    )
                )
            )

    def spot(self, target):
        """Of a control, a cell such as "e3", or the arrow of a move such as "e3-a3"."""
        control = self.ui.controls.all.get(target)
        x, y = control.area.center if control and ":" in target else self._on_board_or(target)
        factor = self.ui.scale * self.app.display.window.size[0] / self.ui.surface.width
        return int(x * factor), int(y * factor)

    def _on_board_or(self, target):
        geometry = self.board.geometry
        rules = geometry.rules  # as it was last drawn
        for cell in range(rules.cells):
            if cell_name(rules, cell) == target:
                return geometry.centre(cell)
        for move in range(len(rules.paths) if rules.slides else 0):
            if move_name(rules, move) == target:
                return geometry.arrow(move)
        return self.ui.controls.all[target].area.center

    def point(self, target):
        self.post(pygame.MOUSEMOTION, pos=self.spot(target))
        self.frame()

    def drag(self, start, end):
        self.point(start)
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.spot(start), button=1)
        self.point(end)
        self.post(pygame.MOUSEBUTTONUP, pos=self.spot(end), button=1)
        self.frame()
        self.frame()

    def click(self, *targets):
        for target in targets:
            spot = self.spot(target)
            self.post(pygame.MOUSEMOTION, pos=spot)
            self.post(pygame.MOUSEBUTTONDOWN, pos=spot, button=1)
            self.post(pygame.MOUSEBUTTONUP, pos=spot, button=1)
            self.frame()
            self.frame()

    def press(self, *keys):
        for key in keys:
            *held, name = key.split("+")
            mod = pygame.KMOD_CTRL | pygame.KMOD_GUI if "ctrl" in held else 0
            mod |= pygame.KMOD_SHIFT if "shift" in held else 0
            self.post(
                pygame.KEYDOWN, key=pygame.key.key_code(KEYS.get(name, name)), mod=mod, scancode=0
            )
            self.frame()
            self.frame()

    def tab_to(self, control):
        for _ in range(len(self.ui.controls.all) + 40):
            if self.ui.controls.focused == control:
                self.frame()
                return
            self.post(pygame.KEYDOWN, key=pygame.K_TAB, mod=0, scancode=0)
            self.frame()
        raise AssertionError(f"Tab never reaches {control}")

    def use(self, *controls):
        """By keyboard, which also reaches what is scrolled out of sight."""
        for control in controls:
            self.tab_to(control)
            self.press("enter")

    def fill(self, control, text):
        self.tab_to(control)
        self.post(pygame.TEXTINPUT, text=text)
        self.press("enter")

    def add_friend(self, number, name):
        """On the page for two players, seat the player of that name."""
        self.click(f"new:seat:{number}", "menu:add")
        self.fill("name", name)

    def seat(self, seat, player):
        self.set_seat(seat, player)
        self.frame()

    def play(self, *moves):
        for move in moves:
            self.click(*([move[:2], move] if "-" in move else [move]))
            self.settle()

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.frame()
        # Analyse thinks for as long as it is shown.
        self.until(lambda: not self.busy or self.app.shell.showing is Route.ANALYSE)

    def resize(self, width, height):
        self.app.display.window.size = width, height
        self.frame()
        self.frame()

    def close(self):
        if self.app:
            self.app.close()
            self.app = None
