"""A position with its history."""

import numpy as np
import pytest

from ai.batch import Games
from ai.rules import legal_mask, marked
from game.rules.game import Ending, Game
from tests.examples import MINI, OPENING, QUIXO, SHUFFLE, game_of, rng


def test_a_turn_marks_just_the_moves_that_would_draw():
    game = game_of(QUIXO, None, [*OPENING, *SHUFFLE, SHUFFLE[0]])
    flagged = set(np.flatnonzero(game.turn.drawing_moves(QUIXO)))
    drawing = set()
    for move in game.legal_moves:
        game.play(move)
        if game.outcome and game.outcome.reason == Ending.REPETITION:
            drawing.add(move)
        game.go_to(7)
    assert flagged == drawing != set()


def draws_by_playing(game):
    """Return the moves that draw, found by playing each."""
    found = []
    for move in game.legal_moves:
        then = game.turn.after(game.rules, move)
        going = not game.rules.verdict(then.position.mine, then.position.theirs)
        if going and then.draw_test(game.rules).drawn:
            found.append(move)
    return found


def stalling_moves(rules, positions, dice):
    """Return random moves that mostly turn no blank and end no game."""
    mine, theirs = rules.after(positions.mine[:, None], positions.theirs[:, None], rules.moves)
    quiet = marked(mine, theirs) == marked(positions.mine, positions.theirs)[:, None]
    liking = dice.random(quiet.shape) + 0.6 * quiet - 2 * rules.verdict(mine, theirs)
    return np.where(legal_mask(rules, positions), liking, -99).argmax(axis=1)


@pytest.mark.parametrize("quiet_limit", [7, 100])
def test_a_batch_knows_each_games_history_and_drawing_moves(quiet_limit, monkeypatch):
    monkeypatch.setattr(MINI, "quiet_limit", quiet_limit)
    dice = rng()
    batch = Games(MINI, 8)
    games = [Game(MINI) for _ in range(8)]
    found = 0
    while batch.playing.size:
        turns = batch.take()
        drawing = turns.drawing_moves(MINI)
        found += drawing.sum()
        moves = stalling_moves(MINI, turns.positions, dice)
        for index, number in enumerate(batch.playing):
            assert turns.one(MINI, index) == games[number].turn
            assert np.flatnonzero(drawing[index]).tolist() == draws_by_playing(games[number])
            games[number].play(int(moves[index]))
        batch.play(moves)
    assert found > 5
