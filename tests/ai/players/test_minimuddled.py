"""Minimuddled's random moves."""

import numpy as np
import pytest

from game.players.factory import player_named
from game.rules.notation import parse_move
from tests.ai.examples import choices
from tests.examples import TICTACTOE, game_of, rng, turns_of


@pytest.mark.parametrize(
    ("name", "rate"),
    [("minimuddled", 0.1), ("minimuddled:0", 0), ("minimuddled:0.5", 0.5), ("minimuddled:1", 1)],
)
def test_minimuddled_plays_at_random_at_its_rate(name, rate):
    # After a corner only the centre holds, so seven random moves in eight show.
    game = game_of(TICTACTOE, None, ["a1"])
    moves = player_named(name, TICTACTOE, rng()).choose_many(turns_of([game.position] * 8000))
    assert np.mean(moves != parse_move(TICTACTOE, game.position, "b2")) == pytest.approx(
        rate * 7 / 8, abs=0.02
    )
    assert 1 - choices(name, TICTACTOE, game, 600)["b2"] / 600 == pytest.approx(
        rate * 7 / 8, abs=0.07
    )
