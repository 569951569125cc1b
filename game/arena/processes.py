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


def in_processes(
    work: Callable[[Job, CancelToken], Result],
    jobs: Sequence[Job],
    token: CancelToken,
    workers: int | None = None,
) -> Generator[tuple[int, Result], None, None]:
    """Yield each job's index and result as it finishes. `work` must be a module-level function."""
    # Forking is unsafe in a program with threads, and not on offer everywhere.
    context = multiprocessing.get_context("spawn")
    stop = context.Event()
    count = max(1, min(workers or core_count(), len(jobs)))
    pool = ProcessPoolExecutor(count, context, _start_worker, (stop,))
    finished: queue.SimpleQueue[Future[Result]] = queue.SimpleQueue()
    try:
        # Workers inherit this thread's blocking of Ctrl+C, which covers them until they ignore it.
        with ThreadPoolExecutor(1, initializer=_block_interrupts) as starter:
            futures = starter.submit(
                lambda: [pool.submit(_run, work, job) for job in jobs]
            ).result()
        waiting = {future: index for index, future in enumerate(futures)}
        for future in waiting:
            future.add_done_callback(finished.put)
        while waiting and not token.cancelled:
            with suppress(queue.Empty):
                future = finished.get(timeout=0.05)
                yield waiting.pop(future), future.result()
    except BrokenExecutor:
        raise InputError(PlayerProblem.WORKER_DIED) from None
    finally:
        stop.set()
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
