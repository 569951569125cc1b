"""When a mistake comes back."""

from datetime import date, timedelta

from game.coach.schedule import due_day
from game.formats.notebook import OwnMistake

START = date(2027, 3, 1)


def mistake(tries):
    return OwnMistake("tictactoe", "win1", "XX./OO./... X", "make-line", ("game",), tries)


def gaps(results):
    """Return the days after each try, when each is made on the day that it is due."""
    tries = {}
    day = due_day(mistake(tries), START)
    days = []
    for right in results:
        tries[day] = right
        due = due_day(mistake(tries), day)
        days.append(due and (due - day).days)
        day = due
    return days


def test_the_gaps_grow_until_three_right_answers_put_it_right():
    first, second, last = gaps([True] * 3)
    assert (1 < first < second, last) == (True, None)


def test_a_mistake_that_is_still_made_comes_back_every_day():
    assert gaps([False] * 20) == [1] * 20


def test_a_wrong_answer_brings_it_nearer_and_it_takes_longer_to_put_right():
    _, before, after, again = gaps([True, True, False, True])
    assert after < again < before


def test_a_try_under_a_clock_that_was_wrong_does_not_put_it_off():
    assert due_day(mistake({date.max: True, START + timedelta(900): True}), START) == START
