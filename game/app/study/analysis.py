"""Analyses and learned values for the screens, worked out in the background."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Final

from ...bridge import Analysis, Policy, Position, Turn
from ...coach.facts import coach_analysis
from ...rules import GridRules
from ...text.translation import tr
from ...training.insight import Values, values_of
from ..notices import Notices
from ..tasks import Question, Tasks

_MOST_KEPT: Final = 3000


class Analyses:
    """The coach's analyses, remembered by position."""

    def __init__(self, tasks: Tasks, notices: Notices) -> None:
        self._notices = notices
        self._question = Question[Analysis](tasks)
        self._known: dict[tuple[GridRules, Turn], Analysis] = {}
        self._wanted = False
        self._unable: set[GridRules] = set()

    def known(self, rules: GridRules, turn: Turn) -> Analysis | None:
        return self._known.get((rules, turn))

    def want(self, rules: GridRules, turns: Iterable[Turn]) -> None:
        """Work on the first that is not yet known, for as long as every pass of the loop asks for it."""
        for turn in turns:
            if (rules, turn) not in self._known and rules not in self._unable:
                self._wanted = True
                think = partial(coach_analysis, rules, turn)
                if not (
                    analysis := self._question.ask(
                        (rules, turn), think, partial(self._failed, rules)
                    )
                ):
                    return
                if len(self._known) >= _MOST_KEPT:
                    del self._known[next(iter(self._known))]
                self._known[rules, turn] = analysis

    def tick(self) -> None:
        if not self._wanted:
            self._question.cancel()
        self._wanted = False

    def _failed(self, rules: GridRules, error: Exception) -> None:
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
        """None until the answer is in. A new `age` asks again, and meanwhile the last answer stands."""
        if self._subject != (who, position):
            self._subject = (who, position)
            self._age = age
            self._values = None
        if values := self._question.ask(
            (self._subject, self._age), lambda _: values_of(fetch(), position)
        ):
            self._values = values
            self._age = age
        return self._values
