"""What the program does when it is told to stop."""

import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Final

from ..bridge import CancelToken

Handler = Callable[[int, Any], object]

_STOPS: Final = [kind for kind in signal.Signals if kind.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@contextmanager
def _handled(kinds: Iterable[signal.Signals], handler: Handler) -> Iterator[None]:
    before = {kind: signal.signal(kind, handler) for kind in kinds}
    try:
        yield
    finally:
        for kind, old in before.items():
            signal.signal(kind, old)


def _on_stop(handler: Handler) -> AbstractContextManager[None]:
    # A hang-up that nohup has told us to ignore stays ignored.
    kinds = [
        kind for kind in _STOPS if kind.name != "SIGHUP" or signal.getsignal(kind) != signal.SIG_IGN
    ]
    return _handled(kinds, handler)


def cancel_on_stop(token: CancelToken) -> AbstractContextManager[None]:
    """Have Ctrl+C, a termination or a hang-up cancel the token, in place of ending the program."""
    return _on_stop(lambda *_: token.cancel())


def tidy_exit() -> AbstractContextManager[None]:
    """Have a termination unwind as Ctrl+C does, so that no bot or half-written file is left."""
    return _on_stop(signal.default_int_handler)


@contextmanager
def stop_signals_deferred() -> Iterator[None]:
    """Hold back Ctrl+C and the like until the block ends, for work that must not be cut in two."""
    reachable = threading.current_thread() is threading.main_thread()
    kinds = [kind for kind in _STOPS if reachable and callable(signal.getsignal(kind))]
    received: list[int] = []
    try:
        with _handled(kinds, lambda number, _: received.append(number)):
            yield
    finally:
        if received:
            signal.raise_signal(received[0])
