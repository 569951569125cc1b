"""Exact results and their distances, worked back from the finished boards, so cycles do no harm."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import IO, Final, TypeAlias

import numpy as np
from numpy.random import Generator

from ..choice import row_max
from ..errors import FileProblem, InputError
from ..rules import GOING, WORTH_TO_MOVER, Array, Positions, Rules, children, marked
from .numbering import Numbering
from .scores import NO_MOVE, WIN, WINS_AT_ONCE, one_ply_earlier

TABLE_FORMAT: Final = "cubeline-table"
_TABLE_VERSION: Final = 1
_MOST_CELLS: Final = 16  # of a board that can be solved whole
_ROWS_PER_PASS: Final = 1024  # keeps the work in the processor's cache

# An entry is a signed byte: 0 for a draw, n + 1 for a win in n plies, and minus that for a loss.
# These tables go by the same byte read as unsigned.
_ENTRIES: Final = np.arange(256).astype(np.int8).astype(np.float32)
_SCORES: Final = np.sign(_ENTRIES) * (WIN + 1 - abs(_ENTRIES))
_MOVE_SCORES: Final = one_ply_earlier(_SCORES)


def all_boards(rules: Rules) -> Positions:
    """Return every way to fill a small board, whether or not play can reach it."""
    digits = np.arange(3**rules.cells)[:, None] // 3 ** np.arange(rules.cells) % 3
    bits = 1 << np.arange(rules.cells)
    mine, theirs = (((digits == mark) @ bits).astype(np.uint32) for mark in (1, 2))
    return Positions(mine, theirs, 0)


class Solution:
    """Exact scores, which ignore the draws by repetition and by quiet plies.

    It is empty until it is worked out or read. Unless it is `whole`, it covers only the positions
    with one blank or none.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.whole = rules.cells <= _MOST_CELLS
        self._header = f"{TABLE_FORMAT} {_TABLE_VERSION} {rules.name}\n".encode()

    @cached_property
    def _numbering(self) -> Numbering:
        return Numbering(self._rules, self.whole)

    @cached_property
    def _entries(self) -> Array:
        return np.zeros(self._numbering.size, np.int8)

    def covers(self, packed: Array) -> Array:
        """Return a mask of the packed positions that it can score."""
        covered: Array = np.bitwise_count(packed) >= (0 if self.whole else self._rules.cells - 1)
        return covered

    def scores(self, positions: Positions) -> Array:
        """Return each position's score for the side to move."""
        return self._look_up(_SCORES, positions)

    def move_scores(self, positions: Positions) -> Array:
        """Return the score of each [position, move]."""
        legal, after = children(self._rules, positions)
        scores = np.full(legal.shape, NO_MOVE, np.float32)
        scores[legal] = self._look_up(_MOVE_SCORES, after)
        return scores

    def sample(self, count: int, rng: Generator) -> Positions:
        """Draw that many random boards, and return those where nobody has won or wins at once."""
        boards = self._numbering.boards(rng.integers(self._numbering.size, size=count))
        return boards.take(abs(self.scores(boards)) < WINS_AT_ONCE)

    def totals(self) -> Array:
        """Return, by number of blanks, how many boards are won, lost and drawn for the mover."""
        totals = np.zeros((self._rules.cells + 1, 3), np.int64)
        column_by_sign = np.array([2, 0, 1])
        for index, boards in self._slices():
            blanks = self._rules.cells - marked(boards.mine, boards.theirs)
            columns = column_by_sign[np.sign(self._entries[index])]
            np.add.at(totals, (blanks, columns), self._numbering.copies(index))
        return totals

    @property
    def longest(self) -> int:
        """Return the plies of the longest forced result."""
        return int(abs(self._entries).max()) - 1

    def work_out(self, progress: Callable[[int], object] = id) -> None:
        """Solve every board. Before each pass, `progress` is told how many are left.

        Pass n settles the boards that end in n plies. Those that no pass settles are drawn.
        """
        going = []
        for index, boards in self._slices():
            verdict = self._rules.verdict(boards.mine, boards.theirs)
            self._entries[index] = -WORTH_TO_MOVER[verdict]
            going.append(index[verdict == GOING])
        unsettled = np.concatenate(going)
        before = self._numbering.size + 1
        plies = 0
        while len(unsettled) < before:
            before = len(unsettled)
            plies += 1
            progress(before)
            for start in range(0, before, _ROWS_PER_PASS):
                part = unsettled[start : start + _ROWS_PER_PASS]
                best = row_max(self.move_scores(self._numbering.boards(part)))
                settled = abs(best) >= WIN - plies
                self._entries[part[settled]] = np.sign(best[settled]) * (plies + 1)
            unsettled = unsettled[self._entries[unsettled] == 0]

    def write(self, stream: IO[bytes]) -> None:
        stream.write(self._header + zlib.compress(self._entries.tobytes(), 9))

    def read(self, path: Path) -> None:
        """Fill it from a file that `write` made, or raise InputError."""
        size = self._numbering.size
        with suppress(OSError, ValueError, zlib.error), path.open("rb") as stream:
            if stream.readline() == self._header:
                # A buffer of any other size would be copied, which stalls every thread.
                entries = zlib.decompress(stream.read(), bufsize=size)
                self._entries = np.frombuffer(entries, np.int8).reshape(size)
                return
        raise InputError(FileProblem.NO_TABLE, path=path)

    def _look_up(self, by_entry: Array, positions: Positions) -> Array:
        entries = self._entries.take(self._numbering.index(positions))
        scores: Array = by_entry.take(entries.view(np.uint8))
        return scores

    def _slices(self) -> Iterator[tuple[Array, Positions]]:
        """Yield every index with its board, a slice at a time."""
        size = self._numbering.size
        step = 100 * _ROWS_PER_PASS
        for start in range(0, size, step):
            index = np.arange(start, min(start + step, size), dtype=np.int32)
            yield index, self._numbering.boards(index)


# Gives a game's solution. A large one is slow to read, so it is asked for only if it is needed.
Solutions: TypeAlias = Callable[[Rules], Solution]
