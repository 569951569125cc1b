"""A position together with its history, alone or in a batch."""

from dataclasses import dataclass
from typing import Final, NamedTuple

import numpy as np

from .draws import DrawLimits, DrawTest, draw_test
from .rules import (
    GOING,
    Array,
    Position,
    Positions,
    Rules,
    after_every_move,
    legal_mask,
    marked,
    pack,
    play,
    unpack,
)

NO_POSITION: Final = np.uint64(1 << 62)  # equal to no packed position


@dataclass(frozen=True)
class Turn:
    """A position, with the history that the draw rules need."""

    position: Position
    # The positions since a blank was last turned, oldest first.
    earlier: tuple[Position, ...] = ()

    def followed_by(self, position: Position) -> "Turn":
        """Return the turn after a move that leads to that position."""
        now = self.position
        if (position.mine | position.theirs).bit_count() > (now.mine | now.theirs).bit_count():
            return Turn(position)
        return Turn(position, (*self.earlier, now))

    def after(self, rules: Rules, move: int) -> "Turn":
        return self.followed_by(play(rules, self.position, move))

    def draw_test(self, rules: DrawLimits) -> DrawTest:
        """Return which draws by rule this turn has reached. A line comes before either."""
        return draw_test(rules, self.earlier.count(self.position) + 1, len(self.earlier))

    def drawing_moves(self, rules: Rules) -> Array:
        """Return a mask of the moves that would end the game by repetition or by quiet plies."""
        drawing: Array = self.batch(rules).drawing_moves(rules)[0]
        return drawing

    def batch(self, rules: Rules) -> "Turns":
        """Return a batch that holds only this turn."""
        keys = [one.theirs << rules.cells | one.mine for one in (*self.earlier, self.position)]
        ring = np.array(keys, np.uint64)[:, None]
        quiet = len(self.earlier)
        return Turns(self.position.batch(), np.array([quiet]), ring, np.zeros(1, np.int64), quiet)


class Turns(NamedTuple):
    """Many positions with the same side to move, each with the history that the draw rules need.

    The history is read only where it matters, from a ring that the batch shares with its games.
    Nothing older than a position's quiet plies is read, so games need not have begun together.
    """

    positions: Positions
    quiet: Array  # plies since a blank was last turned, or since the game began
    ring: Array  # packed positions, by [ply modulo its length, game]
    games: Array  # each position's column in the ring
    ply: int

    @classmethod
    def of(cls, positions: Positions) -> "Turns":
        """Return the positions with no history, as if each began a game."""
        zeros = np.zeros(positions.size, np.int64)
        return cls(positions, zeros, np.zeros((1, 1), np.uint64), zeros, 0)

    @property
    def size(self) -> int:
        return self.positions.size

    def take(self, which: Array | slice) -> "Turns":
        positions = self.positions.take(which)
        return Turns(positions, self.quiet[which], self.ring, self.games[which], self.ply)

    def one(self, rules: Rules, index: int) -> Turn:
        now = self.positions.one(index)
        boards = unpack(rules, self.take(np.array([index])).earlier()[0])
        earlier = [
            Position(int(mine), int(theirs), (now.side + back) % 2)
            for back, (mine, theirs) in enumerate(zip(boards.mine, boards.theirs, strict=True), 1)
        ]
        return Turn(now, tuple(reversed(earlier)))

    def earlier(self) -> Array:
        """Return the packed positions since a blank was turned, by [position, plies ago less 1].

        The other side was to move in the even columns. Short rows are filled with NO_POSITION.
        """
        back = np.arange(1, self.quiet.max(initial=0) + 1)
        packed = self.ring[(self.ply - back) % len(self.ring), self.games[:, None]]
        return np.where(back <= self.quiet[:, None], packed, NO_POSITION)

    def repeats(self, rules: Rules) -> Array:
        """Return how often the position after each legal [position, move] has come up before."""
        counts = np.zeros((self.size, len(rules.moves)), np.uint8)
        rows = self.quiet.nonzero()[0]
        if rows.size:
            turns = self.take(rows)
            earlier = turns.earlier()[:, ::2]
            held = earlier != NO_POSITION
            owners = held.nonzero()[0]
            after = pack(rules, after_every_move(rules, turns.positions))
            same = (after.take(owners, axis=0) == earlier[held][:, None]).ravel().nonzero()[0]
            which, moves = np.divmod(same, len(rules.moves))
            rows = rows[owners[which]]
            legal = rules.allows(self.positions.mine[rows], self.positions.theirs[rows], moves)
            np.add.at(counts, (rows, moves), legal)
        return counts

    def drawing_moves(self, rules: Rules, repeats: Array | None = None) -> Array:
        """Return a mask of each [position, move] that draws. Give `repeats` if they are known."""
        repeats = self.repeats(rules) if repeats is None else repeats
        test = draw_test(rules, repeats + 1, self.quiet + 1)
        drawing: Array = test.by_repetition
        if test.by_quiet.any():
            drawing[test.by_quiet] |= _quiet_moves(rules, self.positions.take(test.by_quiet))
        return drawing

    def offering_moves(self, rules: Rules) -> Array:
        """Return a mask of each [position, move] that lets the other side draw with its reply."""
        offering = np.zeros((self.size, len(rules.moves)), np.bool_)
        last = draw_test(rules, quiet_plies=self.quiet + 2).by_quiet
        repeating = self._one_short_of_repetition(rules)
        rows = (last | (repeating != NO_POSITION).any(axis=1)).nonzero()[0]
        if rows.size:
            which, moves = _quiet_moves(rules, self.positions.take(rows)).nonzero()
            rows = rows[which]
            now = self.positions.take(rows)
            then = Positions(*rules.after(now.mine, now.theirs, moves), 1 - now.side)
            replies = pack(rules, after_every_move(rules, then))
            draws = (replies == repeating[rows].T[:, :, None]).any(axis=0) & legal_mask(rules, then)
            draws[last[rows]] |= _quiet_moves(rules, then.take(last[rows]))
            offering[rows, moves] = draws.any(axis=1)
        return offering

    def _one_short_of_repetition(self, rules: Rules) -> Array:
        """Return in each row the packed positions, with this side to move, that draw if they recur.

        Short rows are filled with NO_POSITION.
        """
        own = np.sort(np.column_stack([pack(rules, self.positions), self.earlier()[:, 1::2]]))
        # In a sorted row, a position's occurrences stand side by side.
        later = own[:, rules.repetition_limit - 2 :]
        found = np.sort(np.where(later == own[:, : later.shape[1]], later, NO_POSITION))
        return found[:, (found != NO_POSITION).any(axis=0)]


def _quiet_moves(rules: Rules, positions: Positions) -> Array:
    """Return a mask of each legal [position, move] that turns no blank and completes no line."""
    mine, theirs, _ = after_every_move(rules, positions)
    quiet = marked(mine, theirs) == marked(positions.mine, positions.theirs)[:, None]
    mask: Array = quiet & legal_mask(rules, positions) & (rules.verdict(mine, theirs) == GOING)
    return mask
