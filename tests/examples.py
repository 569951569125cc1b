"""Games, positions and agents that several test files use."""

import time
from dataclasses import replace
from functools import cache

import numpy as np

from ai.errors import Message
from ai.learning.run import Run
from ai.learning.settings import Settings, Stage
from ai.rules import Positions
from ai.turn import Turns
from game.players.factory import practice_opponents
from game.rules.catalogue import GAMES
from game.rules.game import Game
from game.rules.notation import parse_position
from tests import oracle

TICTACTOE = GAMES["tictactoe"]
MINI = GAMES["quixo3"]
QUIXO = GAMES["quixo"]

# With X to move: the board, the move, the board after it, and the winner.
VECTORS = [
    ("XXXXO/OOOO./...../...../.....", "e1-e5", "XXXXX/OOOOO/...../...../.....", "O"),
    ("...../...../...../OOOO./XXXXO", "e5-e1", "...../...../...../OOOOO/XXXXX", "O"),
    ("....O/OOOO./X..../X..../XX...", "e1-e5", "....X/OOOOO/X..../X..../XX...", "O"),
    ("XO.OX/...../...../...../.....", "c5-a5", "XXOOX/...../...../...../.....", None),
    ("XX.../...../...../...../...OO", "b5-a5", "XX.../...../...../...../...OO", None),
]
# Four plies turn blanks; from then on each side can leave the board looking the same.
OPENING = ["e5-a5", "a1-e1", "e5-a5", "a1-e1"]
SHUFFLE = ["b5-a5", "d1-e1"]


def rng(seed=0):
    return np.random.default_rng(seed)


def images(rows, move):
    """Return the board with X to move and the move, under every symmetry and in both colours."""
    board = oracle.read(f"{rows} X")
    return [
        oracle.image(board, move, symmetry, swap) for symmetry in range(8) for swap in (False, True)
    ]


def game_of(rules, start=None, moves=()):
    game = Game(rules, start and parse_position(rules, str(start)))
    for move in moves:
        game.play_text(move)
    return game


def batch_of(positions):
    positions = list(positions)
    mine = np.array([position.mine for position in positions], np.uint32)
    theirs = np.array([position.theirs for position in positions], np.uint32)
    return Positions(mine, theirs, positions[0].side)


def turns_of(positions):
    return Turns.of(batch_of(positions))


def every_board(rules):
    cells = np.indices([3] * rules.cells).reshape(rules.cells, -1).T
    mine, theirs = (
        ((cells == mark) @ (1 << np.arange(rules.cells))).astype(np.uint32) for mark in (1, 2)
    )
    return Positions(mine, theirs, 0)


def random_game(rules, seed):
    game = Game(rules)
    dice = rng(seed)
    while not game.outcome:
        game.play(int(dice.choice(game.legal_moves)))
    return game


def run_of(rules, games, against="self", **settings):
    return Run(
        rules, Settings(stages=(Stage(against, games),), **settings), practice_opponents(rules)
    )


def finished(run, name="Pupil"):
    for _ in run:
        pass
    return run.agent(name)


@cache
def small_agent(rules=TICTACTOE):
    return finished(run_of(rules, 300 if rules is TICTACTOE else 8))


def named(agent, name):
    return replace(agent, info=replace(agent.info, name=name))


def root_cause(message):
    """Return the innermost reason."""
    cause = message.facts.get("cause")
    return root_cause(cause) if isinstance(cause, Message) else message.reason


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
