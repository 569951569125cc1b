"""Whether an agent can be beaten."""

from game.storage.policies import load_agent, shipped_path
from game.training.report import Weakness, weakness
from tests.examples import MINI, TICTACTOE, small_agent


def test_the_report_proves_the_shipped_table_and_shows_a_line_that_beats_a_poor_one():
    assert weakness(TICTACTOE, load_agent(shipped_path(TICTACTOE, "q")).policy) == Weakness(True)
    found = weakness(TICTACTOE, small_agent().policy)
    assert found.loss.outcome.winner == 1 - found.seat


def test_a_policy_that_may_go_round_in_a_circle_is_not_called_proven(monkeypatch):
    monkeypatch.setattr("game.training.report.worst_line", lambda policy, seat: (0, []))
    assert not weakness(MINI, small_agent(MINI).policy).proven
    assert weakness(TICTACTOE, small_agent().policy).proven
