"""Whether an agent can be beaten."""

from game.storage.policies import load_agent, shipped_path
from game.training.report import Weakness, weakness
from tests.examples import TICTACTOE, small_agent


def test_the_report_proves_the_shipped_table_and_shows_a_line_that_beats_a_poor_one():
    assert weakness(TICTACTOE, load_agent(shipped_path(TICTACTOE, "q")).policy) == Weakness(True)
    found = weakness(TICTACTOE, small_agent().policy)
    assert found.loss.outcome.winner == 1 - found.seat
