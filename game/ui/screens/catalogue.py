"""Which screen each route leads to. A screen's module is imported when it is first shown."""

from importlib import import_module
from typing import Final

from ...app.services import Services
from ..routes import Go, Route
from .base import Screen

# The module, from this folder, and the class in it. build.spec packs every module of the folder.
SCREENS: Final = {
    Route.PLAY: (".play.game_board", "PlayScreen"),
    Route.WELCOME: (".welcome", "WelcomeScreen"),
    Route.WHO: (".people", "WhoScreen"),
    Route.NEW_GAME: (".new_game.chooser", "NewGameScreen"),
    Route.LEARN: (".learn.contents", "LearnScreen"),
    Route.COURSE: (".learn.course", "CoursePage"),
    Route.PUZZLES: (".learn.puzzles", "PuzzlePage"),
    Route.GAMES: (".learn.games", "GamesPage"),
    Route.SET_UP: (".learn.setup", "SetupPage"),
    Route.ANALYSE: (".analyse.analysis_board", "AnalyseScreen"),
    Route.TRAIN: (".train.live_run", "TrainScreen"),
    Route.LECTURE: (".train.lecture", "LectureScreen"),
    Route.EXPERIMENT: (".train.experiment", "ExperimentScreen"),
    Route.EXPERIMENT_LECTURE: (".train.lecture", "ExperimentLectureScreen"),
    Route.TEACH: (".train.teach", "TeachScreen"),
    Route.BROWSE: (".agents.browse", "BrowseScreen"),
    Route.AGENTS: (".agents.agent_list", "AgentsScreen"),
    Route.TOURNAMENT: (".agents.tournament", "TournamentScreen"),
    Route.PLAYER: (".player", "PlayerScreen"),
    Route.SETTINGS: (".settings", "SettingsScreen"),
}


def make_screen(route: Route, services: Services, go: Go) -> Screen:
    module, name = SCREENS[route]
    screen_class: type[Screen] = getattr(import_module(module, __package__), name)
    return screen_class(services, go)
