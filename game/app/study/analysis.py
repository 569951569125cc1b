"""Analyses and learned values for the screens, worked out in the background."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import Final

from ...bridge import Analysis, Policy, Position, Turn
from ...coach.facts import coach_analysis
from ...coach.review import Review, review_queue
from ...rules import GridRules
from ...text.translation import tr
from ...training.insight import Values, values_of
from ..notices import Notices
from ..tasks import Question, Task, Tasks

_MOST_KEPT: Final = 3000


class Analyses:
    """The coach's analyses, remembered by position.

    Work goes on only for as long as every pass of the loop asks for it.
    """

    def __init__(self, tasks: Tasks, notices: Notices) -> None:
        self._notices = notices
        self._known: dict[tuple[GridRules, Turn], Analysis] = {}
        self._unable: set[GridRules] = set()
        self._queue = Question[deque[Turn]](tasks)
        self._workers = (Question[None](tasks), Question[None](tasks))
        self._wanted = False

    def known(self, rules: GridRules, turn: Turn) -> Analysis | None:
        return self._known.get((rules, turn))

    def want(self, rules: GridRules, turns: Iterable[Turn]) -> None:
        """Work on those of the turns that are not yet known."""
        missing = tuple(turn for turn in turns if not self.known(rules, turn))
        if missing:
            self._work(rules, missing, lambda _: deque(missing))

    def fill(self, review: Review) -> None:
        """Give the review the analyses that are known, and work on the others."""
        review.update(partial(self.known, review.rules))
        if missing := review.missing:
            self._work(review.rules, review, lambda _: review_queue(review, missing))

    def tick(self) -> None:
        if not self._wanted:
            for question in (self._queue, *self._workers):
                question.cancel()
        self._wanted = False

    def _work(
        self, rules: GridRules, subject: object, make_queue: Callable[[Task], deque[Turn]]
    ) -> None:
        """Analyse a queue of turns on two threads, which take from opposite ends."""
        if rules in self._unable:
            return
        self._wanted = True
        failed = partial(self._failed, rules)
        queue = self._queue.ask((rules, subject), make_queue, failed)
        if queue is None:
            for worker in self._workers:
                worker.cancel()
            return
        for worker, take in zip(self._workers, (queue.pop, queue.popleft), strict=True):
            worker.ask((rules, subject), partial(self._analyse_each, rules, take), failed)

    def _analyse_each(self, rules: GridRules, take: Callable[[], Turn], task: Task) -> None:
        while not task.cancelled:
            try:
                turn = take()
            except IndexError:
                return
            task.report(self._keep, rules, turn, coach_analysis(rules, turn, task))

    def _keep(self, rules: GridRules, turn: Turn, analysis: Analysis) -> None:
        if len(self._known) >= _MOST_KEPT:
            del self._known[next(iter(self._known))]
        self._known[rules, turn] = analysis

    def _failed(self, rules: GridRules, error: Exception) -> None:
        if rules not in self._unable:
            self._unable.add(rules)
            self._notices.fail(error, lambda: tr("The coach cannot help on this board."))


class Insight:
    """Fetches an agent's values for a position."""

    def __init__(self, tasks: Tasks) -> None:
        self._question = Question[Values](tasks)
        self._subject: object = None
        self._age: object = None
        self._values: Values | None = None

    def of(
        self, who: object, fetch: Callable[[], Policy], position: Position, age: object
    ) -> Values | None:
        """Return the values, or None until they are in.

        A new `age` asks again, and meanwhile the last answer stands.
        """
        if self._subject != (who, position):
            self._subject = (who, position)
            self._age = age
            self._values = None
        question = (self._subject, self._age)
        if values := self._question.ask(question, lambda _: values_of(fetch(), position)):
            self._values = values
            self._age = age
        return self._values
