"""The JSON files in the user's folder. msgspec checks each against its class as it is read."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct

from ..bridge import LONGEST_NAME
from ..rules import DEFAULT_GAME, rules_named

_Pixels = Annotated[int, Meta(gt=0, le=16_384)]  # the longest side that SDL gives a window
_Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
Starter = Literal["me", "them", "alternate", "random"]


class Stored(Struct):
    """The content of a versioned file."""

    VERSION: ClassVar[int] = 1


class Preferences(Stored):
    """`settings.json`: what the player has chosen. A setting that is left out keeps its default."""

    game: str = DEFAULT_GAME
    starts: Starter = "me"
    theme: Literal["dark", "light"] = "dark"
    sound: bool = True
    animation: Literal["off", "fast", "normal", "slow"] = "normal"
    pace: Literal["slow", "normal", "fast", "fastest"] = "normal"  # of a game between two computers
    lead_bar: bool = False
    show_threats: bool = False
    warning: Literal["off", "auto", "on"] = "auto"  # before a move that completes the other side's line
    setup_cubes: Annotated[int, Meta(ge=0, le=4)] = 0
    fill_wins: bool = False
    show_values: bool = False
    log_scale: bool = False
    earlier_runs: bool = True
    pupils: tuple[str, ...] = ()  # agents that learn from games with people
    full_screen: bool = False
    window: tuple[_Pixels, _Pixels] = (1280, 800)

    def __post_init__(self) -> None:
        rules_named(self.game)

    def toggle(self, name: str) -> None:
        setattr(self, name, not getattr(self, name))

    def set_pupil(self, agent_id: str, learns: bool) -> None:
        self.pupils = tuple(sorted({*self.pupils, agent_id} if learns else set(self.pupils) - {agent_id}))


class LearnProgress(Stored):
    """`progress.json`: how far the player has got under Learn."""

    solved: list[str]  # puzzles, by their positions
    tutorial_offered: bool = False


class StoredPlan(Stored):
    """`training.json`: the Train screen's form."""

    game: str
    settings: dict[str, Any]
    fresh_seed: bool = True


class SavedGame(Stored):
    """`games/GAME.json`: the game on one board."""

    VERSION = 2
    game: str
    variant: str
    start: str
    moves: list[str]
    ply: int
    forfeit: str
    seats: tuple[_Name, _Name]
    movers: tuple[_Name, _Name]
    placed: list[Annotated[int, Meta(ge=0)]]
    to_place: Annotated[int, Meta(ge=0)]
    my_mark: Literal["X", "O"]
    helped: bool = False
    practice: bool = False
    paused: bool = False
    endings: tuple[int, ...] = ()  # checksums of those already in the list of games; version 1 had none
