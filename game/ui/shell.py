"""All that is in the window: the top bar, the screen that it selects, notices and popups."""

import math
from functools import partial
from pathlib import Path
from typing import Final

from ai.errors import InputError
from game.agents import is_policy
from game.home import Home
from game.notices import Notice
from game.reader import read_file
from game.ui.context import Ui
from game.ui.keys import DIRECTIONS, Key
from game.ui.layout import Area
from game.ui.screens.agents import AgentsScreen
from game.ui.screens.help import draw_help
from game.ui.screens.learn import LearnScreen
from game.ui.screens.play import PlayScreen
from game.ui.screens.review import ReviewScreen
from game.ui.screens.screen import Screen
from game.ui.screens.settings import SettingsScreen
from game.ui.screens.train import TrainScreen
from game.ui.sound import Sounds
from game.ui.theme import LOGO, SMALL, SMALL_STRONG, STRONG
from game.ui.widgets.buttons import button, progress_bar, segmented
from game.ui.widgets.toasts import toasts

_TABS: Final = ("play", "learn", "train", "agents", "settings")
_BAR: Final = 64
_WIDEST: Final = 1700  # on a very wide window, the panels stay near the board


class Shell:
    def __init__(self, home: Home, ui: Ui) -> None:
        self._home = home
        self._ui = ui
        sounds = Sounds(home.preferences)
        self.play = PlayScreen(home, self.go, sounds)
        self.screens: dict[str, Screen] = {
            "play": self.play,
            "learn": LearnScreen(home, self.go, sounds),
            "review": ReviewScreen(home, self.go, sounds),
            "train": TrainScreen(home, self.go),
            "agents": AgentsScreen(home, self.go),
            "settings": SettingsScreen(home, self.go, sounds),
        }
        self.showing = self._tab = "play"
        self._task = home.agents.task
        self._offer: Notice | None = None

    def go(self, name: str) -> None:
        """The review has no tab: it opens over one, and "back" returns there."""
        self.showing = self._tab if name == "back" else name
        self._tab = self.showing if self.showing in _TABS else self._tab
        self.screens[self.showing].enter()

    def offer_tutorial(self) -> None:
        if not self._home.progress.tutorial_offered:
            self._home.progress.tutorial_offered = True
            self._offer = self._home.notices.say(
                "New to Quixo? Learn it in a minute.", ("Show me", partial(self.go, "learn")), math.inf
            )

    def update(self, seconds: float) -> bool:
        if self._offer and (self.showing != "play" or self._home.host.sitting.match.ply > 3):
            self._home.notices.dismiss(self._offer)
            self._offer = None
        task, self._task = self._task, self._home.agents.task
        return self.screens[self.showing].update(seconds) or task != self._task

    def key(self, key: Key) -> None:
        ui, preferences = self._ui, self._home.preferences
        if ui.controls.key(key):
            return
        if key.name == "f11":
            preferences.full_screen = not preferences.full_screen
        elif ui.popup and key.name in ("escape", "f1"):
            ui.close()
        elif ui.popup:
            if key.name in DIRECTIONS:
                ui.controls.step_focus(sum(DIRECTIONS[key.name]))
        elif key == Key("m"):
            preferences.toggle("sound")
            self._home.notices.say("Sound is on." if preferences.sound else "Sound is off.", seconds=2)
        elif key.name == "f1":
            self._help()
        elif not self.screens[self.showing].key(ui, key) and key.name == "escape":
            preferences.full_screen = False

    def drop(self, path: Path) -> None:
        self._ui.close()
        try:
            if is_policy(path):
                self._home.agents.import_file(path, partial(self.go, "agents"))
            else:
                self.go(self._home.open_record(read_file(path, self._home.host.game)))
        except InputError as error:
            self._home.notices.fail(error)

    def draw(self) -> None:
        ui = self._ui
        area = ui.area
        bar = area.cut_top(_BAR)
        ui.box(area, ui.theme.back, 0)
        ui.box(bar, ui.theme.panel, 0)
        self._draw_bar(bar.middle(_WIDEST, _BAR).inset(24, 13))
        toasts(ui, self.screens[self.showing].draw(ui, area.middle(_WIDEST, area.h).inset(24, 22)))
        if ui.popup:
            ui.popup(ui)

    def _help(self) -> None:
        self._ui.open(draw_help, "help")

    def _draw_bar(self, bar: Area) -> None:
        ui, trainer = self._ui, self._home.trainer
        tabs = bar.middle(80 * len(_TABS), bar.h)
        ui.text("Cubeline", bar, LOGO)
        segmented(ui, "tab", tabs, {name: name.capitalize() for name in _TABS}, self._tab, self.go, STRONG)
        button(ui, "rules", bar.cut_right(104, 16).inset(0, 2), "How to play", self._help, style=SMALL_STRONG)
        task = self._task
        if not task and trainer and self._home.training and self.showing != "train":
            task = "Training paused" if trainer.state == "paused" else "Training", trainer.progress.share
        if task and bar.right - tabs.right > 110:
            note = bar.cut_right(96).inset(0, 4)
            progress_bar(ui, note.cut_bottom(4, 4), task[1])
            ui.text(task[0], note, SMALL, ui.theme.muted)
        elif task:
            progress_bar(ui, Area(0, _BAR - 4, ui.area.w, 4), task[1])
