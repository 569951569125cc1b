"""The one scale for scores."""

import numpy as np

from ai import NEVER
from ai.rules import Positions
from ai.search import lookahead
from ai.search.analysis import with_twins
from ai.search.forced import forced_scores
from ai.search.scores import PROVEN, WIN, one_ply_earlier
from ai.turn import Turn
from game.storage.solutions import solution_of
from tests.ai.examples import unfinished_boards
from tests.examples import MINI, QUIXO


def test_a_ply_earlier_a_result_is_further_off_and_an_estimate_is_discounted():
    scores = np.array([WIN - 3, 2 - WIN, 0.5, 0])
    assert one_ply_earlier(scores, 0.5).tolist() == [4 - WIN, WIN - 3, -0.25, 0]


def test_the_searches_and_the_solution_give_a_near_result_the_same_score():
    boards = unfinished_boards(MINI)
    seen = set()
    for index in range(0, boards.size, 150):
        position = boards.one(index)
        batch = position.batch()
        [exact] = solution_of(MINI).move_scores(batch)
        [looked] = lookahead.move_scores(MINI, batch, 3)
        forced = forced_scores(MINI, Turn(position).batch(MINI), 3, NEVER)
        near = abs(exact) >= WIN - 3
        legal = near & (abs(exact) < WIN)
        assert np.array_equal(abs(looked) > PROVEN, near)
        assert np.array_equal(looked[near], exact[near])
        assert np.array_equal(with_twins(MINI, batch, forced)[0, legal], exact[legal])
        seen.update(exact[legal].tolist())
    assert seen >= {WIN - 1, 1 - WIN, 2 - WIN, WIN - 3}


def test_the_most_lopsided_boards_are_estimated_below_one():
    # Each row, column and diagonal has one cell blank.
    blanks = sum(1 << cell for cell in (0, 7, 14, 16, 23))
    mine = np.array([(1 << 25) - 1 - blanks], np.uint32)
    assert 0.5 < lookahead.estimate(QUIXO, Positions(mine, mine * 0, 0))[0] < 1
