"""A position with its history."""

import numpy as np

from game.rules.game import Ending
from tests.examples import OPENING, QUIXO, SHUFFLE, game_of


def test_a_turn_marks_just_the_moves_that_would_draw():
    game = game_of(QUIXO, None, [*OPENING, *SHUFFLE, SHUFFLE[0]])
    marked = set(np.flatnonzero(game.turn.drawing_moves(QUIXO)))
    drawing = set()
    for move in game.legal_moves:
        game.play(move)
        if game.outcome and game.outcome.reason == Ending.REPETITION:
            drawing.add(move)
        game.go_to(7)
    assert marked == drawing != set()
