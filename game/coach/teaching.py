"""The mistakes that a character points out, when it does so, and how it shows them."""

from dataclasses import dataclass
from typing import Final, NamedTuple

from ..bridge import SURE_PLIES, Analysis, Budget, Value
from ..rules import Game, GridRules, Node
from ..text.translation import phrases, tr
from .facts import coach_analysis, threats
from .mistakes import Mistake, mistake_for, played_value
from .reasons import CoachProblem, Fault
from .sandbox import Sandbox
from .wording import mistake_facts

# In plies, a move included: results that a beginner can see coming.
_AT_ONCE: Final = 2
_NEAR_WIN: Final = 3
_NEAR_LOSS: Final = 6
_HOPELESS: Final = -0.5  # an estimate from which a distant loss may change nothing
_QUIET_PLIES: Final = 12  # after a stop
# What the character says of each fault that a search can prove.
_TOLD: Final = phrases(
    {
        Fault.COMPLETES_LINE: "Your push finishes my line on {line}.",
        Fault.MISSES_WIN: "You could have won here. Can you see how?",
        Fault.LEAVES_LINE: "Look: I can finish my line on {line}. Can you stop it?",
        Fault.OPENS_LINE: "Your push helps me! I can finish my line on {line}.",
        Fault.LEAVES_LAST_BLANK: "Look: I can turn the last blank, and win.",
        Fault.ALLOWS_TWO_THREATS: "Look: I can make two threats at once. You cannot stop both.",
        Fault.ALLOWS_WIN: "After that move I can win within {count} moves, whatever you do.",
    }
)


class Correction(NamedTuple):
    """A move that is proven worse than another."""

    node: Node  # the position after it
    mistake: Mistake
    best: Value
    played: Value

    @property
    def ply(self) -> int:
        """How many plies came before the move."""
        return self.node.ply - 1

    @property
    def misses_near_win(self) -> bool:
        return self.best.wins and self.best.plies <= _NEAR_WIN and not self.played.wins

    @property
    def is_sure(self) -> bool:
        """Whether the move changes the result, or is a blunder beyond doubt."""
        if self.best.wins:
            return self.misses_near_win or (self.played.proven and not self.played.wins)
        had_chances = self.best.worth > _HOPELESS or self.played.plies <= _NEAR_LOSS
        return self.played.loses and not self.best.loses and had_chances

    @property
    def is_plain(self) -> bool:
        """Whether a beginner can see what the move did."""
        return self.misses_near_win or (_loses_soon(self.played) and not _loses_soon(self.best))

    def words(self, rules: GridRules) -> str:
        """Return what the character says, in words for a child."""
        return tr(_TOLD[self.mistake.fault], **mistake_facts(rules, self.mistake))


def _loses_soon(value: Value) -> bool:
    return value.loses and value.plies <= _NEAR_LOSS


def _reply_to(rules: GridRules, node: Node, move: int, budget: Budget) -> Analysis | None:
    game = Game(rules, node.turn, [move])
    return None if game.outcome else coach_analysis(rules, game.turn, budget)


def correction_of(rules: GridRules, node: Node, budget: Budget) -> Correction | None:
    """Return what a search proves against the move that led to the node, or None."""
    before = node.parent
    assert before
    analysis = coach_analysis(rules, before.turn, budget)
    reply = _reply_to(rules, before, node.move, budget)
    played = played_value(analysis, node.move, reply)
    if not (played.loses or analysis.best.wins):
        return None
    # The better move is searched as far, or a loss that both moves share would be blamed on one.
    better = analysis.line[0]
    best = played_value(analysis, better, _reply_to(rules, before, better, budget))
    if best.rank <= played.rank:
        return None
    mistake = mistake_for(rules, before.turn, node.move, analysis, reply)
    return Correction(node, mistake, best, played) if mistake.fault in _TOLD else None


def last_chance(game: Game, side: int, budget: Budget) -> Correction | None:
    """Return the loser's last move that plainly threw the game away, or None."""
    for node in reversed(game.main_line[1:]):
        if node.position.side != side and not budget.cancelled:
            correction = correction_of(game.rules, node, budget)
            if correction and correction.is_plain:
                return correction
    return None


@dataclass
class Patience:
    """Keeps the stops in one teaching game few."""

    stopped_at: int | None = None  # the ply of the last stop
    declined: bool = False  # whether the player chose to play on from it

    def stops_for(self, correction: Correction) -> bool:
        """Return whether to stop for the move, and remember it if so.

        Soon after a stop, only a second try or a move that loses at once brings another.
        """
        if not correction.is_sure:
            return False
        if self.stopped_at is not None and 0 < correction.ply - self.stopped_at < _QUIET_PLIES:
            fatal = correction.played.loses and correction.played.plies <= _AT_ONCE
            if self.declined or not fatal:
                return False
        self.stopped_at = correction.ply
        self.declined = False
        return True


class Demonstration(Sandbox):
    """A copy of the board on which a correction is played out, as far as its picture."""

    def __init__(self, rules: GridRules, correction: Correction) -> None:
        node = correction.node
        mistake = correction.mistake
        assert node.parent
        super().__init__(Game(rules, node.parent.turn), CoachProblem.RETRY)
        self.correction = correction
        self.waiting: list[int] = []  # the moves still to be played
        self.arrows: list[int] = []  # the moves that would then end the game
        if mistake.fault is Fault.COMPLETES_LINE:
            self.arrows = [node.move]
        elif mistake.fault is not Fault.MISSES_WIN:
            self.game.play(node.move)
            self._plan(mistake)

    def _plan(self, mistake: Mistake) -> None:
        rules = self.game.rules
        sequel = mistake.sequel
        self.waiting = [sequel[0]]
        if mistake.fault is Fault.ALLOWS_TWO_THREATS:
            finishes = threats(rules, rules.next_position(self.game.position, sequel[0]))
            by_line = {line: move for move, line in finishes.items()}
            self.arrows = [by_line[line] for line in mistake.lines]
        elif len(sequel) <= SURE_PLIES and Game(rules, self.game.turn, sequel).outcome:
            self.waiting = list(sequel[:-1])
            self.arrows = [sequel[-1]]

    def step(self) -> None:
        self.game.play(self.waiting.pop(0))
