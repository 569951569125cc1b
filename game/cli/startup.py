"""Importing the program quickly. This module itself must import nothing slow."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

_BLAS_THREADS: Final = "OPENBLAS_NUM_THREADS"


@contextmanager
def quick_imports() -> Iterator[None]:
    """Spare the imports inside two costs, each about a tenth of a short command's time.

    OpenBLAS starts a spinning thread for each core as NumPy loads, before threadpoolctl can say
    that we use one. And the garbage collector searches the new modules again and again, though
    they last as long as the program.
    """
    is_ours = _BLAS_THREADS not in os.environ
    os.environ.setdefault(_BLAS_THREADS, "1")
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
        if is_ours:
            del os.environ[_BLAS_THREADS]  # or bots would inherit it
