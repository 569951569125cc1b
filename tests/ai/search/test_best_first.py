"""One search for many games at once."""

from functools import cache

import numpy as np
import pytest

from ai import NEVER, CancelledError, CancelToken
from ai.batch import Games
from ai.players.cancellable import Cancellable
from ai.players.traps import first_traps, sets_trap
from ai.rules import pack
from ai.search.best_first import Effort, Knowledge, Search
from ai.search.cache import Cache
from ai.search.forced import forced_scores
from ai.search.scores import PROVEN
from ai.search.tree import Tree
from ai.turn import Turns
from game.players.factory import player_named
from game.storage.solutions import solution_of
from tests.ai.examples import master
from tests.examples import OPENING, QUIXO, SHUFFLE, game_of, rng


def arbitrary(packed):
    """Stand in for a network, whose last digits depend on how many positions it is asked about."""
    return ((packed * np.uint64(0x9E3779B97F4A7C15) >> 44) / 2**20 - 0.5).astype(np.float32)


def searched(turns, effort):
    knowledge = Knowledge(QUIXO, Cache(arbitrary), 0.99, solution_of(QUIXO))
    search = Search(knowledge, turns, effort, NEVER)
    search.run()
    return search


@cache
def varied_turns():
    """Return turns of unlike histories: in some games the players keep taking their own cubes."""
    games = Games(QUIXO, 40)
    player = player_named("oak", QUIXO, rng())
    while games.ply < 22:
        turns = games.take()
        repeating = turns.repeats(QUIXO) == 1
        moves = player.choose_many(turns)
        games.play(np.where(repeating.any(axis=1), repeating.argmax(axis=1), moves))
    return games.take()


@pytest.mark.parametrize("effort", [Effort(70, 4), Effort(70, 3, 0.3, move_only=True)])
def test_each_game_of_a_batch_is_searched_as_it_would_be_alone(effort):
    turns = varied_turns()
    together = searched(turns, effort)
    assert len(set(turns.quiet.tolist())) > 1
    assert together.done.max() == 70
    for index in range(turns.size):
        alone = searched(turns.one(QUIXO, index).batch(QUIXO), effort)
        if alone.scores.max() > PROVEN:  # a batch finishes the round in which a win is found
            assert together.scores[index].max() > PROVEN
        elif (alone.scores > -PROVEN).sum() > 1:
            assert np.array_equal(together.scores[index], alone.scores[0])


def test_games_at_one_position_keep_their_own_histories():
    game = game_of(QUIXO, "XX.../.OOO./.OOO./.O.../...OO O", ["d1-e1", *SHUFFLE, *SHUFFLE][:-2])
    turn = game.turn.batch(QUIXO)
    both = turn.take(np.zeros(2, np.int64))._replace(quiet=np.array([0, turn.quiet[0]]))
    drawing = turn.drawing_moves(QUIXO)[0]
    scores = searched(both, Effort(20, 4, contempt=0.25)).scores[:, drawing].max(axis=1)
    assert (scores == -0.25).tolist() == [False, True]


def test_a_tree_gives_each_root_its_share():
    roots = pack(QUIXO, game_of(QUIXO, moves=OPENING).position.batch()).repeat(3)
    tree = Tree(QUIXO, arbitrary, 0.99, roots, 3 * 12)
    tree.fill()
    assert tree.sizes.tolist() == [12, 12, 12]


def test_the_first_trap_of_each_turn_is_found():
    turns = varied_turns()
    rows, moves = (forced_scores(QUIXO, turns, 2, NEVER) == 0).nonzero()
    every = sets_trap(QUIXO, turns, rows, moves)
    some = first_traps(QUIXO, turns, rows, moves, NEVER)
    _, firsts = np.unique(rows[every], return_index=True)
    assert 0 < some.sum() < every.sum()
    assert some[every.nonzero()[0][firsts]].all()
    assert not (some & ~every).any()


def test_a_batch_stops_in_the_middle_of_a_long_search():
    class Soon(CancelToken):
        looks = 0

        @property
        def cancelled(self):
            self.looks += 1
            return self.looks > 20

    with pytest.raises(CancelledError):
        Cancellable(master(work=10**9), Soon()).choose_many(Turns.of(QUIXO.start.batch()))
