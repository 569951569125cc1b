"""What a command does when it is told to stop."""

import signal
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from ..storage.programs import STOP_SIGNALS


@contextmanager
def on_stop(handler: Callable[[int, Any], object]) -> Iterator[None]:
    # A hang-up that nohup has told us to ignore stays ignored.
    kinds = [
        kind for kind in STOP_SIGNALS if kind.name != "SIGHUP" or signal.getsignal(kind) != signal.SIG_IGN
    ]
    before = {kind: signal.signal(kind, handler) for kind in kinds}
    try:
        yield
    finally:
        for kind, old in before.items():
            signal.signal(kind, old)


def tidy_exit() -> AbstractContextManager[None]:
    """Being terminated unwinds as Ctrl+C does, so that no bot or half-written file is left behind."""
    return on_stop(signal.default_int_handler)
