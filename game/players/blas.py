"""Holds NumPy's matrix library to one thread. Our matrices are small, so more only compete."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Final

from threadpoolctl import get_cached_controller

_ACCELERATE: Final = "/System/Library/Frameworks/Accelerate.framework/Accelerate"
_SINGLE_THREADED: Final = 1  # BLAS_THREADING_SINGLE_THREADED, in Accelerate's thread_api.h


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Limit BLAS for the work inside, and then give the caller's own setting back."""
    before = _set_accelerate(_SINGLE_THREADED)
    try:
        with get_cached_controller().limit(limits=1, user_api="blas"):
            yield
    finally:
        _set_accelerate(before)


def keep_one_blas_thread() -> None:
    """Limit BLAS for good. Each worker thread calls it, as Accelerate's setting is per thread."""
    _set_accelerate(_SINGLE_THREADED)
    get_cached_controller().limit(limits=1, user_api="blas")


def _set_accelerate(mode: int) -> int:
    """Set the threading mode of macOS's BLAS, which threadpoolctl lacks. Return the old mode."""
    library = _accelerate()
    if library is None:
        return mode
    before: int = library.BLASGetThreading()
    library.BLASSetThreading(mode)
    return before


@cache
def _accelerate() -> ctypes.CDLL | None:
    library = ctypes.CDLL(_ACCELERATE) if sys.platform == "darwin" else None
    return library if hasattr(library, "BLASSetThreading") else None  # from macOS 15
