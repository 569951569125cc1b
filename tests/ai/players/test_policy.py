"""Players that follow a table, the shipped ones included."""

from functools import cache

import numpy as np
import pytest

from ai.learning.proof import worst_result
from ai.models.entries import Entries
from ai.models.folding import Folding
from ai.models.tabular import MoveTable
from ai.players.policy import PolicyPlayer
from ai.rules import Position
from game.arena.match import play_batched
from game.players.factory import player_named
from game.rules.notation import move_name, parse_position
from game.storage.policies import load_agent, shipped_path
from tests import oracle
from tests.examples import MINI, QUIXO, TICTACTOE, rng, turns_of


def test_a_table_breaks_ties_at_random_and_plays_at_random_where_it_knows_nothing():
    folding = Folding(TICTACTOE, symmetry=False)
    keys = folding.keys(Position().batch())
    columns = np.array([1, 2, 5], np.uint8)
    entries = Entries(
        keys,
        np.ones(1, np.uint32),
        np.array([3], np.uint8),
        columns,
        np.array([0.5, 0.2, 0.5], np.float32),
    )
    player = PolicyPlayer(MoveTable(folding, entries), rng())
    unknown = Position(1, 2, 0)
    moves = player.choose_many(turns_of([Position(), unknown] * 3000))
    assert np.bincount(moves[::2]) / 3000 == pytest.approx([0, 0.5, 0, 0, 0, 0.5], abs=0.04)
    assert np.bincount(moves[1::2]) / 3000 == pytest.approx([0, 0, *[1 / 7] * 7], abs=0.03)


def test_the_shipped_tic_tac_toe_table_loses_no_line_in_either_seat():
    policy = load_agent(shipped_path(TICTACTOE, "q")).policy

    @cache
    def can_lose(board, mark):
        if result := oracle.result(board):
            return result == oracle.other(mark)
        moves = oracle.moves(board)
        if board.side == mark:
            scores = policy.scores(parse_position(TICTACTOE, str(board)).batch())[0]
            moves = [move_name(TICTACTOE, move) for move in np.flatnonzero(scores == scores.max())]
        return any(can_lose(oracle.after(board, move), mark) for move in moves)

    assert not any(can_lose(oracle.empty(3, slides=False), mark) for mark in "XO")
    assert [worst_result(policy, seat) for seat in (0, 1)] == [0, 0]


def test_the_shipped_mini_quixo_table_always_wins_when_it_starts():
    policy = load_agent(shipped_path(MINI, "q")).policy
    assert [worst_result(policy, seat) for seat in (0, 1)] == [1, -1]


def test_the_shipped_quixo_table_is_small_and_clearly_beats_random():
    tally = play_batched(
        player_named("q", QUIXO, rng(1)), player_named("random", QUIXO, rng(2)), 4000
    )
    assert tally.won / tally.games > 0.8
    assert shipped_path(QUIXO, "q").stat().st_size <= 5_000_000
