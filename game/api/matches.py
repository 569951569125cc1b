"""Matches between names and functions."""

from contextlib import closing
from typing import Final, NamedTuple

from .. import bridge as ai
from ..arena.match import Match
from ..players.blas import one_blas_thread
from ..rules.catalogue import DEFAULT_GAME, two_player_rules
from .agents import plain_number
from .game import checked_handicap
from .players import AnyPlayer, as_player, seeded

_OPENING: Final = ai.Option("opening", "opening", "", int, 0, 20)


class Result(NamedTuple):
    """The result of a match, for its first player."""

    wins: int
    draws: int
    losses: int

    @property
    def score(self) -> float:
        """Return the score from 0 to 1, with a draw as a half."""
        return ai.Tally(*self).score


def match(
    first: AnyPlayer,
    second: AnyPlayer,
    game: str = DEFAULT_GAME,
    games: int = 100,
    seed: int | None = None,
    *,
    opening: int | None = None,
    handicap: int = 0,
) -> Result:
    """Play games in which the two take turns to start.

    `opening` random plies begin each pair of games: by default 2, or 0 against random.
    With a `handicap`, the first player starts every game, with that many cubes turned.
    """
    rules = two_player_rules(game)
    first_rng, second_rng, opening_rng = seeded(seed).spawn(3)
    ai.GAME_COUNT.check(plain_number(games))
    if opening is not None:
        _OPENING.check(plain_number(opening))
    handicap = checked_handicap(handicap)
    rules.start_with(handicap)  # refuses a wrong one before any player's file is run
    with (
        one_blas_thread(),
        closing(as_player(first, rules, first_rng)) as one,
        closing(as_player(second, rules, second_rng)) as other,
    ):
        played = Match(rules, one, other, opening_rng, opening, handicap=handicap).result(games)
    return Result(*played.tally)
