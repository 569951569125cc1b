"""Master's choice of move."""

import numpy as np
import pytest

from ai.players.base import Budget
from ai.players.minimax import Minimax
from ai.search.scores import WIN
from game.arena.match import play_game
from game.players.factory import player_named
from game.rules.catalogue import GAMES, rules_named
from game.rules.game import Game
from game.storage.solutions import solution_of
from tests.ai.examples import choice, master
from tests.examples import MINI, QUIXO, SHUFFLE, TICTACTOE, game_of, rng

FOUR = GAMES["quixo4"]
FILL = rules_named("quixo", "fill")


def played_out(rules, start):
    master = player_named("master", rules, rng())
    game = Game(rules, start)
    exact = Minimax(rules, rng(), solution_of(rules))
    while not game.outcome:
        game.play((exact if game.ply % 2 else master).choose(game.turn, Budget(50)))
    return game


@pytest.mark.parametrize("rules", [FOUR, QUIXO], ids=["quixo4", "quixo"])
def test_master_wins_by_the_shortest_way_resists_longest_and_holds_draws(rules):
    boards = solution_of(rules).sample(3000, rng(1))
    scores = solution_of(rules).scores(boards)
    for index in np.flatnonzero((scores != 0) & (abs(scores) <= WIN - 13))[:8]:
        game = played_out(rules, boards.one(index))
        assert (game.ply, game.outcome.winner) == (WIN - abs(scores[index]), scores[index] < 0)
    assert played_out(rules, boards.one(np.flatnonzero(scores == 0)[0])).outcome.winner is None


@pytest.mark.parametrize(
    ("rows", "repeats"),
    [("XX.../.OOO./.OOO./.O.../...OO", True), ("XX.../.XXX./.XX../...../...OO", False)],
)
def test_it_repeats_when_it_is_worse_and_not_when_it_has_chances(rows, repeats):
    game = game_of(QUIXO, f"{rows} O", ["d1-e1", *SHUFFLE, *SHUFFLE][:-2])
    game.play_text(choice(master(), game))
    assert bool(game.outcome) == repeats


def test_it_varies_its_openings_and_repeats_by_seed():
    first = [choice(master(work=50, seed=seed), game_of(QUIXO)) for seed in (0, 0, 1, 2, 3, 4)]
    assert first[0] == first[1]
    assert len(set(first)) > 2


def test_it_is_perfect_on_the_small_boards():
    for rules, winner in ((TICTACTOE, None), (MINI, 0)):
        for seed in range(5):
            game = play_game(
                rules, (master(rules, seed=seed), player_named("minimax", rules, rng(seed)))
            )
            assert (game.outcome.winner, game.ply) == (winner, 7 if rules is MINI else 9)


@pytest.mark.parametrize("name", ["master", "minimax", "maple"])
def test_searching_players_take_the_last_blank_when_that_wins(name):
    game = game_of(FILL, "XOXO./OXOXO/OXOXO/XOXOX/XOXOO X")
    game.play(player_named(name, FILL, rng()).choose(game.turn, Budget(200)))
    assert (game.outcome.winner, game.outcome.reason) == (0, "last blank")
