"""Perfect play that looks for the opponent's mistakes."""

import numpy as np
import pytest

from ai.learning.evaluation import measure
from ai.learning.run import make_learner
from ai.learning.settings import Settings
from ai.players.policy import PolicyPlayer
from ai.rules import Positions, legal_mask
from ai.turn import Turns
from game.players.factory import player_named
from game.rules.catalogue import GAMES
from game.storage.solutions import solution_of
from tests.ai.examples import small_games, unfinished_boards
from tests.examples import TICTACTOE, rng

FOUR = GAMES["quixo4"]


@small_games
def test_it_gives_nothing_away_on_any_small_board(rules):
    boards = unfinished_boards(rules)
    moves = player_named("ebony", rules, rng()).choose_many(Turns.of(boards))
    scores = solution_of(rules).move_scores(boards)[np.arange(boards.size), moves]
    assert (scores == solution_of(rules).scores(boards)).all()


@pytest.mark.parametrize("seed", range(3))
def test_it_finds_the_losing_lines_of_a_gambler(seed):
    learner = make_learner(TICTACTOE, Settings(), rng(seed))
    for batch in range(30):
        learner.practise(10_000, player_named("random", TICTACTOE, rng([seed, batch])), batch / 30)
    gambler = PolicyPlayer(learner.policy, rng())
    assert measure(gambler, player_named("ebony", TICTACTOE, rng()), 1000).lost > 120


def test_it_beats_random_play_more_often_than_minimax_does():
    def wins(name):
        players = (player_named(one, TICTACTOE, rng()) for one in (name, "random"))
        return measure(*players, 8000).won

    assert wins("ebony") > wins("minimax") + 200


def test_on_4x4_it_leaves_more_ways_to_go_wrong_than_minimax_does():
    solution = solution_of(FOUR)
    boards = solution.sample(6000, rng())
    scores = solution.move_scores(boards)
    has_choice = (scores.max(axis=1) == 0) & ((scores == 0).sum(axis=1) > 5)
    drawn = boards.take(np.flatnonzero(has_choice).repeat(5))

    def losing_replies(name):
        moves = player_named(name, FOUR, rng()).choose_many(Turns.of(drawn))
        after = Positions(*FOUR.after(drawn.mine, drawn.theirs, moves), 1)
        assert not solution.scores(after).any()
        return np.mean((solution.move_scores(after) < 0) & legal_mask(FOUR, after))

    assert losing_replies("ebony") > 1.04 * losing_replies("minimax")
