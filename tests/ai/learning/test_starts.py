"""Where a network's practice games begin."""

import numpy as np
import pytest

from ai.learning.starts import Starts
from ai.rules import GOING, marked, pack
from game.rules.catalogue import GAMES
from tests.examples import QUIXO, batch_of, random_game, rng


@pytest.mark.parametrize("game", ["quixo", "quixo4"])
@pytest.mark.parametrize("count", [1, 2, 7, 256])
def test_every_start_is_an_undecided_board(game, count):
    rules = GAMES[game]
    starts = Starts(rules, rng())
    met = pack(rules, batch_of(random_game(rules, 1).positions[:-1:2]))
    starts.note_errors(met, np.ones(len(met)))
    boards = starts.draw(count)
    assert boards.size == count
    assert not (boards.mine & boards.theirs).any()
    assert (rules.verdict(boards.mine, boards.theirs) == GOING).all()
    assert not rules.can_win(boards.mine, boards.theirs).any()
    assert (marked(boards.mine, boards.theirs) == 0).sum() >= 0.3 * count


def test_games_begin_near_the_positions_that_were_misjudged():
    starts = Starts(QUIXO, rng())
    centre = 1 << 12
    # Two plies leave three marks at most of the first kind, and six at least of the second.
    met = np.repeat(np.array([centre, 0b11 << 6 | 0b11 << 11 | 0b11 << 41], np.uint64), 200)
    starts.note_errors(met, np.repeat([0.0, 0.5], 200))
    marks = marked(*starts.draw(100)[:2])
    assert ((marks >= 6) & (marks <= 8)).sum() == 45
    assert not ((marks > 0) & (marks <= 3)).any()
