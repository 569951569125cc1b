"""What every game promises the searches."""

import numpy as np
import pytest

from ai.rules import GOING, LOST, Position, children
from game.rules.catalogue import GAMES, rules_named
from tests.examples import batch_of, random_game, rng

FILL = rules_named("quixo", "fill")


@pytest.mark.parametrize("rules", [*GAMES.values(), FILL], ids=[*GAMES, "fill"])
def test_can_win_agrees_with_playing_every_move(rules):
    played = [
        position for seed in range(40) for position in random_game(rules, seed).positions[:-1]
    ]
    cells = rng().choice(3, (3000, rules.cells), p=[0.08, 0.46, 0.46])
    boards = (((cells == mark) @ (1 << np.arange(rules.cells))).tolist() for mark in (1, 2))
    dense = map(Position, *boards)
    positions = batch_of([*played, *dense])
    positions = positions.take(rules.verdict(positions.mine, positions.theirs) == GOING)
    legal, after = children(rules, positions)
    wins = np.zeros(legal.shape, bool)
    wins[legal] = rules.verdict(after.mine, after.theirs) == LOST
    assert 0 < wins.any(axis=1).mean() < 1
    assert np.array_equal(rules.can_win(positions.mine, positions.theirs), wins.any(axis=1))
