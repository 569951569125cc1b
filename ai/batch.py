"""Many games that advance together, under the full rules, draws included."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from .draws import draw_test
from .rules import (
    DRAWN,
    GOING,
    WORTH_TO_MOVER,
    Array,
    Positions,
    Rules,
    is_listable,
    marked,
    pack,
    unpack,
)
from .turn import Turns


@cache
def _verdicts(rules: Rules) -> Array:
    """Return the verdict of every position of a small board, by its packed form."""
    boards = unpack(rules, np.arange(1 << 2 * rules.cells))
    verdicts: Array = rules.verdict(boards.mine, boards.theirs)
    return verdicts


class Games:
    """A batch of games, in which the hero is the player who is being trained or measured.

    `positions` and `playing` cover the games that are still going. The rest is by game number.
    """

    def __init__(
        self, rules: Rules, count: int, odd_seat: int = 0, start: Positions | None = None
    ) -> None:
        self.rules = rules
        # The hero starts the first half of the games; a game left over goes to `odd_seat`.
        self._first_seats = (count + 1 - odd_seat) // 2
        self.seats = (np.arange(count) >= self._first_seats).astype(np.int8)
        self.ply = 0
        self.playing = np.arange(count)
        empty = np.zeros(count, np.uint32)
        self.positions = start or Positions(empty, empty.copy(), 0)
        self.finished = np.zeros(count, np.bool_)
        self.result = np.zeros(count, np.int8)  # 1 if the first player won, -1 if the second did
        self.length = np.zeros(count, np.int64)  # in plies, once it has finished
        self._marks = marked(self.positions.mine, self.positions.theirs)
        self._quiet = np.zeros(count, np.int16)
        # Only the present quiet stretch can repeat, so a ring of that length is enough history.
        # It holds packed positions, by [ply, game].
        self._history = np.empty((rules.quiet_limit // 2 * 2 + 2, count), np.uint64)
        self._history[0] = pack(rules, self.positions)

    @classmethod
    def with_handicaps(cls, rules: Rules, count: int, handicaps: Sequence[int]) -> "Games":
        """Return games that are shared evenly among the handicaps, the greatest first.

        The hero has a positive handicap, and its opponent a negative one. Whoever has it starts.
        """
        given = np.sort(np.resize(handicaps, count))[::-1]
        boards = np.array([0, *(start.mine for start in rules.handicaps)], np.uint32)
        starts = Positions(boards[np.abs(given)], np.zeros(count, np.uint32), 0)
        games = cls(rules, count, start=starts)
        games._first_seats = int((given > 0).sum() + ((given == 0).sum() + 1) // 2)
        games.seats = (np.arange(count) >= games._first_seats).astype(np.int8)
        return games

    def play(self, moves: Array) -> None:
        """Play one move in each game that is still going."""
        rules = self.rules
        before = self.positions
        mine, theirs = rules.after(before.mine, before.theirs, moves)
        self.ply += 1
        self.positions = Positions(mine, theirs, 1 - before.side)
        marks = marked(mine, theirs)
        # Multiplying by the mask resets the count where a blank was turned, faster than np.where.
        self._quiet = (self._quiet + 1) * (marks == self._marks)
        self._marks = marks
        keys = pack(rules, self.positions)
        if is_listable(rules):
            verdict = _verdicts(rules).take(keys.view(np.int64))
        else:
            verdict = rules.verdict(mine, theirs)
        drawn = self._drawn_by_rule(keys)
        if drawn.size:
            verdict[drawn[verdict[drawn] == GOING]] = DRAWN
        if np.count_nonzero(verdict):
            self._retire(verdict)

    def _drawn_by_rule(self, keys: Array) -> Array:
        """Record the packed positions, and return those that draw, as indices into `playing`."""
        rules = self.rules
        self._history[self.ply % len(self._history)][self.playing] = keys
        # A position takes two quiet plies to come back, so most games need no look at the history.
        suspects = draw_test(rules, self._quiet // 2 + 1, self._quiet).drawn.nonzero()[0]
        if suspects.size:
            # With two plies to a row, one `take` reads those of the side to move.
            pairs = self._history.reshape(len(self._history) // 2, -1)[: self.ply // 2 + 1]
            if self.ply < len(self._history):  # until the ring wraps, older rows are easy to skip
                pairs = pairs[(self.ply - int(self._quiet.max())) // 2 :]
            columns = self.playing[suspects] + self.ply % 2 * len(self.seats)
            earlier = pairs.take(columns, axis=1, mode="clip")
            occurrences = (earlier == keys[suspects]).sum(axis=0, dtype=np.uint8)
            suspects = suspects[draw_test(rules, occurrences, self._quiet[suspects]).drawn]
        return np.asarray(suspects)

    def _retire(self, verdict: Array) -> None:
        over = (verdict != GOING).nonzero()[0]
        going = (verdict == GOING).nonzero()[0]
        ended = self.playing[over]
        worth = WORTH_TO_MOVER.take(verdict[over])
        self.finished[ended] = True
        self.length[ended] = self.ply
        self.result[ended] = worth if self.positions.side else -worth
        self.playing = self.playing.take(going)
        self.positions = self.positions.take(going)
        self._quiet = self._quiet.take(going)
        self._marks = self._marks.take(going)

    def take(self, which: Array | slice = slice(None)) -> Turns:
        """Return some of `positions` with their history, which is what a player is handed."""
        positions = self.positions.take(which)
        return Turns(positions, self._quiet[which], self._history, self.playing[which], self.ply)

    def turns(self) -> tuple[slice, slice]:
        """Split `playing` into the games where the hero moves now, and the others."""
        split = int(self.playing.searchsorted(self._first_seats))
        low = slice(0, split)
        high = slice(split, len(self.playing))
        return (high, low) if self.positions.side else (low, high)
