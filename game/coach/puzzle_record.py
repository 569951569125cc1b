"""What a player has made of the puzzles: marks, a rating and a streak."""

from datetime import date, timedelta
from functools import lru_cache
from typing import Final, Literal

from ..arena.glicko import NEWCOMER, Rating
from ..bridge import InputError
from ..formats.schemas import Profile
from .puzzles import Puzzle, daily_puzzle

# A convention, on the scale of the characters' ratings.
_RATINGS: Final = {"win1": 500, "defend": 900, "win2": 900, "win3": 1300}
_DEVIATION: Final = 150
TRIES_TO_A_RATING: Final = 10  # until then one try can move it by a hundred points
Mark = Literal["new", "failed", "solved", "solved later"]


def note_try(
    profile: Profile, puzzle: Puzzle, solved: bool, today: date, peeked: bool = False
) -> None:
    """Record a try. Only the first is rated, and one that saw the answer adds to no streak."""
    if mark_of(profile, puzzle) == "new":
        profile.first_tries[puzzle.position] = puzzle.kind, solved
    if solved and puzzle.position not in profile.solved:
        profile.solved.append(puzzle.position)
    adds_to_streak = solved and not peeked and puzzle == daily_puzzle(today)
    if adds_to_streak and today.isoformat() not in profile.days:
        profile.days.append(today.isoformat())


def mark_of(profile: Profile, puzzle: Puzzle) -> Mark:
    _, right_first_time = profile.first_tries.get(puzzle.position, (puzzle.kind, True))
    if puzzle.position in profile.solved:
        return "solved" if right_first_time else "solved later"
    return "new" if right_first_time else "failed"


def puzzle_rating(profile: Profile) -> float | None:
    """Return the rating, or None while it rests on too few puzzles."""
    tries = tuple(profile.first_tries.values())
    return _rating(tries) if len(tries) >= TRIES_TO_A_RATING else None


@lru_cache(maxsize=4)
def _rating(tries: tuple[tuple[str, bool], ...]) -> float:
    rating = NEWCOMER
    for kind, solved in tries:
        rating = rating.after([(Rating(_RATINGS.get(kind, rating.value), _DEVIATION), solved)])
    return rating.value


def daily_waiting(profile: Profile, today: date) -> bool:
    """Return whether to propose the puzzle of the day: not once it is solved, even with help."""
    try:
        solved_with_help = mark_of(profile, daily_puzzle(today)) == "solved later"
    except InputError:  # the page of puzzles tells of a damaged file
        return False
    return not solved_with_help and today.isoformat() not in profile.days


def streak(profile: Profile, today: date) -> int:
    """Return the days in a row on which the daily puzzle was solved, up to today or yesterday."""
    days = set(profile.days)
    length = 0
    last = today if today.isoformat() in days else today - timedelta(1)
    while (last - timedelta(length)).isoformat() in days:
        length += 1
    return length
