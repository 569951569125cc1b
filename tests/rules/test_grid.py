"""Moves and lines, against known answers and the oracle."""

from collections import Counter
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai.rules import DRAWN, GOING, LOST, Position, children, legal_mask, legal_moves, play
from ai.search.scores import WIN
from game.rules.game import Ending
from game.rules.notation import move_name, parse_position, position_text
from game.storage.solutions import solution_of
from tests import oracle
from tests.examples import MINI, QUIXO, TICTACTOE, VECTORS, batch_of, every_board, game_of, images
from tests.rules.boards import boards, every_game, result_of, verdict_of


@pytest.mark.parametrize(
    ("rules", "counts"),
    [(QUIXO, [44, 1836, 76_596, 3_018_100]), (MINI, [20, 356, 6332, 99_648, 1_572_096])],
    ids=["quixo", "quixo3"],
)
def test_move_sequences_are_as_many_as_is_known(rules, counts):
    positions, found = Position().batch(), []
    for _ in counts[1:]:
        _, positions = children(rules, positions)
        found.append(positions.size)
        positions = positions.take(rules.verdict(positions.mine, positions.theirs) == GOING)
    assert [*found, legal_mask(rules, positions).sum()] == counts


def test_tic_tac_toe_has_5478_positions_and_255168_games():
    @cache
    def endings(position):
        if verdict := TICTACTOE.verdict(position.mine, position.theirs):
            return Counter(
                ["draw" if verdict == DRAWN else "XO"[position.side ^ int(verdict == LOST)]]
            )
        return sum(
            (endings(play(TICTACTOE, position, move)) for move in legal_moves(TICTACTOE, position)),
            Counter(),
        )

    assert endings(Position()) == {"X": 131_184, "O": 77_904, "draw": 46_080}
    assert endings.cache_info().currsize == 5478


def test_mini_quixo_has_no_drawn_board_and_the_first_player_wins_in_seven():
    scores = solution_of(MINI).scores(every_board(MINI))
    assert Counter(np.sign(scores).tolist()) == {1: 12_748, -1: 6935}
    assert WIN - solution_of(MINI).scores(Position().batch())[0] == 7


@pytest.mark.parametrize(("before", "move", "after", "winner"), VECTORS)
def test_the_vectors_hold_under_every_symmetry_and_in_both_colours(before, move, after, winner):
    for (board, slide), (expected, _) in zip(
        images(before, move), images(after, move), strict=True
    ):
        expected = expected._replace(side=oracle.other(board.side))
        game = game_of(QUIXO, board, [slide])
        assert (
            position_text(QUIXO, game.position) == str(expected) == str(oracle.after(board, slide))
        )
        assert result_of(game) == oracle.result(expected) == (winner and expected.side)
        assert not winner or game.outcome.reason == Ending.OPPONENTS_LINE


@every_game
@given(st.data())
def test_bitboards_agree_with_the_oracle_as_ints_and_as_arrays(rules, data):
    board = data.draw(boards(rules))
    position = parse_position(rules, str(board))
    assert rules.verdict(position.mine, position.theirs) == verdict_of(board)
    moves = [
        move
        for move in range(len(rules.moves))
        if rules.allows(position.mine, position.theirs, move)
    ]
    assert moves == legal_moves(rules, position) == rules.legal(position)
    assert sorted(move_name(rules, move) for move in moves) == sorted(oracle.moves(board))

    expected = [oracle.after(board, move_name(rules, move)) for move in moves]
    _, after = children(rules, position.batch())
    assert [position_text(rules, play(rules, position, move)) for move in moves] == list(
        map(str, expected)
    )
    assert [position_text(rules, after.one(at)) for at in range(after.size)] == list(
        map(str, expected)
    )
    assert rules.verdict(after.mine, after.theirs).tolist() == list(map(verdict_of, expected))


@every_game
def test_a_line_counts_only_if_it_is_whole_and_does_not_wrap_round_the_board(rules):
    size = rules.size
    runs = [
        range(first, first + step * size, step)
        for first in range(rules.cells)
        for step in (1, size - 1, size, size + 1)
    ]
    texts = ["".join("X" if cell in run else "." for cell in range(rules.cells)) for run in runs]
    shown = [
        oracle.Board(
            tuple(text[at : at + size] for at in range(0, rules.cells, size)), "O", rules.slides
        )
        for text in texts
    ]
    batch = batch_of(parse_position(rules, str(board)) for board in shown)
    verdicts = rules.verdict(batch.mine, batch.theirs).tolist()
    assert verdicts == list(map(verdict_of, shown))
    assert verdicts.count(LOST) == 2 * size + 2
