"""All that is in the window: the navigation, the screen that it selects, notices and popups."""

import math
from functools import partial
from pathlib import Path
from typing import Final

from ..app.opener import Opened
from ..app.play.session import Ended, SessionEvent
from ..app.services import Services
from ..text.results import ending
from ..text.translation import phrases, tr
from .board import art
from .context import Ui
from .controls import Action, Control
from .keys import DIRECTIONS, Key
from .layout import Area
from .routes import Route
from .screens.agents.agent_list import AgentsScreen
from .screens.agents.browse import BrowseScreen
from .screens.agents.tournament import TournamentScreen
from .screens.analyse.analysis_board import AnalyseScreen
from .screens.base import Screen
from .screens.help import open_help
from .screens.learn.contents import LearnScreen
from .screens.learn.games import GamesPage
from .screens.learn.puzzles import PuzzlePage
from .screens.learn.setup import SetupPage
from .screens.learn.tutorial import TutorialPage
from .screens.new_game.chooser import NewGameScreen
from .screens.play.game_board import PlayScreen
from .screens.player import PlayerScreen
from .screens.settings import SettingsScreen
from .screens.train.experiment import ExperimentScreen
from .screens.train.lecture import LectureScreen
from .screens.train.live_run import TrainScreen
from .screens.train.teach import TeachScreen
from .screens.train.thinks import Thinks
from .screens.welcome import WelcomeScreen
from .sound import Sounds
from .theme import SMALL_STRONG
from .widgets.buttons import progress_bar
from .widgets.toasts import toasts

_TABS: Final = phrases(
    {
        Route.PLAY: "Play",
        Route.LEARN: "Learn",
        Route.ANALYSE: "Analyse",
        Route.TRAIN: "Train",
        Route.AGENTS: "Agents",
    }
)
_WHERE_TO_SHOW: Final = {
    Opened.GAME_TO_PLAY: Route.PLAY,
    Opened.ANALYSIS: Route.ANALYSE_OPENED,
    Opened.SEVERAL_GAMES: Route.GAMES,
    Opened.AGENT: Route.AGENTS,
    Opened.FOLDER_OF_PLAYERS: Route.TOURNAMENT,
}
_ENDING_TOPIC: Final = "ending"
_WIDEST: Final = 1600  # on a very wide window, the panels stay near the board


class Shell:
    """Draws the navigation and the current screen, and routes keys."""

    def __init__(self, services: Services, ui: Ui) -> None:
        self._services = services
        self._ui = ui
        sounds = Sounds(services.preferences)
        thinks = Thinks()
        self.play = PlayScreen(services, self.go, sounds)
        self.screens: dict[Route, Screen] = {
            Route.PLAY: self.play,
            Route.WELCOME: WelcomeScreen(services, self.go),
            Route.NEW_GAME: NewGameScreen(services, self.go),
            Route.LEARN: LearnScreen(services, self.go),
            Route.TUTORIAL: TutorialPage(services, self.go, sounds),
            Route.PUZZLES: PuzzlePage(services, self.go, sounds),
            Route.GAMES: GamesPage(services, self.go),
            Route.SET_UP: SetupPage(services, self.go, sounds),
            Route.ANALYSE: AnalyseScreen(services, self.go, sounds),
            Route.TRAIN: TrainScreen(services, self.go, thinks),
            Route.LECTURE: LectureScreen(services, self.go, thinks),
            Route.EXPERIMENT: ExperimentScreen(services, self.go),
            Route.TEACH: TeachScreen(services, self.go, sounds),
            Route.BROWSE: BrowseScreen(services, self.go, sounds),
            Route.AGENTS: AgentsScreen(services, self.go),
            Route.TOURNAMENT: TournamentScreen(services, self.go),
            Route.PLAYER: PlayerScreen(services, self.go),
            Route.SETTINGS: SettingsScreen(services, self.go, sounds),
        }
        self.showing = self._before = Route.PLAY if services.progress.welcomed else Route.WELCOME
        services.sessions.listeners.append(self._report_ending)
        services.opener.show = lambda opened: self.go(_WHERE_TO_SHOW[opened])

    @property
    def screen(self) -> Screen:
        return self.screens[self.showing]

    @property
    def animating(self) -> bool:
        """Whether the game's last move is still being shown."""
        return self.showing == Route.PLAY and self.play.board.busy

    def go(self, route: Route, agent_id: str = "") -> None:
        if route is Route.BACK:
            route = self._before
        self.showing = route.screen
        if self.showing is not Route.ANALYSE:
            self._before = self.showing
        self._services.progress.welcomed = True
        if self.showing is Route.PLAY:
            self._services.notices.clear(_ENDING_TOPIC)
        self.screen.enter(route, agent_id)

    def skip_welcome(self) -> None:
        if self.showing == Route.WELCOME:
            self.go(Route.PLAY)

    def update(self, seconds: float) -> bool:
        return self.screen.update(seconds)

    def key(self, key: Key) -> None:
        ui = self._ui
        preferences = self._services.preferences
        if ui.controls.key(key):
            return
        if key.name == "f11":
            preferences.toggle("full_screen")
        elif ui.popup and key.name in ("escape", "f1"):
            ui.close()
        elif ui.popup:
            if key.name in DIRECTIONS:
                ui.controls.step_focus(sum(DIRECTIONS[key.name]))
        elif key == Key("m"):
            preferences.toggle("sound")
            self._services.notices.say(
                lambda: tr("Sound is on.") if preferences.sound else tr("Sound is off."), seconds=2
            )
        elif key == Key("o", command=True):
            self._services.opener.choose_file()
        elif key.name == "f1":
            open_help(ui)
        elif not self.screen.key(ui, key) and key.name == "escape":
            preferences.full_screen = False

    def drop(self, path: Path) -> None:
        self._ui.close()
        self._services.opener.open_file(path)

    def draw(self) -> None:
        ui = self._ui
        screen = self.screen
        area = ui.area
        ui.surface.blit(art.cloth(ui.surface.size, ui.theme.table, ui.theme.table_edge))
        if self.showing != Route.WELCOME and not screen.projected:
            self._draw_rail(area.cut_left(84 if area.w > 1100 else 68))
        toasts(ui, screen.draw(ui, area.middle(_WIDEST, area.h).inset(screen.margin)))
        if ui.popup:
            ui.popup(ui)

    def _report_ending(self, event: SessionEvent) -> None:
        """Clocks and computers play on behind other screens, so a person's game can end out of sight."""
        session = event.session
        game = event.session.game
        if (
            isinstance(event, Ended)
            and game.outcome
            and session.people
            and self.showing != Route.PLAY
        ):
            outcome = game.outcome
            names = self._services.sessions.names
            self._services.notices.say(
                lambda: ending(game.rules, outcome, session.you, names(session))[1],
                (lambda: tr("Back to the game"), partial(self.go, Route.PLAY)),
                math.inf,
                _ENDING_TOPIC,
            )

    def _draw_rail(self, rail: Area) -> None:
        ui = self._ui
        services = self._services
        ui.box(rail, ui.theme.panel, 0)
        rail = rail.inset(5, 14)
        ui.stamp(art.cube(ui.pixels(44), 0), rail.cut_top(52, 16).center)
        for name, label in _TABS.items():
            self._tab(name, rail.cut_top(66, 6), tr(label), partial(self.go, name))
        settings, player, rules = (rail.cut_bottom(66, 4) for _ in range(3))
        self._tab("help", rules, tr("Rules"), partial(open_help, ui))
        self._tab(
            "player",
            player,
            services.profiles.name_of(services.profiles.current),
            partial(self.go, Route.PLAYER),
        )
        self._tab("settings", settings, tr("Settings"), partial(self.go, Route.SETTINGS))

    def _tab(self, name: str, area: Area, label: str, click: Action) -> None:
        ui = self._ui
        theme = self._ui.theme
        current = (self.screen.tab or self.showing) == name
        if ui.add(Control(f"tab:{name}", area, click, state=current)) or current:
            ui.box(area, theme.raised, 12)
        ink = theme.accent if current else theme.muted
        centre = (area.centerx, area.y + 23)
        ui.icon("star" if name == "player" else name, centre, 28, ink)
        ui.text(label, Area(area.x - 4, area.y + 41, area.w + 8, 18), SMALL_STRONG, ink, "centre")
        if (share := self._progress(name)) is not None:
            progress_bar(ui, Area(area.x + 10, area.bottom - 5, area.w - 20, 4), share)
        ui.focus_ring(f"tab:{name}", area.inset(3), 9)

    def _progress(self, tab: str) -> float | None:
        """Of the work that is going on behind that tab."""
        lab = self._services.lab
        transfer = self._services.transfers.progress
        if tab == "train" and lab.trainer and lab.training:
            return lab.trainer.progress.share
        return transfer if tab == "agents" else None
