"""A player's notebook: what the coach remembers of their games."""

from datetime import date
from typing import Annotated, Final, Literal, TypeVar

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from ..bridge import FileProblem, InputError
from ..rules import Game, parse_position
from ..rules.catalogue import two_player_rules
from .schemas import Stored

T = TypeVar("T")
# The latest of each are kept, so that the file stays small enough to be read.
MOST_MISTAKES: Final = 500
_MOST_REPEATS: Final = 20
_MOST_SEARCHED: Final = 2000
_MOST_ACCURACIES: Final = 20_000
_Share = Annotated[float, Meta(ge=0, le=1)]
MistakeKind = Literal["win1", "win2", "save"]


class OwnMistake(Struct, frozen=True):
    """A position in which the player went wrong, and their tries at it since."""

    game: str
    kind: MistakeKind
    position: str  # as it stood in the game
    idea: str
    made_in: Annotated[tuple[str, ...], Meta(min_length=1)]  # the games, the oldest first
    tries: dict[date, bool] = {}  # whether each day's first try was right

    def __post_init__(self) -> None:
        rules = two_player_rules(self.game)
        if Game(rules, parse_position(rules, self.position)).outcome:
            raise InputError(FileProblem.DAMAGED)

    def joined(self, other: "OwnMistake") -> "OwnMistake":
        """Return the mistake with the games and tries of both. A failed try outweighs a success."""
        days = sorted({*self.tries, *other.tries})
        return replace(
            self,
            made_in=tuple(sorted({*self.made_in, *other.made_in})[-_MOST_REPEATS:]),
            tries={day: self.tries.get(day, True) and other.tries.get(day, True) for day in days},
        )


class StoredNotebook(Stored):
    """`notebooks/player-ID.json`. A game is named by its record's file and its place in it."""

    VERSION = 3
    mistakes: dict[str, OwnMistake]  # by a key that a position shares with its images; oldest first
    searched: list[str] = field(default_factory=list)  # the games searched for mistakes
    accuracy: dict[str, _Share] = field(default_factory=dict)  # the player's, by game

    def joined(self, other: "StoredNotebook") -> "StoredNotebook":
        """Return all that the two know. Neither changes, so another thread may be saving one."""
        mistakes = dict(self.mistakes)
        for key, mistake in other.mistakes.items():
            mistakes[key] = mistakes[key].joined(mistake) if key in mistakes else mistake
        in_order = dict(sorted(mistakes.items(), key=lambda item: item[1].made_in[-1]))
        return StoredNotebook(
            _last(in_order, MOST_MISTAKES),
            sorted({*self.searched, *other.searched})[-_MOST_SEARCHED:],
            _last(self.accuracy | other.accuracy, _MOST_ACCURACIES),
        )


def _last(items: dict[str, T], count: int) -> dict[str, T]:
    return dict(list(items.items())[-count:])
