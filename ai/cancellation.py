"""The one way to stop work: whoever starts it holds a token, which is checked between steps."""

import math
import threading
import time
from typing import Protocol


class CancelledError(Exception):
    """The work in hand was given up, because its token was cancelled."""


class Flag(Protocol):
    """An event of `threading`, or one of `multiprocessing` for a token that processes share."""

    def set(self) -> None: ...

    def is_set(self) -> bool: ...


class CancelToken:
    """Asks work to stop. Any thread may cancel it, and it is cancelled whenever its parent is."""

    def __init__(self, parent: "CancelToken | None" = None, flag: Flag | None = None) -> None:
        self._parent = parent
        self._flag = flag or threading.Event()
        self._deadline = math.inf

    def cancel(self) -> None:
        self._flag.set()

    def cancel_after(self, seconds: float) -> None:
        self._deadline = time.perf_counter() + seconds

    @property
    def cancelled(self) -> bool:
        if self._flag.is_set() or time.perf_counter() >= self._deadline:
            return True
        return self._parent is not None and self._parent.cancelled

    def check(self) -> None:
        """Raise CancelledError if the token is cancelled."""
        if self.cancelled:
            raise CancelledError


class _Never(CancelToken):
    def cancel(self) -> None:
        raise TypeError("NEVER is shared, so make a CancelToken of your own")


# The token of work that nobody will stop.
NEVER: CancelToken = _Never()
