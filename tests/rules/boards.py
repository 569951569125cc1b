"""Boards and games to test the rules on."""

import random

import pytest
from hypothesis import strategies as st

from ai.rules import DRAWN, GOING, LOST, WON
from game.rules.catalogue import GAMES
from tests import oracle

every_game = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)


def boards(rules):
    # Long runs of one mark make lines, which uniform cells would hardly ever do.
    row = st.text("XO.", min_size=rules.size, max_size=rules.size) | st.sampled_from("XO.").map(
        lambda mark: mark * rules.size
    )
    board = st.builds(
        oracle.Board, st.tuples(*[row] * rules.size), st.sampled_from("XO"), st.just(rules.slides)
    )
    return st.builds(
        lambda *choices: oracle.image(*choices)[0],
        board,
        st.just("a1"),
        st.integers(0, 7),
        st.just(False),
    )


def verdict_of(board):
    return {None: GOING, "draw": DRAWN, board.side: WON, oracle.other(board.side): LOST}[
        oracle.result(board)
    ]


def result_of(game):
    outcome = game.outcome
    return outcome and ("draw" if outcome.winner is None else "XO"[outcome.winner])


def stalling_game(rules, seed, repeat):
    """Boards and moves of a game that shuns lines and blanks, and seeks or shuns repetition."""
    dice = random.Random(seed)
    history = [oracle.empty(rules.size, rules.slides)]
    moves = []

    def appeal(move):
        after = oracle.after(history[-1], move)
        quiet = oracle.blanks(after) == oracle.blanks(history[-1])
        return not oracle.result(after), (after in history) == repeat, quiet == (len(moves) >= 8)

    while not oracle.ending(history):
        options = oracle.moves(history[-1])
        moves.append(max(dice.sample(options, len(options)), key=appeal))
        history.append(oracle.after(history[-1], moves[-1]))
    return history, moves
