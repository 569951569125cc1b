"""A game looked back on: who was ahead, and where it went wrong."""

from collections.abc import Callable
from typing import Final, NamedTuple

from ai.players.base import Turn
from ai.rules import play
from ai.search.analysis import SURE_PLIES, Analysis, Value
from game.coach.facts import losing_line
from game.coach.reasons import advice, standing
from game.match import Match
from game.rules.notation import MARKS, move_name
from game.wording import sentence

MISTAKE: Final = "mistake"
MISSED_WIN: Final = "missed win"
_DROP: Final = 0.3  # in an estimate, that counts as a mistake


class Judgement(NamedTuple):
    mark: str  # MISTAKE, MISSED_WIN or nothing
    drop: float
    proven: bool


class Review:
    """It fills in as `update` finds more of the analyses known."""

    def __init__(self, match: Match) -> None:
        self.game, self.moves = match.game, list(match.moves)
        self._match = match.copy()
        self.turns: list[Turn] = []  # one for each position in which the game was not over
        for ply in range(len(self.moves) + 1):
            self._match.ply = ply
            if not (ending := self._match.outcome):
                self.turns.append(self._match.turn)
        self.outcome = ending
        self.analyses: list[Analysis | None] = [None] * len(self.turns)
        self.judgements: dict[int, Judgement] = {}

    @property
    def done(self) -> int:
        return len(self.analyses) - self.analyses.count(None)

    def update(self, known: Callable[[Turn], Analysis | None]) -> None:
        self.analyses = [old or known(turn) for old, turn in zip(self.analyses, self.turns, strict=True)]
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
        return self._match.positions[ply].side

    def lead(self, ply: int) -> Value | None:
        """As `value`, but always for X."""
        value = self.value(ply)
        return value and value.for_x(self.side(ply))

    @property
    def turning_point(self) -> int | None:
        """The loser's last bad move; in a game that nobody won, the worst."""
        marked = [ply for ply, judgement in sorted(self.judgements.items()) if judgement.mark]
        if self.done < len(self.turns):
            return None
        if not self.outcome or self.outcome.winner is None:
            return max(marked, key=lambda ply: self.judgements[ply].drop, default=None)
        losers = [ply for ply in sorted(self.judgements) if self.side(ply) != self.outcome.winner]
        slips = [ply for ply in losers if self.judgements[ply].drop > 0.1]
        return next(
            (ply for ply in reversed(losers) if ply in marked),
            max(slips, key=lambda ply: self.judgements[ply].drop, default=None),
        )

    def comment(self, ply: int) -> str:
        """On the position after that many plies, and the move that was played in it."""
        game, turn, analysis = self.game, self.turns[ply], self.analyses[ply]
        if not analysis:
            return ""
        best, judgement = advice(game, turn, analysis), self.judgements.get(ply)
        if judgement and (judgement.mark or ply == self.turning_point):
            # Between two estimates, what can be said for the better move is often true of the other too.
            better = best if judgement.proven else move_name(game, analysis.line[0])
            return f"{self._harm(ply)}. Better: {better}."
        words = (
            f"{best}."
            if analysis.best.wins
            else f"{sentence(standing(game, turn.position, analysis.best))} {best}."
        )
        as_good = (
            judgement
            and self.moves[ply] != analysis.line[0]
            and judgement.drop < 0.05
            and not analysis.best.plies
        )
        return f"{words} {move_name(game, self.moves[ply])} was about as good." if as_good else words

    def _harm(self, ply: int) -> str:
        game, played, self._match.ply = self.game, move_name(self.game, self.moves[ply]), ply
        if line := losing_line(self._match, self.moves[ply]):
            return line.replace("that", played, 1)
        reply = self.analyses[ply + 1] if ply + 1 < len(self.turns) else None
        if not reply:
            drawn = self.outcome and self.outcome.winner is None
            return f"{played} ends the game in a draw" if drawn else f"{played} was not the best"
        answer = f", starting with {move_name(game, reply.line[0])}" * reply.best.wins
        if reply.best.wins and reply.best.plies == 1:
            winner = MARKS[self.side(ply + 1)]
            return f"After {played}, {winner} wins at once with {move_name(game, reply.line[0])}"
        return f"After {played}, {standing(game, self.turns[ply + 1].position, reply.best)}{answer}"

    def _judge(self, ply: int) -> Judgement | None:
        analysis, later = self.analyses[ply], self.value(ply + 1)
        if not (analysis and later):
            return None
        best, played, before = analysis.best, analysis.values[self.moves[ply]], self.turns[ply].position
        if not played.proven and not (self.outcome and self.outcome.detail and ply + 1 == len(self.turns)):
            played = later._replace(worth=-later.worth)  # the search of the next position went deeper
        if play(self.game, before, analysis.line[0]) == self._match.positions[ply + 1]:
            return Judgement("", 0, False)
        drop = best.worth - played.worth
        at_once = best.plies == 1 and analysis.values[self.moves[ply]] != best
        if best.wins and (at_once or (not played.wins and (best.plies <= SURE_PLIES or drop > _DROP))):
            return Judgement(MISSED_WIN, drop, True)
        return Judgement(MISTAKE * (drop > _DROP), drop, played.proven)
