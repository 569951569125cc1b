"""The exact tables, and Master's play from them."""

import numpy as np
import pytest

import ai
from ai import NEVER
from ai.errors import InputError
from ai.models.folding import pack, unpack
from ai.players.base import Budget, Turn
from ai.players.minimax import Minimax
from ai.rules import Position
from ai.search import lookahead
from ai.search.analysis import Analyst
from ai.search.solver import Solution, solve
from game.players.factory import master_policy, player_named
from game.rules.catalogue import GAMES
from game.rules.game import Game
from game.storage.folders import POLICIES
from tests.examples import MINI, QUIXO, rng

FOUR = GAMES["quixo4"]


def test_the_solver_gives_the_known_totals():
    assert solve(MINI).totals().sum(axis=0).tolist() == [12_748, 6_935, 0]
    assert solve(FOUR).totals().sum(axis=0).tolist() == [26_434_489, 15_003_736, 1_608_496]
    assert (lookahead.WIN - solve(FOUR).scores(Position().batch())[0], solve(FOUR).longest) == (
        21,
        22,
    )


@pytest.mark.parametrize("rules", [FOUR, QUIXO], ids=["quixo4", "quixo"])
def test_each_entry_follows_from_its_moves_and_mirror_images_agree(rules):
    table = solve(rules)
    boards = table.sample(20_000, rng())
    assert (table.move_scores(boards).max(axis=1) == table.scores(boards)).all()
    for keys in ai.images(rules, pack(rules, boards)):
        assert (table.scores(unpack(rules, keys)) == table.scores(boards)).all()


def test_all_shipped_files_stay_small():
    assert (POLICIES / "quixo4.table").stat().st_size < 6e6
    assert sum(path.stat().st_size for path in POLICIES.iterdir()) < 16e6


def test_a_damaged_table_is_refused_by_name(tmp_path):
    (tmp_path / "cut.table").write_bytes((POLICIES / "quixo4.table").read_bytes()[:5000])
    with pytest.raises(InputError, match=r"cut\.table, is missing or damaged"):
        Solution(FOUR).read(tmp_path / "cut.table")


def played_out(rules, start):
    master, game = player_named("master", rules, rng()), Game(rules, start)
    exact = Minimax(rules, rng())
    while not game.outcome:
        game.play((exact if game.ply % 2 else master).choose(game.turn, Budget(50)))
    return game


@pytest.mark.parametrize("rules", [FOUR, QUIXO], ids=["quixo4", "quixo"])
def test_master_wins_by_the_shortest_way_resists_longest_and_holds_draws(rules):
    boards = solve(rules).sample(3000, rng(1))
    scores = solve(rules).scores(boards)
    for index in np.flatnonzero((scores != 0) & (abs(scores) <= lookahead.WIN - 13))[:8]:
        game = played_out(rules, boards.one(index))
        assert (game.ply, game.outcome.winner) == (
            lookahead.WIN - abs(scores[index]),
            scores[index] < 0,
        )
    assert played_out(rules, boards.one(np.flatnonzero(scores == 0)[0])).outcome.winner is None


def test_the_search_finds_a_long_win_through_the_table():
    boards = solve(QUIXO).sample(3000, rng(2))
    analyst, found = Analyst(QUIXO, master_policy(QUIXO)), []
    for index in range(400):
        mine, theirs, _ = boards.one(index)
        start = Position(mine & ~1, theirs & ~1)
        if not analyst.knows(start) and QUIXO.verdict(*start[:2]) == 0:
            found.append(analyst.analyse(Turn(start), 1, NEVER, thorough=False).best.plies)
    assert max(found) > 7
