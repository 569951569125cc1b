"""What a handicap is worth in rating points."""

from typing import Final

import numpy as np

# One cube's worth, by the mean rating of the two players, from `bench --only handicaps`.
CUBE_WORTH: Final = {600: 59, 1000: 129, 1600: 163, 2200: 153}
MOST_RATED: Final = 6  # cubes; with more, X has a forced win in eleven plies
_REFINEMENTS: Final = 80


def cube_worth(rating: float) -> float:
    """Return the points that one cube makes up between two players with that mean rating."""
    return float(np.interp(rating, list(CUBE_WORTH), list(CUBE_WORTH.values())))


def effective_rating(opponent: float, handicap: int) -> float:
    """Return the rating of a player who would have an even game against that opponent.

    The handicap is the player's if it is positive, and else the opponent's. For ratings and
    expected scores, the game counts as a level one against an opponent of the returned rating.
    """
    even = opponent
    # A cube's worth depends on the answer. Half steps close in on it even where that is steep.
    for _ in range(_REFINEMENTS):
        even = (even + opponent - handicap * cube_worth((even + opponent) / 2)) / 2
    return even
