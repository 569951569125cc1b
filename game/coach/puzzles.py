"""The puzzles, and the solving of one."""

import json
import random
import zlib
from collections.abc import Callable, Iterator
from datetime import date
from functools import cache
from typing import Final, Literal, NamedTuple

import numpy as np

from .. import bridge as ai
from ..rules import GAMES, Game, parse_position
from ..rules.catalogue import DEFAULT_GAME
from ..rules.grid import GridRules
from ..rules.notation import position_text
from ..storage.folders import ASSETS
from ..text.translation import phrases
from .facts import losing_line
from .reasons import CoachProblem, Verdict
from .sandbox import Sandbox

FILES: Final = {"quixo": ASSETS / "puzzles.json", "quixo4": ASSETS / "puzzles-quixo4.json"}
VERSION: Final = 1
KINDS: Final = phrases(
    {"win1": "Win in 1", "win2": "Win in 2", "win3": "Win in 3", "defend": "Defend"}
)
PLIES: Final = {
    "win1": 1,
    "win2": 3,
    "win3": 5,
    "defend": 4,
}  # within which the win, or the loss, comes


class Puzzle(NamedTuple):
    """A position, and the kind of task that it sets."""

    kind: str
    position: str
    game: str = DEFAULT_GAME


class Feedback(NamedTuple):
    """On the solver's last move."""

    verdict: Verdict
    other: int  # the side that the solver plays against
    moves: int = 0
    line: int = 0


@cache
def puzzles(game: str = DEFAULT_GAME) -> dict[str, list[Puzzle]]:
    try:
        data = json.loads(FILES[game].read_bytes())
        return {kind: [Puzzle(kind, position, game) for position in data[kind]] for kind in KINDS}
    except (OSError, ValueError, LookupError, TypeError):
        raise ai.InputError(
            ai.FileProblem.UNREADABLE, path=FILES[game], cause=ai.Message(ai.FileProblem.DAMAGED)
        ) from None


def daily_puzzle(day: date) -> Puzzle:
    """The same for everyone. Each comes up once before any comes again."""
    every = [puzzle for kind in puzzles().values() for puzzle in kind]
    return sorted(every, key=lambda one: zlib.crc32(one.position.encode()))[
        day.toordinal() % len(every)
    ]


def scores_of(rules: GridRules, turn: ai.Turn, plies: int, budget: ai.Budget) -> ai.Array:
    root = ai.pack(rules, turn.position.batch())
    scores = ai.forced_scores(rules, root, max(2, plies), ai.Draws(rules, turn), budget.limit)[0]
    return ai.with_twins(rules, turn.position, scores)


def missed_in(game: Game, side: int, budget: ai.Budget) -> Iterator[Puzzle]:
    """The short wins that the side missed in a game, and the only defences that it missed near the end."""
    rules = game.rules
    for node, move in zip(game.main_line, game.moves, strict=False):
        if node.position.side == side and not budget.limit.cancelled:
            near_end = node.ply >= len(game.moves) - 6
            scores = scores_of(rules, ai.Turn(node.position), 4 if near_end else 3, budget)
            kind = {ai.WIN - 1: "win1", ai.WIN - 3: "win2"}.get(float(scores.max()))
            if near_end and scores.max() == 0 and np.count_nonzero(scores == 0) == 1:
                kind = "defend"
            if kind and scores[move] < scores.max():
                yield Puzzle(kind, position_text(rules, node.position), rules.name)


Scores = tuple[ai.Array, ai.Array | None]  # where the solver stood, and where the reply is due


class Attempt(Sandbox):
    """One go at a puzzle. Any move that wins as fast is accepted, and the defence is the toughest."""

    def __init__(self) -> None:
        super().__init__(Game(GAMES[DEFAULT_GAME]))
        self.puzzle = Puzzle("win1", "")
        self.feedback: Feedback | None = None
        self.shown: int | None = None  # the answer, if it was asked for
        self.peeked = self._asking = False
        self._judged = 0  # plies

    @property
    def busy(self) -> bool:
        """Whether it waits for `resolve`."""
        return self._asking or self._judged < self.game.ply

    @property
    def state(self) -> Literal["solving", "wrong", "solved"]:
        if self.locked is CoachProblem.SOLVED:
            return "solved"
        return "wrong" if self.locked is CoachProblem.RETRY else "solving"

    def begin(self, puzzle: Puzzle) -> None:
        self.peeked &= puzzle == self.puzzle
        rules = GAMES[puzzle.game]
        self.puzzle = puzzle
        self._judged = 0
        self.game = Game(rules, parse_position(rules, puzzle.position))
        self._reset(None)

    def play(self, move: int) -> None:
        self._reset(CoachProblem.WAIT)
        self.game.play(move)

    def retry(self) -> None:
        """Take the wrong move back."""
        self._judged = (self.game.ply - 1) // 2 * 2
        self.game.go_to(self._judged)
        self._reset(None)

    def reveal(self) -> None:
        if self.state == "wrong":
            self.retry()
        self._asking = self.peeked = not self.locked

    def search(self) -> Callable[[ai.Budget], Scores]:
        """The slow work that `resolve` needs. It can be done on another thread."""
        rules = self.game.rules
        stood = self.game.main_line[self._judged]
        now = self.game.node
        plies = PLIES[self.puzzle.kind] - stood.ply
        return lambda budget: (
            scores_of(rules, stood.turn, plies, budget),
            None if now is stood or now.outcome else scores_of(rules, now.turn, plies - 1, budget),
        )

    def resolve(self, scores: ai.Array, replies: ai.Array | None) -> None:
        """Show the answer that was asked for, or judge the last move and reply to it."""
        if self._asking:
            self.shown = int(scores.argmax())
            self._asking = False
            return
        game = self.game
        defending = self.puzzle.kind == "defend"
        plies = PLIES[self.puzzle.kind] - self._judged
        score = float(scores[game.node.move])
        other = game.position.side
        line = losing_line(game.rules, game.positions[self._judged], game.node.move)
        right = score > -ai.PROVEN if defending else score >= ai.WIN - plies
        if replies is not None and (score < -ai.PROVEN or (right and not defending)):
            game.play(random.choice((replies == replies.max()).nonzero()[0].tolist()))
        self._judged = game.ply
        if right and not defending and not game.outcome:
            self.locked = None
            verdict = Verdict.RIGHT
            moves = (plies - 1) // 2
        elif right:
            verdict = Verdict.DEFENDED if defending else Verdict.SOLVED
            self.locked = CoachProblem.SOLVED
            moves = 0
        elif score < -ai.PROVEN:
            verdict = Verdict.COMPLETES_LINE if line else Verdict.LOSES
            self.locked = CoachProblem.RETRY
            moves = round(ai.WIN + score) // 2
        else:
            self.locked = CoachProblem.RETRY
            verdict = Verdict.TOO_SLOW
            moves = (plies + 1) // 2
        self.feedback = Feedback(verdict, other, moves, line)

    def _reset(self, locked: ai.Reason | None) -> None:
        self.locked = locked
        self.feedback = None
        self.shown = None
        self._asking = False
