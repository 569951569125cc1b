"""A copy of a game under analysis, with side lines, comments and a drill on its mistakes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Final, Literal

from ..bridge import Reason
from ..formats.record import Record
from ..players.spec import only_person, recognised
from ..rules import RulesProblem
from ..rules.game import Node
from .mistakes import Mistake
from .reasons import Fault
from .review import Review

_GOOD_ENOUGH: Final = 0.08  # short of the best move's worth


@dataclass
class Drill:
    """A game's mistakes, to be put right one at a time."""

    plies: list[int]
    number: int = 0
    state: Literal["asking", "wrong", "right", "shown"] = "asking"

    @property
    def ply(self) -> int:
        return self.plies[self.number]

    @property
    def hides_answer(self) -> bool:
        return self.state in ("asking", "wrong")


class Study:
    """A game in which either side may move anywhere. `changed` hears of each change to it."""

    def __init__(self, record: Record, changed: Callable[["Study"], object]) -> None:
        self.game = record.game.whole_copy()
        self.record = replace(record, game=self.game)
        self.you = only_person([recognised(name) for name in record.players])
        self.review = Review(self.game)
        self.drill: Drill | None = None
        self._changed = changed

    @property
    def on_main_line(self) -> bool:
        return self.game.branch_point(self.game.node) is self.game.node

    @property
    def shows_answer(self) -> bool:
        """Whether the board is at a mistake of the drill whose better move was asked for."""
        if not self.drill or self.drill.state != "shown":
            return False
        return self.game.node is self.game.main_line[self.drill.ply]

    @property
    def mistake(self) -> Mistake | None:
        """What is wrong with the game's move that has just been played on the board, or None."""
        if self.drill or not self.on_main_line:
            return None
        return self.review.mistake(self.game.ply - 1)

    def lay_out(self, mistake: Mistake) -> list[int]:
        """Go to where the line begins that punishes the present move, and return that line."""
        if mistake.fault is Fault.MISSES_WIN:
            self.step(-1)
        return list(mistake.sequel)

    def refusal(self) -> Reason | None:
        return RulesProblem.GAME_OVER if self.game.node.outcome else None

    def play(self, move: int) -> None:
        if self.drill and self.drill.hides_answer:
            self.drill.state = "right" if self._is_good(self.drill.ply, move) else "wrong"
            if self.drill.state == "wrong":
                return
        self.play_line([move])

    def play_line(self, moves: Sequence[int]) -> None:
        grown = False
        for move in moves:
            if not self.game.node.outcome:
                grown |= all(child.move != move for child in self.game.node.children)
                self.game.explore(move)
        if grown:
            self._edited()

    def visit(self, node: Node) -> None:
        self.game.visit(node)
        if self.drill and self.drill.hides_answer:
            self.drill = None

    def step(self, plies: int) -> None:
        """Go that many plies along the present line, backwards if the number is negative."""
        node = self.game.node
        for _ in range(abs(plies)):
            node = (node.parent or node) if plies < 0 else next(iter(node.children), node)
        self.visit(node)

    def step_sideways(self, step: int) -> None:
        """Go to another move that was tried in place of the last one."""
        node = self.game.node
        siblings = node.parent.children if node.parent else []
        if siblings:
            self.visit(siblings[(siblings.index(node) + step) % len(siblings)])

    def back_to_game(self) -> None:
        self.visit(self.game.branch_point(self.game.node))

    def promote(self) -> None:
        self.game.promote(self.game.node)
        self._edited()

    def delete(self) -> None:
        self.game.remove(self.game.node)
        self._edited()

    def comment(self, node: Node, text: str) -> None:
        if node.comment != text.strip():
            node.comment = text.strip()
            self._edited()

    def begin_drill(self) -> None:
        self.drill = Drill(self.review.mistakes(self.you))
        self.game.go_to(self.drill.ply)

    def next_mistake(self) -> None:
        if self.drill and self.drill.number + 1 < len(self.drill.plies):
            self.drill = Drill(self.drill.plies, self.drill.number + 1)
            self.game.go_to(self.drill.ply)
        else:
            self.drill = None

    def _is_good(self, ply: int, move: int) -> bool:
        analysis = self.review.analyses[ply]
        assert analysis
        best = analysis.best
        value = analysis.values[move]
        if move == self.review.moves[ply] or (best.wins and not value.wins):
            return False
        return value.worth >= best.worth - _GOOD_ENOUGH

    def _edited(self) -> None:
        if self.game.moves != self.review.moves:
            self.review = Review(self.game)
            self.drill = None
        self._changed(self)
