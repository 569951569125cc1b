"""A game as a policy sees it."""

import numpy as np
import pytest

import game as cubeline
from game.rules.catalogue import GAMES


def test_an_observation_has_the_top_row_first_and_the_side_to_move_in_the_first_plane():
    game = cubeline.Game("tictactoe", "XX./..O/... O")
    planes = game.observation()
    assert planes.dtype == np.int8
    assert planes[..., 0].tolist() == [[0, 0, 0], [0, 0, 1], [0, 0, 0]]
    assert planes[..., 1].tolist() == [[1, 1, 0], [0, 0, 0], [0, 0, 0]]
    assert game.board.tolist() == [[1, 1, 0], [0, 0, -1], [0, 0, 0]]


@pytest.mark.parametrize("name", GAMES)
def test_the_mask_marks_the_actions_of_the_legal_moves(name):
    rng = np.random.default_rng(1)
    game = cubeline.Game(name)
    while not game.outcome:
        moves = [game.move(action) for action in np.flatnonzero(game.action_mask())]
        assert moves == game.legal_moves
        game.play(moves[rng.integers(len(moves))])
    assert game.action_mask().tolist() == [0] * len(cubeline.Game(name).legal_moves)


@pytest.mark.parametrize("action", [-1, 44, 1.0, "a1-a5", None, np.array([1, 2])])
def test_what_is_no_action_is_refused(action):
    with pytest.raises(cubeline.InputError, match="from 0 to 43"):
        cubeline.Game().move(action)
