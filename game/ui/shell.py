"""All that is in the window: the top bar, the screen that it selects, notices and popups."""

import math
from functools import partial
from pathlib import Path
from typing import Final

from ..app.notices import Notice
from ..app.services import Services
from ..app.transfers import is_policy
from ..bridge import InputError
from ..formats.reader import read_all
from .context import Ui
from .keys import DIRECTIONS, Key
from .layout import Area
from .screens.agents.screen import AgentsScreen
from .screens.base import Screen
from .screens.help.screen import draw_help
from .screens.learn.screen import LearnScreen
from .screens.play.screen import PlayScreen
from .screens.review.screen import ReviewScreen
from .screens.settings.screen import SettingsScreen
from .screens.train.screen import TrainScreen
from .sound import Sounds
from .theme import LOGO, SMALL, SMALL_STRONG, STRONG
from .widgets.buttons import button, progress_bar, segmented
from .widgets.toasts import toasts

_TABS: Final = ("play", "learn", "train", "agents", "settings")
_BAR: Final = 64
_WIDEST: Final = 1700  # on a very wide window, the panels stay near the board


class Shell:
    """Draws the navigation and the current screen, and routes keys."""

    def __init__(self, services: Services, ui: Ui) -> None:
        self._services = services
        self._ui = ui
        sounds = Sounds(services.preferences)
        self.play = PlayScreen(services, self.go, sounds)
        self.learn = LearnScreen(services, self.go, sounds)
        self.screens: dict[str, Screen] = {
            "play": self.play,
            "learn": self.learn,
            "review": ReviewScreen(services, self.go, sounds),
            "train": TrainScreen(services, self.go),
            "agents": AgentsScreen(services, self.go),
            "settings": SettingsScreen(services, self.go, sounds),
        }
        self.showing = self._tab = "play"
        self._task = services.transfers.progress
        self._offer: Notice | None = None

    @property
    def animating(self) -> bool:
        """Whether the game's last move is still being shown."""
        return self.showing == "play" and self.play.board.busy

    def go(self, name: str) -> None:
        """The review has no tab: it opens over one, and "back" returns there."""
        if name in self.learn.pages:
            self.learn.showing, name = name, "learn"
        self.showing = self._tab if name == "back" else name
        self._tab = self.showing if self.showing in _TABS else self._tab
        self.screens[self.showing].enter()

    def offer_tutorial(self) -> None:
        if not self._services.progress.tutorial_offered:
            self._services.progress.tutorial_offered = True
            self._offer = self._services.notices.say(
                "New to Quixo? Learn it in a minute.", ("Show me", partial(self.go, "learn")), math.inf
            )

    def update(self, seconds: float) -> bool:
        if self._offer and (self.showing != "play" or self._services.sessions.current.game.ply > 3):
            self._services.notices.dismiss(self._offer)
            self._offer = None
        task, self._task = self._task, self._services.transfers.progress
        return self.screens[self.showing].update(seconds) or task != self._task

    def key(self, key: Key) -> None:
        ui, preferences = self._ui, self._services.preferences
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
            self._services.notices.say("Sound is on." if preferences.sound else "Sound is off.", seconds=2)
        elif key.name == "f1":
            self._help()
        elif not self.screens[self.showing].key(ui, key) and key.name == "escape":
            preferences.full_screen = False

    def drop(self, path: Path) -> None:
        self._ui.close()
        try:
            if is_policy(path):
                self._services.transfers.import_file(path, partial(self.go, "agents"))
            else:
                self.play.open_records(read_all(path, self._services.sessions.current.game.rules))
        except InputError as error:
            self._services.notices.fail(error)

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
        ui, trainer = self._ui, self._services.lab.trainer
        tabs = bar.middle(80 * len(_TABS), bar.h)
        ui.text("Cubeline", bar, LOGO)
        segmented(ui, "tab", tabs, {name: name.capitalize() for name in _TABS}, self._tab, self.go, STRONG)
        button(ui, "rules", bar.cut_right(104, 16).inset(0, 2), "How to play", self._help, style=SMALL_STRONG)
        task = self._task
        if not task and trainer and self._services.lab.training and self.showing != "train":
            task = "Training paused" if trainer.state == "paused" else "Training", trainer.progress.share
        if task and bar.right - tabs.right > 110:
            note = bar.cut_right(96).inset(0, 4)
            progress_bar(ui, note.cut_bottom(4, 4), task[1])
            ui.text(task[0], note, SMALL, ui.theme.muted)
        elif task:
            progress_bar(ui, Area(0, _BAR - 4, ui.area.w, 4), task[1])
