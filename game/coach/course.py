"""A person's way through the lessons of one chapter."""

from collections.abc import Callable, Sequence
from functools import partial

from numpy.random import default_rng

from ..bridge import Budget
from ..rules import Game, GridRules, parse_position
from .lessons import Answer, Lesson, answer, right_move
from .reasons import CoachProblem
from .sandbox import Sandbox


class Course(Sandbox):
    """The lesson that is showing, and how the player is doing at it."""

    def __init__(self, rules: GridRules, lessons: Sequence[Lesson]) -> None:
        self.rules = rules
        self.lessons = lessons
        self.begin(0)

    @property
    def lesson(self) -> Lesson:
        return self.lessons[self.number]

    @property
    def waiting(self) -> bool:
        """Whether the last move has yet to be judged, or its answer to be shown."""
        return self.locked is CoachProblem.WAIT

    @property
    def passed(self) -> bool:
        return self.locked is CoachProblem.NEXT_STEP

    @property
    def failed(self) -> bool:
        return self.locked is CoachProblem.RETRY

    @property
    def on_last(self) -> bool:
        return self.number + 1 == len(self.lessons)

    def begin(self, number: int) -> None:
        self.number = number
        self.miss = ""  # why the last try failed
        self.to_win = 0  # moves, once the first of a position to solve has been found
        self.locked = None
        self.answer: Answer | None = None
        self.game = Game(self.rules, parse_position(self.rules, self.lesson.position))

    def play(self, move: int) -> None:
        super().play(move)
        self.locked = CoachProblem.WAIT
        self.answer = self.judging()(Budget()) if self.lesson.example else None

    def judging(self) -> Callable[[Budget], Answer]:
        """Return the work whose result belongs in `answer`. It can be done on another thread."""
        return partial(answer, self.lesson, self.game.up_to(self.game.ply), rng=default_rng())

    def helping(self) -> Callable[[Budget], int]:
        """Return the work that finds a right move. It can be done on another thread."""
        return partial(right_move, self.lesson, self.game.up_to(self.game.ply))

    def step(self) -> None:
        """Play the answer's next move or, when all are shown, give its verdict."""
        assert self.answer
        if moves := self.answer.moves:
            self.game.play(moves[0])
            self.answer = self.answer._replace(moves=moves[1:])
            return
        self.miss = self.answer.miss
        self.locked = CoachProblem.NEXT_STEP if self.answer.passed else None
        if self.miss and self.lesson.example:
            self.retry()
        elif self.miss:
            self.locked = CoachProblem.RETRY
        elif not self.lesson.opponent:
            self.to_win = self.lesson.moves_left(self.game)

    def retry(self) -> None:
        """Take back the wrong move with its answer, or the whole of a game that was lost."""
        assert self.answer
        self.game.go_to(self.answer.retry_from)
        self.locked = None
