"""Many games that advance together, under the full rules, draws included."""

import numpy as np

from ai.rules import DRAWN, GOING, WORTH_TO_MOVER, Array, Positions, Rules, marked


class Games:
    """`positions` and `playing` cover the games that are still going; the rest is by game number."""

    def __init__(self, rules: Rules, count: int, odd_seat: int = 0) -> None:
        self.rules = rules
        # The hero starts the first half of the games; a game left over goes to `odd_seat`.
        self.seats = (np.arange(count) >= (count + 1 - odd_seat) // 2).astype(np.int8)
        self.ply = 0
        self.playing = np.arange(count)
        self.positions = Positions(np.zeros(count, np.uint32), np.zeros(count, np.uint32), 0)
        self.finished = np.zeros(count, np.bool_)
        self.result = np.zeros(count, np.int8)  # 1 if the first player won, -1 if the second did
        self._quiet = np.zeros(count, np.int16)
        # Only the present quiet stretch can repeat, so a ring of that length is enough history.
        self._history = np.zeros((rules.quiet_limit + 1, count), np.uint64)

    def play(self, moves: Array) -> None:
        """Play one move in each game that is still going."""
        rules, before = self.rules, self.positions
        mine, theirs = rules.after(before.mine, before.theirs, moves)
        self.ply += 1
        self.positions = Positions(mine, theirs, 1 - before.side)
        self._quiet = (self._quiet + 1) * (marked(mine, theirs) == marked(before.mine, before.theirs))
        verdict = rules.verdict(mine, theirs)
        verdict[self._drawn_by_rule() & (verdict == GOING)] = DRAWN
        over = verdict != GOING
        if over.any():
            ended, going = self.playing[over], ~over
            self.finished[ended] = True
            self.result[ended] = WORTH_TO_MOVER[verdict[over]] * (-1 if before.side else 1)
            self.playing, self._quiet = self.playing[going], self._quiet[going]
            self.positions = self.positions.take(going)

    def _drawn_by_rule(self) -> Array:
        rules, ring = self.rules, len(self._history)
        keys = self.positions.mine.astype(np.uint64) << 32 | self.positions.theirs
        self._history[self.ply % ring, self.playing] = keys
        drawn: Array = self._quiet >= rules.quiet_limit
        suspects = np.flatnonzero(self._quiet >= 2 * (rules.repetition_limit - 1))
        if suspects.size:
            plies = np.arange(self.ply, self.ply - int(self._quiet.max()) - 1, -2)
            earlier = self._history[plies[:, None] % ring, self.playing[suspects]]
            drawn[suspects] |= (earlier == keys[suspects]).sum(axis=0) >= rules.repetition_limit
        return drawn

    def turns(self) -> tuple[slice, slice]:
        """Split `playing` into the games where the hero moves now, and the others.

        The hero is the player who is being trained or measured: see `seats`.
        """
        split = int(np.searchsorted(self.playing, np.count_nonzero(self.seats == 0)))
        low, high = slice(0, split), slice(split, len(self.playing))
        return (high, low) if self.positions.side else (low, high)
