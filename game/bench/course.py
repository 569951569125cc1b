"""How often the goals of the course's games are reached, and its figures on the full board."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Final

import numpy as np
from numpy.random import Generator

from ..bridge import GOING, Array, Budget, Player, Positions
from ..coach.chapters import CHAPTERS
from ..coach.lessons import Lesson, answer, right_move
from ..rules import GAMES, Game, parse_position
from ..storage.solutions import solution_of
from .figure import Figure
from .levels import Beginner

_RULES: Final = GAMES["quixo"]
_ALL_CELLS: Final = (1 << _RULES.cells) - 1
_GAMES: Final = 20
_SLICES: Final = 32  # of the full boards, to bound the memory


def passes(lesson: Lesson, choose: Callable[[Game], int], rng: Generator) -> bool:
    """Play a lesson once, and return whether its goal was reached."""
    game = Game(_RULES, parse_position(_RULES, lesson.position))
    while True:
        game.play(choose(game))
        reply = answer(lesson, game.copy(), Budget(), rng)
        if reply.passed or reply.miss:
            return reply.passed
        game.play(*reply.moves)


def move_of(player: Player, game: Game) -> int:
    return player.choose(game.turn, Budget())


def full_board_results(mine: Array, cubes: int) -> Array:
    """Count the full boards that are lost, drawn and won for a mover with that many cubes.

    `mine` holds the mover's cells on each board. Boards with a line are left out.
    """
    mine = mine[np.bitwise_count(mine) == cubes]
    boards = Positions(mine, mine ^ _ALL_CELLS, 0)
    boards = boards.take(_RULES.verdict(boards.mine, boards.theirs) == GOING)
    return np.bincount(np.sign(solution_of(_RULES).scores(boards)).astype(int) + 1, minlength=3)


def course() -> Iterator[Figure]:
    rng = np.random.default_rng(0)
    for idea, lessons in CHAPTERS.items():
        for lesson in (one for one in lessons if one.opponent):
            players = {
                "the shown moves": partial(right_move, lesson, budget=Budget()),
                "a beginner": partial(move_of, Beginner(_RULES, rng)),
            }
            for name, choose in players.items():
                reached = sum(passes(lesson, choose, rng) for _ in range(_GAMES))
                yield Figure(f"course, {idea}, goals reached by {name}", reached, f"of {_GAMES}")
    slices = np.split(np.arange(_ALL_CELLS + 1, dtype=np.uint32), _SLICES)
    for cubes in (13, 12):
        results = np.sum([full_board_results(part, cubes) for part in slices], axis=0)
        _, drawn, won = (100 * results / results.sum()).tolist()
        yield Figure(f"full boards with no line, won by a mover with {cubes} cubes", won, "%")
        yield Figure(f"full boards with no line, drawn for a mover with {cubes} cubes", drawn, "%")
