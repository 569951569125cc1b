"""What a benchmark yields."""

import sys
from collections.abc import Iterator
from typing import NamedTuple


class Figure(NamedTuple):
    """One measured number, with its name and unit."""

    name: str
    value: float
    unit: str = ""

    def __str__(self) -> str:
        digits = 0 if self.value >= 1000 or isinstance(self.value, int) else 2
        return f"{self.name}: {self.value:,.{digits}f} {self.unit}".rstrip()


def peak_memory() -> Iterator[Figure]:
    """Yield the peak of this whole process, which means most for a part that is run alone."""
    if sys.platform != "win32":
        import resource

        unit = 1 if sys.platform == "darwin" else 1024
        yield Figure(
            "peak memory so far",
            resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6,
            "MB",
        )
