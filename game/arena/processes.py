"""Work spread over every core. Jobs carry their own seeds, so the core count changes no result."""

import multiprocessing
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from itertools import pairwise
from typing import TypeVar

from ..bridge import NEVER, CancelToken, InputError
from ..players.blas import keep_one_blas_thread, one_blas_thread
from ..players.problems import PlayerProblem

Job = TypeVar("Job")
Result = TypeVar("Result")

_worker_token = NEVER  # in a worker, shared with its parent


def core_count() -> int:
    """Return the usable cores. Windows can wait on only about 60 processes."""
    # os.process_cpu_count needs Python 3.13.
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else min(os.cpu_count() or 1, 60)


class Shares:
    """Deals out the numbers of jobs. Each taker works through a stretch of its own."""

    def __init__(self, jobs: int, takers: int) -> None:
        ends = (jobs * taker // takers for taker in range(takers + 1))
        self._left = [range(start, end) for start, end in pairwise(ends)]

    def take(self, taker: int) -> int | None:
        """Return its next job, or None. One that has run out takes half of the longest stretch."""
        if not self._left[taker]:
            longest = max(self._left, key=len)
            half = len(longest) // 2
            self._left[self._left.index(longest)] = longest[:half]
            self._left[taker] = longest[half:]
        stretch = self._left[taker]
        self._left[taker] = stretch[1:]
        return stretch[0] if stretch else None


def in_processes(
    work: Callable[[Job, CancelToken], Result],
    jobs: Sequence[Job],
    token: CancelToken,
    workers: int | None = None,
    in_stretches: bool = False,
) -> Generator[tuple[int, Result], None, None]:
    """Yield each job's index and result as it finishes. `work` must be a module-level function.

    Jobs begin in order, or `in_stretches`, where a worker gains from doing neighbouring ones.
    """
    # Forking is unsafe in a program with threads, and not on offer everywhere.
    context = multiprocessing.get_context("spawn")
    stop = context.Event()
    count = max(1, min(workers or core_count(), len(jobs)))
    # A pool for each, since one pool cannot be told which of its workers to use.
    pools = [ProcessPoolExecutor(1, context, _start_worker, (stop,)) for _ in range(count)]
    shares = Shares(len(jobs), count if in_stretches else 1)
    running: dict[Future[Result], tuple[int, int]] = {}
    finished: queue.SimpleQueue[Future[Result]] = queue.SimpleQueue()

    def occupy(worker: int) -> None:
        if (index := shares.take(worker if in_stretches else 0)) is not None:
            future = pools[worker].submit(_run, work, jobs[index])
            running[future] = worker, index
            future.add_done_callback(finished.put)

    try:
        # Workers inherit this thread's blocking of Ctrl+C, which covers them until they ignore it.
        with ThreadPoolExecutor(1, initializer=_block_interrupts) as starter:
            list(starter.map(occupy, range(count)))
        while running and not token.cancelled:
            with suppress(queue.Empty):
                future = finished.get(timeout=0.05)
                worker, index = running.pop(future)
                result = future.result()
                occupy(worker)
                yield index, result
    except BrokenExecutor:
        raise InputError(PlayerProblem.WORKER_DIED) from None
    finally:
        stop.set()
        for pool in pools:
            pool.shutdown(cancel_futures=True)


class SideThread:
    """Runs jobs in order on one other thread. It suits work that spends its time inside NumPy."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(1, "side")
        self._jobs: list[Future[None]] = []

    def start(self, job: Callable[[], None]) -> None:
        self._jobs.append(self._pool.submit(one_blas_thread()(job)))

    def wait(self) -> None:
        """Wait for every job, and raise the first error that any of them met."""
        for job in self._jobs:
            job.result()

    def close(self) -> None:
        """Drop the jobs that have not begun, and wait for the one that has."""
        self._pool.shutdown(cancel_futures=True)


def _run(work: Callable[[Job, CancelToken], Result], job: Job) -> Result:
    return work(job, _worker_token)


def _block_interrupts() -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])


def _start_worker(stop: "multiprocessing.synchronize.Event") -> None:
    global _worker_token
    _worker_token = CancelToken(flag=stop)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to act on
    keep_one_blas_thread()
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
