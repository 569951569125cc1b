"""What each character's three stars ask for on each board."""

from enum import Enum, auto
from typing import Final, NamedTuple

from ...rules import CATALOGUE
from ...text.translation import phrases, tr
from .entries import Entry


class Star(Enum):
    """A character's three stars, named after what they usually ask for."""

    WIN = auto()
    UNAIDED = auto()
    SECOND = auto()


class Goal(NamedTuple):
    """What one star asks for. Anything harder earns it too."""

    phrase: str
    unaided: bool = False
    second: bool = False
    draw: bool = False  # a draw is enough, if it is played out with no extra cubes
    cubes: int = 0  # the largest handicap that the person may have
    times: int = 1

    def words(self) -> str:
        return tr(self.phrase)

    def met_by(self, entry: Entry) -> bool:
        if (self.unaided and entry.helped) or (self.second and entry.you != 1):
            return False
        if entry.winner is None:
            # A computer agrees to any draw that is proven, even before the first move.
            return self.draw and entry.cubes <= 0 and not entry.agreed
        return entry.winner == entry.you and entry.cubes <= self.cubes


_WINS: Final = (
    Goal(phrases("A win")),
    Goal(phrases("A win with no help"), unaided=True),
    Goal(phrases("A win moving second"), second=True),
)
# These earn the stars against anyone, so a change of goals takes no star away.
USUAL_GOALS: Final = dict(zip(Star, _WINS, strict=True))
_DRAWS: Final = (
    Goal(phrases("A draw"), draw=True),
    Goal(phrases("A draw with no help"), unaided=True, draw=True),
    Goal(phrases("A draw moving second"), second=True, draw=True),
)
_FIRST_MOVE_WINS: Final = (
    *_WINS[:2],
    Goal(phrases("Three wins with no help"), unaided=True, times=3),
)
# From four cubes, merely turning a blank at every move often wins.
_HANDICAP_WINS: Final = (
    Goal(phrases("A win with 3 extra cubes"), cubes=3),
    Goal(phrases("A win with 2 extra cubes and no help"), unaided=True, cubes=2),
    Goal(phrases("A win with 1 extra cube, or a draw with none"), draw=True, cubes=1),
)


def goals_of(game: str, character: str) -> dict[Star, Goal]:
    """Return what that character's stars ask for on that board."""
    info = CATALOGUE[game]
    if character not in info.out_of_reach:
        goals = _WINS
    elif info.rules.handicaps:
        goals = _HANDICAP_WINS
    else:
        goals = _DRAWS if info.drawn else _FIRST_MOVE_WINS
    return dict(zip(Star, goals, strict=True))
