"""The kinds of thing that can be opened."""

from enum import Enum, auto


class Opened(Enum):
    """What has been opened, which tells the window where to go."""

    GAME_TO_PLAY = auto()
    ANALYSIS = auto()
    SEVERAL_GAMES = auto()
    AGENT = auto()
    FOLDER_OF_PLAYERS = auto()
    CURVES = auto()
