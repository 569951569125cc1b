"""How long a command takes from start to end."""

import statistics
import subprocess
import timeit
from collections.abc import Iterator
from functools import partial

from ..installation import own_command
from .figure import Figure


def show() -> Iterator[Figure]:
    run = partial(subprocess.run, own_command("show", "e3-a3"), check=True, capture_output=True)
    seconds = timeit.repeat(run, number=1, repeat=9)
    yield Figure("show, from start to end", statistics.median(seconds) * 1000, "ms")
