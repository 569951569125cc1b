"""A position with its history."""

import numpy as np
import pytest

from ai.batch import Games
from ai.repeats import MoveDraws
from ai.rules import legal_moves
from ai.turn import Turn
from game.rules.game import Ending, Game
from tests.ai.examples import stalling_moves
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


def draws_by_playing(rules, turn):
    """Return the moves that draw, found by playing each."""
    return [move for move, then in going_on(rules, turn).items() if then.draw_test(rules).drawn]


def going_on(rules, turn):
    """Return the turn after each move that completes no line."""
    after = {move: turn.after(rules, move) for move in legal_moves(rules, turn.position)}
    return {
        move: then
        for move, then in after.items()
        if not rules.verdict(then.position.mine, then.position.theirs)
    }


@pytest.mark.parametrize("quiet_limit", [7, 100])
def test_a_batch_knows_each_games_history_and_what_draws(quiet_limit, monkeypatch):
    monkeypatch.setattr(MINI, "quiet_limit", quiet_limit)
    dice = rng()
    batch = Games(MINI, 6)
    games = [Game(MINI) for _ in range(6)]
    found = np.zeros(3)
    while batch.playing.size:
        turns = batch.take()
        draws = MoveDraws.of(MINI, turns)
        found += np.sum(draws, axis=(1, 2))
        moves = stalling_moves(MINI, turns.positions, dice)
        for index, number in enumerate(batch.playing):
            turn = games[number].turn
            after = going_on(MINI, turn)
            assert turns.one(MINI, index) == turn
            assert [np.flatnonzero(mask[index]).tolist() for mask in draws] == [
                draws_by_playing(MINI, turn),
                [move for move, then in after.items() if draws_by_playing(MINI, then)],
                [move for move, then in after.items() if then.position in then.earlier],
            ]
            games[number].play(int(moves[index]))
        batch.play(moves)
    assert found.all()


def test_nothing_before_a_games_own_beginning_counts():
    game = game_of(QUIXO, None, [*OPENING, *SHUFFLE, SHUFFLE[0]])
    begun_anew = game.turn.batch(QUIXO)._replace(quiet=np.array([0]))
    assert begun_anew.one(QUIXO, 0) == Turn(game.position)
    assert not np.any(MoveDraws.of(QUIXO, begun_anew))
