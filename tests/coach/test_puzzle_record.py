"""What a player has made of the puzzles."""

from datetime import date, timedelta

from game.coach.puzzle_record import mark_of, note_try, puzzle_rating, streak
from game.coach.puzzles import daily_puzzle
from game.formats.schemas import Profile


def test_only_a_first_try_is_rated_and_the_streak_counts_days_in_a_row():
    profile, today = Profile(), date(2027, 3, 1)
    for back in (4, 2, 1):
        note_try(profile, daily_puzzle(today - timedelta(back)), True, today - timedelta(back))
    before = puzzle_rating(profile)
    assert (streak(profile, today), streak(profile, today + timedelta(1))) == (2, 0)
    note_try(profile, daily_puzzle(today), False, today)
    after = puzzle_rating(profile)
    note_try(profile, daily_puzzle(today), True, today, peeked=True)
    assert streak(profile, today) == 2
    note_try(profile, daily_puzzle(today), True, today)
    assert 500 < after == puzzle_rating(profile) < before
    assert (streak(profile, today), mark_of(profile, daily_puzzle(today))) == (3, "solved later")
