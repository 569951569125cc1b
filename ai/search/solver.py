"""Exact results with their distances, worked backwards from the finished boards, so cycles do no harm.

A 3x3 board is solved when it is first needed. Larger boards' tables are shipped in `policies`.
"""

import zlib
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import IO, Final

import numpy as np
from numpy.random import Generator

from ..choice import row_max
from ..errors import FileProblem, InputError
from ..rules import GOING, WORTH_TO_MOVER, Array, Positions, Rules, children, is_listable, marked
from .lookahead import ILLEGAL, WIN, one_ply_earlier
from .numbering import Numbering

TABLE_FORMAT: Final = "cubeline-table"
_TABLE_VERSION: Final = 1
_SHIPPED: Final = Path(__file__).parents[2] / "policies"
_MOST_CELLS: Final = 16  # of a board that can be solved whole
_ROWS_PER_PASS: Final = 1024  # keeps the work in the processor's cache
# An entry is 0 for a draw, n + 1 for a win in n plies, and minus that for a loss.
_ENTRIES: Final = np.arange(256).astype(np.int8).astype(np.int16)
_SCORES: Final = np.sign(_ENTRIES) * (WIN + 1 - abs(_ENTRIES))


def all_boards(rules: Rules) -> Positions:
    digits = np.arange(3**rules.cells)[:, None] // 3 ** np.arange(rules.cells) % 3
    bits = 1 << np.arange(rules.cells)
    return Positions(
        ((digits == 1) @ bits).astype(np.uint32), ((digits == 2) @ bits).astype(np.uint32), 0
    )


class Solution:
    """Scores as in `lookahead`, ignoring the draws by repetition and by quiet plies.

    It starts empty. On a 5x5 board it covers only the positions with one blank or none.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.whole = rules.cells <= _MOST_CELLS
        self._numbering = Numbering(rules, self.whole)
        self._entries = np.zeros(self._numbering.size, np.int8)

    def covers(self, packed: Array) -> Array:
        covered: Array = np.bitwise_count(packed) >= (0 if self.whole else self._rules.cells - 1)
        return covered

    def scores(self, positions: Positions) -> Array:
        scores: Array = _SCORES.take(
            self._entries.take(self._numbering.index(positions)).view(np.uint8)
        )
        return scores

    def move_scores(self, positions: Positions) -> Array:
        legal, after = children(self._rules, positions)
        scores = np.full(legal.shape, ILLEGAL, np.int16)
        scores[legal] = one_ply_earlier(self.scores(after))
        return scores

    def sample(self, count: int, rng: Generator) -> Positions:
        """Of that many random boards, those on which nobody has won or wins at once."""
        boards = self._numbering.boards(rng.integers(self._numbering.size, size=count))
        return boards.take(abs(self.scores(boards)) < WIN - 1)

    def totals(self) -> Array:
        """[blanks, result] is how many boards are won, lost and drawn for the side to move."""
        totals = np.zeros((self._rules.cells + 1, 3), np.int64)
        for index in self._slices():
            blanks = self._rules.cells - marked(*self._numbering.boards(index)[:2])
            results = np.array([2, 0, 1])[np.sign(self._entries[index])]
            np.add.at(totals, (blanks, results), self._numbering.copies(index))
        return totals

    @property
    def longest(self) -> int:
        """The plies of the longest forced result."""
        return int(abs(self._entries).max()) - 1

    def work_out(self, progress: Callable[[int], object] = id) -> None:
        """Pass n settles what ends in n plies, and the rest is drawn. `progress` hears what is left."""
        going = []
        for index in self._slices():
            verdict = self._rules.verdict(*self._numbering.boards(index)[:2])
            self._entries[index] = -WORTH_TO_MOVER[verdict]
            going.append(index[verdict == GOING])
        unsettled = np.concatenate(going)
        before = self._numbering.size + 1
        plies = 0
        while len(unsettled) < before:
            before = len(unsettled)
            plies = plies + 1
            progress(before)
            for start in range(0, before, _ROWS_PER_PASS):
                part = unsettled[start : start + _ROWS_PER_PASS]
                best = row_max(self.move_scores(self._numbering.boards(part)))
                self._entries[part] = np.sign(best) * (abs(best) >= WIN - plies) * (plies + 1)
            unsettled = unsettled[self._entries[unsettled] == 0]

    def write(self, stream: IO[bytes]) -> None:
        stream.write(self._header() + zlib.compress(self._entries.tobytes(), 9))

    def read(self, path: Path) -> None:
        try:
            header, _, body = path.read_bytes().partition(b"\n")
            if header + b"\n" != self._header():
                raise ValueError(header)
            size = self._numbering.size
            self._entries = np.frombuffer(zlib.decompress(body, bufsize=size + 1), np.int8).reshape(
                size
            )
        except (OSError, ValueError, zlib.error):
            raise InputError(FileProblem.NO_TABLE, path=path) from None

    def _slices(self) -> Iterator[Array]:
        size = self._numbering.size
        step = 100 * _ROWS_PER_PASS
        return (
            np.arange(start, min(start + step, size), dtype=np.int32)
            for start in range(0, size, step)
        )

    def _header(self) -> bytes:
        return f"{TABLE_FORMAT} {_TABLE_VERSION} {self._rules.name}\n".encode()


@cache
def solve(rules: Rules) -> Solution:
    solution = Solution(rules)
    if is_listable(rules):
        solution.work_out()
    else:
        solution.read(_SHIPPED / f"{rules.name}.table")
    return solution
