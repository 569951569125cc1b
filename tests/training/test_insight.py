"""An agent's values for a position."""

from game.coach.facts import winning_moves
from game.storage.policies import load_agent, shipped_path
from game.training.insight import Values, values_of
from tests.examples import QUIXO, TICTACTOE, game_of


def test_a_move_that_was_never_seen_gets_no_rank():
    assert Values(TICTACTOE.start, {4: 0.5, 0: None, 1: -0.5}, (4,)).valued == [4]


def test_a_win_at_once_is_not_called_learned():
    policy, game = (
        load_agent(shipped_path(QUIXO, "neural")).policy,
        game_of(QUIXO, "XXXX./...../...../OO.../OO... X"),
    )
    values = values_of(policy, game.position)
    assert set(values.ruled) == set(winning_moves(QUIXO, game.position)) == set(values.best)
