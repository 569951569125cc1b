"""The puzzles, and the solving of one."""

import json
import random
from collections.abc import Callable
from functools import cache
from typing import Final, Literal, NamedTuple

from .. import bridge as ai
from ..rules import GAMES, Game, parse_position
from ..storage.folders import ASSETS
from .facts import losing_line
from .reasons import CoachProblem, Verdict
from .sandbox import Sandbox

RULES: Final = GAMES["quixo"]
FILE: Final = ASSETS / "puzzles.json"
VERSION: Final = 1
KINDS: Final = {"win1": "Win in 1", "win2": "Win in 2", "win3": "Win in 3", "defend": "Defend"}
PLIES: Final = {"win1": 1, "win2": 3, "win3": 5, "defend": 4}  # within which the win, or the loss, comes


class Puzzle(NamedTuple):
    """A position, and the kind of task that it sets."""

    kind: str
    position: str


class Feedback(NamedTuple):
    """On the solver's last move."""

    verdict: Verdict
    other: int  # the side that the solver plays against
    moves: int = 0
    line: int = 0


@cache
def puzzles() -> dict[str, list[Puzzle]]:
    try:
        data = json.loads(FILE.read_bytes())
        return {kind: [Puzzle(kind, position) for position in data[kind]] for kind in KINDS}
    except (OSError, ValueError, LookupError, TypeError):
        raise ai.InputError(
            ai.FileProblem.UNREADABLE, path=FILE, cause=ai.Message(ai.FileProblem.DAMAGED)
        ) from None


def scores_of(turn: ai.Turn, plies: int, budget: ai.Budget) -> ai.Array:
    root = ai.pack(RULES, turn.position.batch())
    scores = ai.forced_scores(RULES, root, max(2, plies), ai.Draws(RULES, turn), budget.spent)[0]
    return ai.with_twins(RULES, turn.position, scores)


Scores = tuple[ai.Array, ai.Array | None]  # where the solver stood, and where the reply is due


class Attempt(Sandbox):
    """One go at a puzzle. Any move that wins as fast is accepted, and the defence is the toughest."""

    def __init__(self) -> None:
        super().__init__(Game(RULES))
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
        self.puzzle, self._judged, self.game = puzzle, 0, Game(RULES, parse_position(RULES, puzzle.position))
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
        stood, now = self.game.main_line[self._judged], self.game.node
        plies = PLIES[self.puzzle.kind] - stood.ply
        return lambda budget: (
            scores_of(stood.turn, plies, budget),
            None if now is stood or now.outcome else scores_of(now.turn, plies - 1, budget),
        )

    def resolve(self, scores: ai.Array, replies: ai.Array | None) -> None:
        """Show the answer that was asked for, or judge the last move and reply to it."""
        if self._asking:
            self.shown, self._asking = int(scores.argmax()), False
            return
        game, defending = self.game, self.puzzle.kind == "defend"
        plies = PLIES[self.puzzle.kind] - self._judged
        score, other = float(scores[game.node.move]), game.position.side
        line = losing_line(RULES, game.positions[self._judged], game.node.move)
        right = score > -ai.PROVEN if defending else score >= ai.WIN - plies
        if replies is not None and (score < -ai.PROVEN or (right and not defending)):
            game.play(random.choice((replies == replies.max()).nonzero()[0].tolist()))
        self._judged = game.ply
        if right and not defending and not game.outcome:
            self.locked, verdict, moves = None, Verdict.RIGHT, (plies - 1) // 2
        elif right:
            verdict = Verdict.DEFENDED if defending else Verdict.SOLVED
            self.locked, moves = CoachProblem.SOLVED, 0
        elif score < -ai.PROVEN:
            verdict = Verdict.COMPLETES_LINE if line else Verdict.LOSES
            self.locked, moves = CoachProblem.RETRY, round(ai.WIN + score) // 2
        else:
            self.locked, verdict, moves = CoachProblem.RETRY, Verdict.TOO_SLOW, (plies + 1) // 2
        self.feedback = Feedback(verdict, other, moves, line)

    def _reset(self, locked: ai.Reason | None) -> None:
        self.locked, self.feedback, self.shown, self._asking = locked, None, None, False
