"""Runs that are changed or stopped in the AI lab."""

from ai.learning.settings import Stage
from game.training.plan import Plan
from tests.examples import TICTACTOE


def test_an_update_is_shown_with_the_rate_that_it_used(window):
    window.plan = Plan.usual(TICTACTOE).changed(alpha=0.2)
    window.click("tab:train", "train:step")
    window.until(lambda: window.trainer.update)
    window.trainer.adjust("alpha", 0.5)
    window.frame(1)
    window.point("train:step")
    assert "+ 0.2 × (" in window.text


def test_a_stopped_run_shows_all_its_games_and_is_trained_further_under_a_new_number(window):
    window.plan = Plan.usual(TICTACTOE).changed(stages=(Stage("self", 10**8),))
    window.click("tab:train", "train:start", "train:pace:False")
    window.until(lambda: window.trainer.progress.games > 1000)
    window.click("train:stop")
    window.until(lambda: not window.busy)
    assert window.trainer.progress.games == window.agent(window.trainer.id).info.games
    window.click("tab:agents", "agent:further")
    assert "Agent 2" in window.text
