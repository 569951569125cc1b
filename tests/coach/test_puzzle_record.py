"""What a player has made of the puzzles."""

from datetime import date, timedelta

from game.coach.puzzle_record import (
    TRIES_TO_A_RATING,
    daily_waiting,
    mark_of,
    note_try,
    puzzle_rating,
    streak,
)
from game.coach.puzzles import daily_puzzle, puzzles
from game.formats.schemas import Profile


def test_only_a_first_try_is_rated_and_the_streak_counts_days_in_a_row():
    profile, today = Profile(), date(2027, 3, 1)
    for puzzle in puzzles("quixo4")["win1"][: TRIES_TO_A_RATING - 3]:
        note_try(profile, puzzle, True, today)
    for back in (4, 2, 1):
        assert puzzle_rating(profile) is None
        note_try(profile, daily_puzzle(today - timedelta(back)), True, today - timedelta(back))
    before = puzzle_rating(profile)
    assert (streak(profile, today), streak(profile, today + timedelta(1))) == (2, 0)
    note_try(profile, daily_puzzle(today), False, today)
    after = puzzle_rating(profile)
    assert daily_waiting(profile, today)
    note_try(profile, daily_puzzle(today), True, today, peeked=True)
    assert not daily_waiting(profile, today)
    assert streak(profile, today) == 2
    note_try(profile, daily_puzzle(today), True, today)
    assert 500 < after == puzzle_rating(profile) < before
    assert (streak(profile, today), mark_of(profile, daily_puzzle(today))) == (3, "solved later")
