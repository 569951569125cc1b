"""The values learner."""

import numpy as np
import pytest

from ai.rules import GOING, children
from tests.ai.learning.examples import usual_run
from tests.examples import MINI, TICTACTOE, every_board, finished, run_of


def test_values_are_passed_backwards_first_the_reward_and_then_the_value_just_updated():
    updates = run_of(
        TICTACTOE, 9, learner="values", alpha=0.5, gamma=0.8, draw_first=0.5, draw_second=0.5
    ).single_game()
    for side in (0, 1):
        own = [update for update in updates if update.decision.position.side == side]
        assert own[0].reward in (1, -1, 0.5)
        assert [update.after for update in own] == pytest.approx(
            [own[0].reward * 0.4**turn for turn in range(1, len(own) + 1)]
        )


def test_values_pays_a_double_line_as_a_loss():
    policy, boards = finished(usual_run(MINI, "values", 20_000, alpha=1)).policy, every_board(MINI)
    boards = boards.take(MINI.verdict(boards.mine, boards.theirs) == GOING)
    legal, after = children(MINI, boards)
    values = policy.values(boards)[legal]
    own, theirs = (MINI.has_line(board) & ~np.isnan(values) for board in (after.theirs, after.mine))
    assert values[own & theirs].max() < 0 < values[own & ~theirs].min()
