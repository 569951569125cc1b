"""The JSON files in the user's folder. msgspec checks each against its class as it is read."""

import zlib
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from ..bridge import LONGEST_NAME
from ..rules import DEFAULT_GAME, Game, rules_named
from ..rules.handicap import MOST_HANDICAP
from .record import MOST_NAME

_Pixels = Annotated[int, Meta(gt=0, le=16_384)]  # the longest side that SDL gives a window
_Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
_PersonName = Annotated[str, Meta(max_length=MOST_NAME)]
_Count = Annotated[int, Meta(ge=0, le=10**6)]
_Seconds = Annotated[int, Meta(ge=0, le=99_999)]
_Handicap = Annotated[int, Meta(ge=-MOST_HANDICAP, le=MOST_HANDICAP)]
_Increment = Annotated[int, Meta(ge=0, le=999)]
_TimeLeft = Annotated[float, Meta(ge=0, le=10**7)]
When = Literal["off", "auto", "on"]  # auto: in easy games
Starter = Literal["me", "them", "alternate", "random"]


class Stored(Struct):
    """The content of a versioned file."""

    VERSION: ClassVar[int]


class Person(Struct, frozen=True):
    """One of two people who play each other."""

    name: _PersonName = ""  # as it was typed; empty for someone who has given none
    profile: _PersonName | None = None  # the id of a player on this computer; None for a guest
    remote: bool = False  # whether their moves come by message


class Choices(Struct, frozen=True):
    """What one player has chosen for new games."""

    starts: Starter = "me"
    clock: tuple[_Seconds, _Seconds, _Increment] = (0, 0, 0)  # yours, theirs, increment; 0 for none
    setup_cubes: Annotated[int, Meta(ge=0, le=4)] = 0
    fill_wins: bool = False
    teaching: bool = False  # whether a character stops at a blunder
    seats: dict[str, tuple[_Name, ...]] = {}  # by game, of their last one against the computer
    friends: tuple[Person, Person] | None = None  # of their last game between two people
    handicaps: dict[str, _Handicap] = {}  # by pair of people, as `friends.pair_key` has it
    thinking: dict[str, _Count] = {}  # by agent id: positions a move, or 0 for a glance
    matched: bool = False  # Match me chose their last game against the computer
    wood: _Name = ""  # the character whose wood their cubes are made of, if any


class Preferences(Stored):
    """`settings.json`: what the player has chosen. A setting that is left out keeps its default."""

    VERSION = 3
    game: str = DEFAULT_GAME
    player: str = ""  # the id of the profile that is playing
    choices: dict[str, Choices] = {}  # by profile id
    theme: Literal["dark", "light"] = "dark"
    text_size: Literal["normal", "large", "larger"] = "normal"
    sound: bool = True
    volume: Annotated[int, Meta(ge=0, le=100)] = 70
    chatter: bool = True  # whether the characters speak
    animation: Literal["off", "fast", "normal", "slow"] = "normal"
    pace: Literal["slow", "normal", "fast", "fastest"] = "normal"  # of a game between two computers
    lead_bar: bool = False
    threats: When = "auto"
    warning: When = "auto"  # before a move that completes the other side's line
    language: Literal["system", "en", "fr", "de", "it", "es"] = "system"
    show_values: bool = False
    axis: Literal["auto", "log", "linear"] = "auto"  # of games, in a learning curve
    show_interval: bool = False
    earlier_runs: bool = True
    pupils: tuple[str, ...] = ()  # agents that learn from games with people
    full_screen: bool = False
    window: tuple[_Pixels, _Pixels] = (1280, 800)

    def __post_init__(self) -> None:
        rules_named(self.game)

    def choices_of(self, profile: str) -> Choices:
        return self.choices.get(profile, Choices())

    def choose(self, profile: str, **changes: Any) -> None:
        """Change some of one player's choices. A copy of the preferences keeps the old ones."""
        self.choices = self.choices | {profile: replace(self.choices_of(profile), **changes)}

    def toggle(self, name: str) -> None:
        setattr(self, name, not getattr(self, name))

    def set_pupil(self, agent_id: str, learns: bool) -> None:
        others = set(self.pupils) - {agent_id}
        self.pupils = tuple(sorted(others | {agent_id} if learns else others))


class Profile(Struct):
    """A named player on this computer. Stars and ratings come from the records that bear its id."""

    id: Annotated[str, Meta(max_length=60)] = ""
    name: _PersonName = ""
    solved: list[str] = []  # puzzles, by their positions
    # By position, in order: the kind of puzzle, and whether the try succeeded.
    first_tries: dict[str, tuple[str, bool]] = {}
    days: list[str] = []  # on which the puzzle of the day was solved
    chapters: list[str] = []  # of the course, that are finished
    removed: bool = False
    edited: float = 0  # when its name or removal changed, so that two copies agree on the later


class LearnProgress(Stored):
    """`progress.json`: the players, and how far each has got."""

    VERSION = 3
    profiles: Annotated[list[Profile], Meta(min_length=1, max_length=1000)]
    welcomed: bool = False


class StoredPlan(Stored):
    """`training.json`: the AI lab's form."""

    VERSION = 3
    game: str
    settings: dict[str, Any]
    fresh_seed: bool = True


class SavedGame(Stored):
    """`games/GAME.json`: the game on one board."""

    VERSION = 3
    game: str
    variant: str
    start: str
    moves: list[str]
    ply: int
    forfeit: Annotated[str, Meta(max_length=10_000)]  # as much as a record holds
    seats: Annotated[tuple[_Name, ...], Meta(min_length=2, max_length=4)]
    movers: Annotated[tuple[_Name, ...], Meta(min_length=2, max_length=2)]
    placed: list[Annotated[int, Meta(ge=0)]]
    to_place: Annotated[int, Meta(ge=0)]
    my_mark: Literal["X", "O"]
    helped: bool = False
    practice: bool = False
    teaching: bool = False
    paused: bool = False
    endings: tuple[int, ...] = ()  # checksums of those already in the list of games
    conceded: Literal["", "X", "O", "both"] = ""  # who resigned; both, for an agreed draw
    profile: _PersonName = ""
    friends: tuple[Person, Person] | None = None
    score: tuple[_Count, _Count] = (0, 0)
    said: tuple[int, ...] = ()
    clock: tuple[tuple[_Seconds, _Seconds], _Increment, tuple[_TimeLeft, _TimeLeft]] | None = None
    out_of_time: bool = False  # if so, `conceded` says who is
    times: tuple[tuple[_TimeLeft, _TimeLeft] | None, ...] = ()  # the clocks at each ply, if known
    forfeiter: _Name = ""  # the name of the program that forfeited
    rated_against: _PersonName = ""  # the character to whom leaving this game would be a loss


def ending_checksum(game: Game) -> int:
    """Return the number that stands for the end of the main line in `SavedGame.endings`."""
    reason = game.declared.reason.encode() if game.declared else b""
    return zlib.crc32(bytes(game.moves) + reason)
