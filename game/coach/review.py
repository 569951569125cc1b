"""A game looked back on: who was ahead, and where it went wrong."""

import math
from collections.abc import Callable
from statistics import fmean
from typing import Final, NamedTuple

from ..bridge import SURE_PLIES, Analysis, Turn, Value
from ..rules import Game
from .reasons import Flaw

# The least that a move must lower the graph, which runs from -1 to 1.
_DROPS: Final = {Flaw.BLUNDER: 0.5, Flaw.MISTAKE: 0.25, Flaw.INACCURACY: 0.1}
# Heights of the graph up to which a game is called level, and a side only slightly ahead.
LEVEL: Final = 0.1
SLIGHT_LEAD: Final = 0.3
_ACCURACY_DECAY: Final = 2.2  # a blunder scores a third


class Judgement(NamedTuple):
    """How good a played move was."""

    flaw: Flaw | None
    drop: float
    proven: bool

    @property
    def serious(self) -> bool:
        return self.flaw not in (None, Flaw.INACCURACY)


class Review:
    """It fills in as `update` finds more of the analyses known."""

    def __init__(self, game: Game) -> None:
        self.rules = game.rules
        self.moves = game.moves
        self.outcome = game.result
        self._positions = game.positions
        # One for each position in which a move could be made. A resignation says nothing of the last.
        self.turns = [node.turn for node in game.main_line if not node.outcome]
        self.analyses: list[Analysis | None] = [None] * len(self.turns)
        self.judgements: dict[int, Judgement] = {}

    @property
    def done(self) -> int:
        return len(self.analyses) - self.analyses.count(None)

    def update(self, known: Callable[[Turn], Analysis | None]) -> None:
        self.analyses = [
            old or known(turn) for old, turn in zip(self.analyses, self.turns, strict=True)
        ]
        for ply in range(len(self.moves)):
            if ply not in self.judgements and (judgement := self._judge(ply)):
                self.judgements[ply] = judgement

    def value(self, ply: int) -> Value | None:
        """Of the position after that many plies, to the side to move."""
        if ply < len(self.turns):
            analysis = self.analyses[ply]
            return analysis.best if analysis else None
        winner = self.outcome.winner if self.outcome else None
        return Value(0.0 if winner is None else 1.0 if winner == self.side(ply) else -1.0, True)

    def side(self, ply: int) -> int:
        return self._positions[ply].side

    def lead(self, ply: int) -> Value | None:
        """As `value`, but always for X."""
        value = self.value(ply)
        return value and value.for_x(self.side(ply))

    def accuracy(self, side: int) -> float | None:
        """From 0 to 1: the mean over the side's moves of a mark that falls with what each gave away."""
        drops = [max(0, one.drop) for ply, one in self.judgements.items() if self.side(ply) == side]
        return fmean(math.exp(-_ACCURACY_DECAY * drop) for drop in drops) if drops else None

    def mistakes(self, side: int | None) -> list[int]:
        """The plies of one side's serious ones, or of both sides'."""
        return [
            ply
            for ply, one in sorted(self.judgements.items())
            if one.serious and side in (None, self.side(ply))
        ]

    @property
    def turning_point(self) -> int | None:
        """The ply of the loser's move at which the graph turned for good, once the review is done.

        If nobody won, or the graph never turned the winner's way, it is the worst mistake.
        """
        if self.done < len(self.turns):
            return None
        winner = self.outcome.winner if self.outcome else None
        if winner is None:
            return self._worst(self.mistakes(None))
        return self._worst(self._final_slide(winner) or self.mistakes(1 - winner))

    def _worst(self, plies: list[int]) -> int | None:
        """Return the ply that gave most away, and of equals the latest."""
        return max(reversed(plies), key=lambda ply: self.judgements[ply].drop, default=None)

    def _final_slide(self, winner: int) -> list[int]:
        """Return the loser's plies in the graph's last climb to the winner's lasting lead."""
        leads = [self.lead(ply) for ply in range(len(self.moves) + 1)]
        heights = [-lead.worth if winner else lead.worth for lead in leads if lead]
        close = [ply for ply, height in enumerate(heights) if height <= SLIGHT_LEAD]
        if not close or close[-1] == len(self.moves):
            return []
        start = close[-1]
        while heights[start] > LEVEL and start - 1 in close:
            start -= 1
        # One ply earlier too, as the search may see a slip only after the winner's reply.
        return [ply for ply in range(max(0, start - 1), close[-1] + 1) if self.side(ply) != winner]

    def _judge(self, ply: int) -> Judgement | None:
        analysis = self.analyses[ply]
        later = self.value(ply + 1)
        if not (analysis and later):
            return None
        best = analysis.best
        played = analysis.values[self.moves[ply]]
        before = self.turns[ply].position
        if not played.proven:
            played = later._replace(
                worth=-later.worth
            )  # the search of the next position went deeper
        if self.rules.next_position(before, analysis.line[0]) == self._positions[ply + 1]:
            return Judgement(None, 0, False)
        drop = best.worth - played.worth
        at_once = best.plies == 1 and analysis.values[self.moves[ply]] != best
        if best.wins and (
            at_once
            or (not played.wins and (best.plies <= SURE_PLIES or drop > _DROPS[Flaw.MISTAKE]))
        ):
            return Judgement(Flaw.MISSED_WIN, drop, True)
        return Judgement(
            next((flaw for flaw, least in _DROPS.items() if drop >= least), None),
            drop,
            played.proven,
        )
