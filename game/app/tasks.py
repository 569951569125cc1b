"""All background work. A job runs on another thread, and what it reports runs on the main one."""

import queue
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Final, Generic, Literal, TypeVar, get_args

from ..bridge import Budget
from ..players.blas import keep_one_blas_thread

T = TypeVar("T")
Failed = Callable[[Exception], object]
# Jobs in a lane run in order. There are several lanes so that, say, a move is saved while a large
# agent is written.
Lane = Literal[
    "games",
    "agents",
    "history",
    "notebooks",
    "transfers",
    "dialogs",
    "folders",
    "training",
    "experiments",
    "tournaments",
    "thinking",
]
_THINKERS: Final = 4  # this lane alone is unordered, so that a cancelled search holds nobody up


class Task(Budget):
    """A job's link to the main thread. Nothing that a cancelled task reports is delivered."""

    def __init__(self, inbox: "queue.SimpleQueue[Callable[[], object]]") -> None:
        super().__init__()
        self._inbox = inbox

    def report(self, handler: Callable[..., object], *facts: object) -> None:
        """Have the main thread call the handler with the facts."""
        self._inbox.put(lambda: self.cancelled or handler(*facts))


class Tasks:
    """Runs jobs, and delivers their results when polled."""

    def __init__(self, failed: Failed) -> None:
        self._failed = failed
        self._pools = {
            lane: ThreadPoolExecutor(
                _THINKERS if lane == "thinking" else 1, lane, keep_one_blas_thread
            )
            for lane in get_args(Lane)
        }
        self._inbox: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._running: dict[Task, Lane] = {}

    def busy(self, *lanes: Lane) -> bool:
        """Return whether a job is under way in those lanes, or if none is given, in any."""
        return any(
            not task.cancelled and lane in (lanes or self._pools)
            for task, lane in self._running.items()
        )

    def start(
        self,
        lane: Lane,
        job: Callable[[Task], T],
        done: Callable[[T], object],
        failed: Failed | None = None,
    ) -> Task:
        """Start a job. The main thread gets its result in `done`, or its error in `failed`."""

        def run() -> None:
            try:
                if not task.cancelled:
                    task.report(done, job(task))
            except Exception as error:
                task.report(failed or self._failed, error)
            self._inbox.put(partial(self._running.pop, task))

        task = Task(self._inbox)
        self._running[task] = lane
        self._pools[lane].submit(run)
        return task

    def poll(self) -> bool:
        """Deliver what has been reported, and return whether there was anything."""
        reports = self._inbox.qsize()
        for _ in range(reports):
            self._inbox.get()()
        return reports > 0

    def cancel(self, *lanes: Lane) -> None:
        for task, lane in self._running.items():
            if lane in lanes:
                task.cancel()

    def wait(self, *lanes: Lane) -> None:
        """Deliver reports until those lanes, or else all, are idle."""
        while self.busy(*lanes):
            self._inbox.get()()

    def close(self) -> None:
        for pool in self._pools.values():
            pool.shutdown()


class Question(Generic[T]):
    """Holds one cancellable question. The answer to a question that was replaced is never seen."""

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._asked: tuple[object, Task] | None = None
        self._answer: T | None = None

    def ask(
        self, question: object, think: Callable[[Task], T], failed: Failed | None = None
    ) -> T | None:
        """Start thinking, unless this question has been asked. Return the answer once it is in."""
        if not self._asked or self._asked[0] != question:
            self.cancel()
            task = self._tasks.start("thinking", think, partial(setattr, self, "_answer"), failed)
            self._asked = (question, task)
        return self._answer

    @property
    def task(self) -> Task | None:
        return self._asked[1] if self._asked else None

    def cancel(self) -> None:
        if self._asked:
            self._asked[1].cancel()
        self._asked = None
        self._answer = None
