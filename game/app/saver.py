"""Writes to the user's folder in the background, and remembers what could not be written."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar

from ..text.translation import tr
from .notices import Notices
from .tasks import Lane, Tasks

T = TypeVar("T")


class Saver:
    """Runs writing jobs. Each failure is told once, or it would come back at every move."""

    def __init__(self, tasks: Tasks, notices: Notices) -> None:
        self._tasks = tasks
        self._notices = notices
        self._unsaved: dict[Hashable, Callable[[], object]] = {}
        self._told: set[str] = set()
        self.last_error: Exception | None = None

    def write(
        self,
        what: Hashable,
        job: Callable[[], T],
        done: Callable[[T], object] = id,
        lane: Lane = "games",
    ) -> None:
        """Start a job that writes `what`. If the last job for `what` fails, `retry` repeats it."""

        def written(result: T) -> None:
            if self._unsaved.get(what) is start:
                del self._unsaved[what]
            done(result)

        start = partial(self._tasks.start, lane, lambda _: job(), written, self._failed)
        self._unsaved[what] = start
        start()

    @property
    def failing(self) -> bool:
        """Whether anything is still to be written. Ask when no job is running."""
        return bool(self._unsaved)

    def retry(self) -> None:
        for start in self._unsaved.values():
            start()

    def _failed(self, error: Exception) -> None:
        self.last_error = error
        if str(error) not in self._told:
            self._told.add(str(error))
            self._notices.fail(error, lambda: tr("You can play on."))
