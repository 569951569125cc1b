"""Slow jobs, done in order on a thread of their own, with the results handed back to the main thread."""

from collections import deque
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")


class Worker:
    def __init__(self, name: str, failed: Callable[[BaseException], None]) -> None:
        self._pool = ThreadPoolExecutor(1, name)
        self._failed = failed
        self._jobs: deque[tuple[Future[Any], Callable[[Any], object] | None]] = deque()
        self._unwritten: dict[Hashable, Callable[[], Any]] = {}

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def submit(self, job: Callable[[], T], done: Callable[[T], object] | None = None) -> None:
        """May be called from any thread. `done`, or the failure handler, is called from `poll`."""
        self._jobs.append((self._pool.submit(job), done))

    def write(self, what: Hashable, job: Callable[[], T], done: Callable[[T], object] | None = None) -> None:
        """As `submit`, but if the last job for `what` fails it is tried again at the close."""

        def written(result: T) -> None:
            if self._unwritten.get(what) is job:
                del self._unwritten[what]
            if done:
                done(result)

        self._unwritten[what] = job
        self.submit(job, written)

    def poll(self, wait: bool = False) -> bool:
        """Deliver finished jobs, and say whether there were any."""
        delivered = False
        while self._jobs and (wait or self._jobs[0][0].done()):
            future, done = self._jobs.popleft()
            delivered = True
            if error := future.exception():
                self._failed(error)
            elif done:
                done(future.result())
        return delivered

    def close(self) -> None:
        self.poll(wait=True)
        while self._unwritten:
            self.submit(self._unwritten.popitem()[1])
        self.poll(wait=True)
        self._pool.shutdown()
