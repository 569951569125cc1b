"""Players and positions that the tests of players and searches share."""

from collections import Counter

import numpy as np
import pytest

from ai.players.base import Budget
from ai.players.master import Master
from ai.rules import GOING, legal_mask, marked
from game.players.factory import master_policy, player_named
from game.rules.notation import move_name
from game.storage.solutions import solution_of
from tests.examples import MINI, QUIXO, TICTACTOE, every_board, rng

small_games = pytest.mark.parametrize("rules", [TICTACTOE, MINI], ids=["tictactoe", "quixo3"])


def choices(name, rules, game, count=20):
    player = player_named(name, rules, rng())
    return Counter(move_name(rules, player.choose(game.turn, Budget())) for _ in range(count))


def unfinished_boards(rules):
    boards = every_board(rules)
    return boards.take(rules.verdict(boards.mine, boards.theirs) == GOING)


def master(rules=QUIXO, work=300, seed=0):
    return Master(rules, rng(seed), master_policy(rules), solution_of(rules), work)


def choice(player, game):
    return move_name(game.rules, player.choose(game.turn, Budget()))


def stalling_moves(rules, positions, dice):
    """Return random moves that mostly turn no blank and end no game."""
    mine, theirs = rules.after(positions.mine[:, None], positions.theirs[:, None], rules.moves)
    quiet = marked(mine, theirs) == marked(positions.mine, positions.theirs)[:, None]
    liking = dice.random(quiet.shape) + 0.6 * quiet - 2 * rules.verdict(mine, theirs)
    return np.where(legal_mask(rules, positions), liking, -99).argmax(axis=1)
