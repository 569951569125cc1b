"""The puzzles, and the solving of one."""

import json
import random
import zlib
from collections.abc import Callable
from datetime import date
from functools import cache, lru_cache
from typing import Final, Literal, NamedTuple

import numpy as np

from .. import bridge as ai
from ..installation import ASSETS
from ..rules import CATALOGUE, DEFAULT_GAME, GAMES, Game, GridRules, parse_position
from ..text.translation import phrases
from .facts import losing_line, scores_of, threats
from .ideas import Idea
from .reasons import CoachProblem, Verdict
from .sandbox import Sandbox

# By game, the largest board first.
FILES: Final = {
    game: ASSETS / info.puzzles for game, info in reversed(CATALOGUE.items()) if info.puzzles
}
VERSION: Final = 3
KINDS: Final = phrases(
    {"win1": "Win in 1", "win2": "Win in 2", "win3": "Win in 3", "defend": "Defend"}
)
# The plies within which the win, or the loss, comes. Only a player's own mistake is of the kind
# "save", which is "defend" with any number of answers.
PLIES: Final = {"win1": 1, "win2": 3, "win3": 5, "defend": 4, "save": 4}
_DEFENCES: Final = {"defend": Verdict.DEFENDED, "save": Verdict.SAVED}
_LONGEST_SERIES: Final = 40
# Why the board takes no move after a right answer.
_LOCKS: Final = {
    Verdict.RIGHT: None,
    Verdict.SOLVED: CoachProblem.SOLVED,
    Verdict.DEFENDED: CoachProblem.SOLVED,
    Verdict.SAVED: CoachProblem.SOLVED,
}


class Puzzle(NamedTuple):
    """A position, and the kind of task that it sets."""

    kind: str
    position: str
    game: str = DEFAULT_GAME
    idea: Idea | None = None

    @property
    def is_defence(self) -> bool:
        return self.kind in _DEFENCES

    def is_about(self, idea: Idea) -> bool:
        return idea is self.idea or (idea is Idea.FULL_BOARD and "." not in self.position)


class Threat(NamedTuple):
    """How the other side would win, if it were its move."""

    move: int
    line: int = 0  # that the move completes; 0 if the win takes a second move


class Feedback(NamedTuple):
    """What the coach says of the solver's last move."""

    verdict: Verdict
    other: int  # the side that the solver plays against
    moves: int = 0
    line: int = 0


@cache
def puzzles(game: str = DEFAULT_GAME) -> dict[str, list[Puzzle]]:
    try:
        data = json.loads(FILES[game].read_bytes())
        return {
            kind: [
                Puzzle(kind, position, game, Idea(idea) if idea else None)
                for position, idea in data[kind].items()
            ]
            for kind in KINDS
        }
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        cause = ai.Message(ai.FileProblem.DAMAGED)
        raise ai.InputError(ai.FileProblem.UNREADABLE, path=FILES[game], cause=cause) from None


@cache
def puzzles_about(idea: Idea) -> list[Puzzle]:
    """Return a series on that idea, the shortest first. The smaller board makes up the number."""
    every = (one for game in FILES for series in puzzles(game).values() for one in series)
    about = [one for one in every if one.is_about(idea)][:_LONGEST_SERIES]
    return sorted(about, key=lambda one: PLIES[one.kind])


@lru_cache(maxsize=1)
def daily_puzzle(day: date) -> Puzzle:
    """Return the day's puzzle, the same for everyone. All come up before any comes again."""
    every = [puzzle for kind in puzzles().values() for puzzle in kind]
    shuffled = sorted(every, key=lambda one: zlib.crc32(one.position.encode()))
    return shuffled[day.toordinal() % len(every)]


def has_one_defence(scores: ai.Array) -> bool:
    """Return whether every move but one loses, and that one does not win."""
    return bool(scores.max() == 0 and np.count_nonzero(scores == 0) == 1)


@lru_cache(maxsize=2)
def threat_in(rules: GridRules, position: ai.Position) -> Threat | None:
    """Return the other side's quickest threat, or None if it has none within two moves."""
    if finishes := threats(rules, position):
        return Threat(*next(iter(finishes.items())))
    scores = scores_of(rules, ai.Turn(rules.passed(position)), PLIES["win2"], ai.Budget())
    return Threat(int(scores.argmax())) if scores.max() > ai.PROVEN else None


# The scores of the solver's moves, and of the replies if one is due.
Scores = tuple[ai.Array, ai.Array | None]


class Attempt(Sandbox):
    """One go at a puzzle. Any move that wins as fast is accepted, and the reply is the toughest."""

    def __init__(self) -> None:
        super().__init__(Game(GAMES[DEFAULT_GAME]))
        self.puzzle = Puzzle("win1", "")
        self.hinted = False  # whether any hint to this puzzle has been asked for
        self.peeked = False  # whether a whole move has
        self.whole_hint = False  # whether the move in `shown` is given, and not just its cube
        self.feedback: Feedback | None = None
        self.shown: int | None = None  # the answer, once it has been asked for and found
        self._asking = False
        self._judged = 0  # plies

    @property
    def busy(self) -> bool:
        """Whether the attempt waits for `resolve`."""
        return self._asking or self._judged < self.game.ply

    @property
    def state(self) -> Literal["solving", "wrong", "solved"]:
        if self.locked is CoachProblem.SOLVED:
            return "solved"
        return "wrong" if self.locked is CoachProblem.RETRY else "solving"

    @property
    def threat(self) -> Threat | None:
        """What a defence has to meet, while the board shows the puzzle's position."""
        if self.game.ply or not self.puzzle.is_defence:
            return None
        return threat_in(self.game.rules, self.game.position)

    def begin(self, puzzle: Puzzle) -> None:
        self.hinted &= puzzle == self.puzzle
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
        """Take the wrong move back, and the reply if there was one."""
        self._judged = (self.game.ply - 1) // 2 * 2
        self.game.go_to(self._judged)
        self._reset(None)

    def reveal(self) -> None:
        """Ask for the cube to take, or at the second asking for the whole move."""
        if self.state == "wrong":
            self.retry()
        if self.locked:
            return
        self._asking = self.shown is None
        self.whole_hint = not (self._asking and self.game.rules.slides)
        self.hinted = True
        self.peeked |= self.whole_hint

    def search(self) -> Callable[[ai.Budget], Scores]:
        """Return the slow work that `resolve` needs. It can be done on another thread."""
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
        self.feedback = self._judge(float(scores[self.game.node.move]))
        verdict = self.feedback.verdict
        if replies is not None and verdict not in (*_DEFENCES.values(), Verdict.TOO_SLOW):
            self.game.play(random.choice(np.flatnonzero(replies == replies.max()).tolist()))
        if verdict is Verdict.RIGHT and self.game.outcome:
            self.feedback = self.feedback._replace(verdict=Verdict.SOLVED, moves=0)
        self.locked = _LOCKS.get(self.feedback.verdict, CoachProblem.RETRY)
        self._judged = self.game.ply

    def _judge(self, score: float) -> Feedback:
        """Return the feedback on the last move, which has that score, before any reply."""
        game = self.game
        other = game.position.side
        plies = PLIES[self.puzzle.kind] - self._judged
        if score < -ai.PROVEN:
            line = losing_line(game.rules, game.positions[self._judged], game.node.move)
            verdict = Verdict.COMPLETES_LINE if line else Verdict.LOSES
            return Feedback(verdict, other, round(ai.WIN + score) // 2, line)
        if self.puzzle.is_defence:
            return Feedback(_DEFENCES[self.puzzle.kind], other)
        if score >= ai.WIN - plies:
            return Feedback(Verdict.RIGHT, other, (plies - 1) // 2)
        return Feedback(Verdict.TOO_SLOW, other, (plies + 1) // 2)

    def _reset(self, locked: ai.Reason | None) -> None:
        self.locked = locked
        self.feedback = None
        self.shown = None
        self._asking = False
