"""The two draws by rule: by repetition, and by quiet plies, which turn no blank."""

from typing import NamedTuple, Protocol

from .rules import Bits


class DrawLimits(Protocol):
    """The part of a game's rules that says when it is drawn."""

    repetition_limit: int
    quiet_limit: int


class DrawTest(NamedTuple):
    """Which limits a position has reached. Each is a truth value, or a mask for many positions."""

    by_repetition: Bits
    by_quiet: Bits

    @property
    def drawn(self) -> Bits:
        return self.by_repetition | self.by_quiet


def draw_test(rules: DrawLimits, occurrences: Bits = 1, quiet_plies: Bits = 0) -> DrawTest:
    """Test a position in which nobody has won, or an array of them.

    `occurrences` includes this one, and `quiet_plies` includes the ply that led here.
    """
    return DrawTest(occurrences >= rules.repetition_limit, quiet_plies >= rules.quiet_limit)
