"""A window that is driven as a person would drive it: by pygame events, with time under control."""

import time

import pygame

from game.rules.notation import cell_name, move_name
from game.ui.app import App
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
        self._record_text()
        pygame.event.clear()
        self.frame()

    def _record_text(self):
        text, begin = self.ui.text, self.ui.begin

        def recording(words, *rest, **named):
            self.words.append(words)
            return text(words, *rest, **named)

        upwards = self.ui.text_upwards
        self.ui.text = recording
        self.ui.text_upwards = lambda words, *rest: (
            self.words.append(words),
            upwards(words, *rest),
        )
        self.ui.begin = lambda *given: (self.words.clear(), begin(*given))

    @property
    def attempt(self):
        return self.app.shell.screens["puzzles"].attempt

    @property
    def text(self):
        """All that the last frame said."""
        return " ".join(self.words)

    @property
    def board(self):
        """The one on show, or else the Play screen's."""
        shell = self.app.shell
        return getattr(shell.screens[shell.showing], "board", None) or shell.play.board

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
            time.sleep(0.002)
        self.frame(0.25)

    def settle(self):
        """Until the computer has moved and nothing moves."""
        for _ in range(2):  # one thing's end may be the next one's start
            self.until(
                lambda: (
                    not (
                        self.thinking
                        or self.attempt.busy
                        or self.board.busy
                        or (self.board.celebration and self.board.celebration.busy)
                        or self.ui.moving
                    )
                )
            )

    def spot(self, target):
        """Of a control, a cell such as "e3", or the arrow of a move such as "e3-a3"."""
        geometry = self.board.geometry
        rules = geometry.rules  # as it was last drawn
        spots = {cell_name(rules, cell): geometry.centre(cell) for cell in range(rules.cells)}
        if rules.slides:
            spots |= {
                move_name(rules, move): geometry.arrow(move) for move in range(len(rules.paths))
            }
        x, y = spots.get(target) or self.ui.controls.all[target].area.center
        factor = self.ui.scale * self.app.display.window.size[0] / self.ui.surface.width
        return int(x * factor), int(y * factor)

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
            mod = (pygame.KMOD_CTRL | pygame.KMOD_GUI) * ("ctrl" in held) | pygame.KMOD_SHIFT * (
                "shift" in held
            )
            self.post(
                pygame.KEYDOWN, key=pygame.key.key_code(KEYS.get(name, name)), mod=mod, scancode=0
            )
            self.frame()
            self.frame()

    def tab_to(self, control):
        for _ in range(len(self.ui.controls.all) + 40):
            if self.ui.controls.focused == control:
                return
            self.press("tab")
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
        self.until(lambda: not self.busy)

    def resize(self, width, height):
        self.app.display.window.size = width, height
        self.frame()
        self.frame()

    def close(self):
        if self.app:
            self.app.close()
            self.app = None
