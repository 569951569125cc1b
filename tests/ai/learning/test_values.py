"""The values learner."""

from dataclasses import replace

import numpy as np
import pytest

from ai import LEARNERS, OPTIONS
from ai.errors import InputError
from ai.learning.descent import Average
from ai.learning.lesson import after_lesson
from ai.learning.proof import worst_result
from ai.learning.run import Run, make_learner
from ai.learning.settings import Stage
from ai.models.inputs import Inputs
from ai.models.network import Network
from ai.rules import GOING, children
from game.players.factory import practice_opponents
from game.rules.catalogue import GAMES
from game.rules.notation import parse_move
from game.storage.policies import load_agent, save_agent, shipped_path
from game.training.defaults import default_settings
from game.training.plan import Plan
from game.training.presets import PRESETS
from game.training.report import report_card
from tests.ai.learning.examples import WON, opening_values, taught, usual_run
from tests.ai.policy_edits import in_array, in_header, refusal, rewrite
from tests.examples import (
    MINI,
    QUIXO,
    TICTACTOE,
    VECTORS,
    every_board,
    finished,
    game_of,
    images,
    rng,
    run_of,
    small_agent,
)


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
