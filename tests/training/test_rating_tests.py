"""A network's ratings, which are measured on another thread."""

import threading
from dataclasses import replace

import pytest

from ai import NEVER, CancelToken, Stage, Tally
from game.rules import GAMES
from game.storage.policies import load_agent, save_agent
from game.training import rating_tests
from game.training.defaults import default_settings
from game.training.loop import plain_run, rated_run
from game.training.strength import character_ratings, strength_of
from game.training.wording import measure_lines
from tests.examples import finished, rng

RULES = GAMES["quixo4"]
SETTINGS = replace(default_settings(RULES), stages=(Stage("self", 8),), measure="random")


@pytest.fixture(autouse=True)
def short_tests(monkeypatch):
    monkeypatch.setattr("ai.learning.schedule._FEWEST_POINTS", 2)
    monkeypatch.setattr("ai.learning.measuring._SECONDS_PER_TEST", 1e-6)
    monkeypatch.setattr(rating_tests, "THINKING_POSITIONS", 2)
    monkeypatch.setattr(rating_tests, "_THINKING_SHARES", ((0.5, 100),))
    monkeypatch.setattr(rating_tests, "_FEWEST_AFFORDED", 2)
    monkeypatch.setattr(rating_tests, "_MOST_GAMES", 2)


def test_both_ratings_repeat_by_seed_and_are_stored_with_the_exam(tmp_path):
    one, again = (finished(rated_run(RULES, SETTINGS)) for _ in range(2))
    save_agent(again, tmp_path / "agent.npz")
    assert load_agent(tmp_path / "agent.npz").info == one.info
    run = one.info.runs[0]
    assert {point.thinking for point in run.rating_points} == {0, 2}
    assert run.rating_points[-1].games == 8
    assert [games for games, _ in run.exam.points] == [point.games for point in run.curve]
    exam, glance, thinking = measure_lines(one.info)
    assert "a random move 15.0%" in exam and "at a glance" in glance and "2 positions" in thinking


def test_a_stopped_run_leaves_no_thread():
    token = CancelToken()
    for _ in rated_run(RULES, SETTINGS, token=token):
        token.cancel()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("side")]


def test_an_error_on_the_other_thread_is_not_lost(monkeypatch):
    monkeypatch.setattr(rating_tests, "play_batched", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        rated_run(RULES, SETTINGS).finish()


def test_a_rout_of_one_character_does_not_rate_it_above_the_one_that_beat_it(monkeypatch):
    def match(_player, opponent, _games, _token):
        name = next(name for name, one in tests._opponents.items() if one is opponent)
        return Tally(90, 0, 10) if tests._ratings[name] <= ratings["birch"] else Tally(5, 0, 95)

    ratings = character_ratings(RULES.name)
    monkeypatch.setattr(rating_tests, "play_batched", match)
    monkeypatch.setattr(rating_tests, "_FEWEST_AFFORDED", 1)
    tests = rating_tests.RatingTests(RULES, NEVER, rng(), NEVER)
    tests.test_if_due(plain_run(RULES, SETTINGS).schedule)
    tests.wait()
    tests.close()
    assert strength_of(RULES.name, tests.points[0]).rating < ratings["oak"]
