"""The places in the window that a button or a key can lead to."""

from enum import StrEnum
from typing import Protocol


class Route(StrEnum):
    """A screen, or after a colon one way of entering it."""

    WELCOME = "welcome"
    WHO = "who"
    PLAY = "play"
    NEW_GAME = "new game"
    NEW_GAME_OPPONENTS = "new game:opponents"
    NEW_GAME_FRIEND = "new game:friend"
    NEW_GAME_FOR_FOUR = "new game:teams"
    LEARN = "learn"
    COURSE = "course"  # the list of chapters, or the chapter of the `Idea` that goes with it
    TUTORIAL = "course:tutorial"  # the first chapter
    TUTORIAL_FOR_FOUR = "course:teams"
    PUZZLES = "puzzles"
    DAILY_PUZZLE = "puzzles:daily"
    MISTAKES = "puzzles:mistakes"  # the player's own, that are due
    GAMES = "games"
    SET_UP = "set up"
    ANALYSE = "analyse"
    ANALYSE_OPENED = "analyse:opened"  # the game that has just been opened
    ANALYSE_WATCH = "analyse:watch"  # the same, played through from its start
    TRAIN = "train"
    TRAIN_FORM = "train:form"
    LECTURE = "lecture"
    EXPERIMENT = "experiment"
    LESSONS = "experiment:lessons"
    SAVED_RUNS = "experiment:saved"
    EXPERIMENT_LECTURE = "experiment lecture"
    TEACH = "teach"
    BROWSE = "browse"
    AGENTS = "agents"
    TOURNAMENT = "tournament"
    PLAYER = "player"
    SETTINGS = "settings"
    BACK = "back"  # from Analyse, to the screen before it

    @property
    def screen(self) -> "Route":
        """Return the plain route to the same screen."""
        return Route(self.partition(":")[0])

    @property
    def page(self) -> str:
        """Return what follows the colon, or an empty string."""
        return self.partition(":")[2]


class Go(Protocol):
    """Shows a route. `agent_id` is for a screen that shows one agent, or one `Idea`."""

    def __call__(self, route: Route, agent_id: str = "") -> None: ...
