"""The review of a game: who was ahead, and where it went wrong."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from ..bridge import SURE_PLIES, Analysis, Turn, Value
from ..rules import Game
from .facts import apparent_loss
from .mistakes import Mistake, mistake_for
from .reasons import Flaw

# The least that a move must lower the graph, which runs from -1 to 1.
_DROPS: Final = {Flaw.BLUNDER: 0.5, Flaw.MISTAKE: 0.25, Flaw.INACCURACY: 0.1}
# Heights of the graph up to which a game is called level, and a side only slightly ahead.
LEVEL: Final = 0.1
SLIGHT_LEAD: Final = 0.3
_ACCURACY_DECAY: Final = 2.2  # a blunder scores a third
_SUSPECTS: Final = 2  # moves that are reviewed out of turn, as they look the worst


class Judgement(NamedTuple):
    """How good a played move was."""

    flaw: Flaw | None
    drop: float
    proven: bool

    @property
    def serious(self) -> bool:
        return self.flaw not in (None, Flaw.INACCURACY)


class Review:
    """The judgements of a game's moves, which `update` fills in as analyses become known."""

    def __init__(self, game: Game) -> None:
        self.rules = game.rules
        self.moves = game.moves
        self.winner = game.result.winner if game.result else None
        self._positions = game.positions
        # The position in which a player resigned is analysed too: it may not have been lost.
        self.turns = [node.turn for node in game.main_line if not node.outcome]
        self.analyses: list[Analysis | None] = [None] * len(self.turns)
        self.judgements: dict[int, Judgement] = {}
        self._mistakes: dict[int, Mistake] = {}

    @property
    def missing(self) -> list[int]:
        """The plies whose positions are still to be analysed."""
        return [ply for ply, analysis in enumerate(self.analyses) if not analysis]

    @property
    def done(self) -> int:
        """How many positions have been analysed."""
        return len(self.turns) - len(self.missing)

    def update(self, known: Callable[[Turn], Analysis | None]) -> None:
        for ply in self.missing:
            self.analyses[ply] = known(self.turns[ply])
        for ply in range(len(self.moves)):
            if ply not in self.judgements and (judgement := self._judge(ply)):
                self.judgements[ply] = judgement

    def value(self, ply: int) -> Value | None:
        """Return the worth to the side to move after that many plies, or None if unknown."""
        if ply < len(self.turns):
            analysis = self.analyses[ply]
            return analysis.best if analysis else None
        if self.winner is None:
            return Value(0.0, proven=True)
        return Value(1.0 if self.winner == self.side(ply) else -1.0, proven=True)

    def side(self, ply: int) -> int:
        return self._positions[ply].side

    def lead(self, ply: int) -> Value | None:
        """Return `value` as X sees it."""
        value = self.value(ply)
        return value and value.for_x(self.side(ply))

    def judgements_of(self, side: int) -> list[Judgement]:
        return [one for ply, one in self.judgements.items() if self.side(ply) == side]

    def accuracy(self, side: int) -> float | None:
        """Return the mean score of the side's moves, from 0 to 1, or None if it made none."""
        scores = [math.exp(-_ACCURACY_DECAY * max(0, one.drop)) for one in self.judgements_of(side)]
        return sum(scores) / len(scores) if scores else None

    def mistakes(self, side: int | None) -> list[int]:
        """Return the plies of one side's serious mistakes, or with None of both sides'."""
        return [
            ply
            for ply, one in sorted(self.judgements.items())
            if one.serious and side in (None, self.side(ply))
        ]

    def mistake(self, ply: int) -> Mistake | None:
        """Return what is wrong with the move played after that many plies, if it has a mark."""
        analysis = self.analyses[ply] if ply in self.judgements else None
        if analysis and self.judgements[ply].flaw and ply not in self._mistakes:
            reply = self.analyses[ply + 1] if ply + 1 < len(self.turns) else None
            move = self.moves[ply]
            self._mistakes[ply] = mistake_for(self.rules, self.turns[ply], move, analysis, reply)
        return self._mistakes.get(ply)

    @property
    def turning_point(self) -> int | None:
        """The ply of the loser's move at which the graph turned for good, once the review is done.

        If nobody won, or the graph never turned the winner's way, it is the worst mistake.
        """
        if self.missing:
            return None
        if self.winner is None:
            return self._worst(self.mistakes(None))
        return self._worst(self._final_slide(self.winner) or self.mistakes(1 - self.winner))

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
        after_best = self.rules.next_position(self._positions[ply], analysis.line[0])
        if after_best == self._positions[ply + 1]:
            return Judgement(None, 0, proven=False)
        best = analysis.best
        played = analysis.values[self.moves[ply]]
        missed_win_in_one = best.plies == 1 and played != best
        if not played.proven:
            # The search of the next position went deeper.
            played = later._replace(worth=-later.worth)
        drop = best.worth - played.worth
        win_was_plain = best.plies <= SURE_PLIES or drop > _DROPS[Flaw.MISTAKE]
        if best.wins and (missed_win_in_one or (win_was_plain and not played.wins)):
            return Judgement(Flaw.MISSED_WIN, drop, proven=True)
        flaws = (flaw for flaw, least in _DROPS.items() if drop >= least)
        return Judgement(next(flaws, None), drop, played.proven)


def review_queue(review: Review, plies: Sequence[int]) -> deque[Turn]:
    """Return the turns at those plies, for two threads that take from opposite ends.

    The positions before and after the worst-looking moves are at the ends, so that the first
    marks come at once. The rest are in order, as neighbours share most of their work.
    """
    losses = {
        ply: apparent_loss(review.rules, review.turns[ply].position, review.moves[ply])
        for ply in plies
        if ply < len(review.moves)
    }
    queue = deque(plies)
    for ply in sorted(losses, key=losses.__getitem__)[-_SUSPECTS:]:
        queue.remove(ply)
        queue.appendleft(ply)
        if ply + 1 in queue:
            queue.remove(ply + 1)
            queue.append(ply + 1)
    return deque(review.turns[ply] for ply in queue)
