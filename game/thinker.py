"""The bridge to a computer player: ask, go on drawing, and collect the answer later."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from ai.players.base import Budget, Player, Turn


class Thinker:
    """Holds one question at a time. The answer to a question that was replaced is never seen."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(2, "thinker")  # two, so that a slow file load holds nobody up
        self._question: object = None
        self._budget = Budget()
        self._answer: Future[int] | None = None

    def ask(self, question: object, hire: Callable[[], Player], turn: Turn) -> None:
        """Start thinking, unless this very question is already under way."""
        if self._answer is None or question != self._question:
            self.cancel()
            self._question, budget = question, Budget()
            self._budget, self._answer = budget, self._pool.submit(lambda: hire().choose(turn, budget))

    def collect(self) -> int | None:
        """The move if it is ready. Whatever the player raised is raised here."""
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
