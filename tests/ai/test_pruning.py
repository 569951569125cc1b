"""Pruning keeps what it says."""

import numpy as np
import pytest

from ai.pruning import Pruning, prune
from ai.rules import GOING
from ai.turn import Turns
from game.storage.policies import load_agent, save_agent
from tests.examples import TICTACTOE, every_board, random_game, rng, small_agent, turns_of


def pruned(**cuts):
    return prune(small_agent(), Pruning(**cuts))


def test_pruning_drops_just_what_each_cut_names():
    whole = small_agent().policy.entries
    assert set(pruned(min_visits=3).policy.entries.keys) == set(whole.keys[whole.visits >= 3])
    assert set(pruned(min_moves=2).policy.entries.keys) == set(whole.keys[whole.counts >= 2])
    assert sorted(pruned(min_value=0.1).policy.entries.values) == sorted(
        whole.values[whole.values >= 0.1]
    )
    assert pruned(top=2).policy.entries.counts.max() == 2
    assert pruned(decimals=1).policy.entries.values == pytest.approx(
        whole.values.astype(float).round(1)
    )


def test_a_table_pruned_to_its_top_move_plays_a_move_that_was_among_its_best(tmp_path):
    save_agent(pruned(top=1), tmp_path / "small.npz")
    small, boards = load_agent(tmp_path / "small.npz"), every_board(TICTACTOE)
    boards = boards.take(TICTACTOE.verdict(boards.mine, boards.theirs) == GOING)
    boards = boards.take(~np.isnan(small.policy.values(boards)).all(axis=1))
    scores = small_agent().policy.scores(boards)
    assert (
        scores[np.arange(boards.size), small.policy.choose(Turns.of(boards), rng())]
        == scores.max(axis=1)
    ).all()
    assert 0 < small.info.size < small_agent().info.size
    assert small.info.notes == ("pruned: top 1",)


def test_a_table_pruned_to_nothing_is_still_saved_loaded_and_played(tmp_path):
    save_agent(pruned(min_visits=10**9, top=1), tmp_path / "empty.npz")
    empty, first = load_agent(tmp_path / "empty.npz"), random_game(TICTACTOE, 0).positions[0]
    assert empty.info.size == 0
    assert set(empty.policy.choose(turns_of([first] * 300), rng())) == set(range(9))
