"""The bridge to slow thought: ask, go on drawing, and collect the answer later."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Generic, TypeVar

from ai.players.base import Budget

T = TypeVar("T")


class Thinker(Generic[T]):
    """Holds one question at a time. The answer to a question that was replaced is never seen."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(2, "thinker")  # two, so that a slow file load holds nobody up
        self._question: object = None
        self._budget = Budget()
        self._answer: Future[T] | None = None

    @property
    def busy(self) -> bool:
        return self._answer is not None

    def ask(self, question: object, think: Callable[[Budget], T]) -> None:
        """Start thinking, unless this very question is already under way."""
        if self._answer is None or question != self._question:
            self.cancel()
            self._question, self._budget = question, Budget()
            self._answer = self._pool.submit(think, self._budget)

    def collect(self) -> T | None:
        """The answer if it is ready. Whatever the thinking raised is raised here."""
        if self._answer is None or not self._answer.done():
            return None
        answer, self._answer = self._answer, None
        return answer.result()

    def cancel(self) -> None:
        self._budget.cancel()
        if self._answer:
            self._answer.cancel()
        self._answer = None

    def close(self) -> None:
        self.cancel()
        self._pool.shutdown()
