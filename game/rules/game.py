"""One game, as a tree of moves with a main line, and how it ends."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from operator import is_not
from typing import Final

from ..bridge import DRAWN, GOING, WON, Position, Turn
from .errors import RulesProblem
from .grid import GridRules
from .notation import illegal, move_name, not_a_move, parse_move

MOVE_MARKS: Final = ("!", "?", "!!", "??", "!?", "?!")  # in the order of PGN's $1 to $6


class Ending(StrEnum):
    """How a game ended. The values are those of `show --json`."""

    LINE = "line"
    OPPONENTS_LINE = "opponent's line"  # the loser's own move completed it
    FULL_BOARD = "full board"
    REPETITION = "repetition"
    QUIET = "no blank turned"
    LAST_BLANK = "last blank"  # in the variant where that wins
    FORFEIT = "forfeit"
    RESIGNATION = "resignation"
    AGREEMENT = "agreement"
    TIME = "time"


@dataclass(frozen=True)
class Outcome:
    """Who won, if anyone, and why."""

    winner: int | None
    reason: Ending
    lines: tuple[int, ...] = ()  # the winner's, as bitboards
    detail: str = ""  # of a forfeit


def _outcome(rules: GridRules, turn: Turn) -> Outcome | None:
    now = turn.position
    verdict = rules.verdict(now.mine, now.theirs)
    if verdict == GOING and not turn.earlier:  # a blank was just turned, as in most positions
        return None
    if verdict == GOING:
        draws = turn.draw_test(rules)
        if draws.by_repetition:
            return Outcome(None, Ending.REPETITION)
        return Outcome(None, Ending.QUIET) if draws.by_quiet else None
    if verdict == DRAWN:
        return Outcome(None, Ending.FULL_BOARD)
    if verdict == WON:
        # A mark cannot make the opponent's line: that position was typed in as it stands.
        ending = Ending.OPPONENTS_LINE if rules.slides else Ending.LINE
        return Outcome(now.side, ending, rules.lines_in(now.mine))
    lines = rules.lines_in(now.theirs)
    return Outcome(1 - now.side, Ending.LINE if lines else Ending.LAST_BLANK, lines)


class Node:
    """A position, and the move that led to it. The first child carries on the main line."""

    def __init__(
        self, rules: GridRules, turn: Turn, parent: "Node | None" = None, move: int = -1
    ) -> None:
        self.turn = turn
        self.position = turn.position
        self.parent = parent
        self.move = move
        self.ply: int = parent.ply + 1 if parent else 0
        self.outcome = _outcome(rules, turn)
        self.declared: Outcome | None = None  # an ending that is not on the board
        self.children: list[Node] = []
        self.comment = ""
        self.mark = ""  # the user's verdict on the move: one of MOVE_MARKS, or none

    def copy_under(self, parent: "Node") -> "Node":
        """Return a copy without children, as the last child of `parent`.

        Nothing is worked out again, because searches copy games often.
        """
        twin = Node.__new__(Node)
        twin.__dict__ = self.__dict__ | {"parent": parent, "children": [], "declared": None}
        parent.children.append(twin)
        return twin


class Game:
    """A tree of moves, and the present `node`.

    Only `explore` and `visit` take that node off the main line.
    """

    def __init__(
        self, rules: GridRules, start: Position | Turn | None = None, moves: Iterable[int] = ()
    ) -> None:
        self.rules = rules
        turn = start if isinstance(start, Turn) else Turn(start or rules.start)
        self.root = Node(rules, turn)
        self.node = self.root
        self.main_line = [self.root]
        for move in moves:
            self.play(move)

    @property
    def position(self) -> Position:
        return self.node.position

    @property
    def handicap(self) -> int:
        """Return how many cubes X was given, or 0 if the game began in any other way."""
        starts = self.rules.handicaps
        return starts.index(self.root.position) + 1 if self.root.position in starts else 0

    @property
    def turn(self) -> Turn:
        return self.node.turn

    @property
    def ply(self) -> int:
        return self.node.ply

    @property
    def moves(self) -> list[int]:
        """Return the moves of the whole main line."""
        return [node.move for node in self.main_line[1:]]

    @property
    def positions(self) -> list[Position]:
        return [node.position for node in self.main_line]

    @property
    def outcome(self) -> Outcome | None:
        """Return how the game has ended at the present node, or None."""
        return self.result if self.node is self.main_line[-1] else self.node.outcome

    @property
    def declared(self) -> Outcome | None:
        """Return an ending of the main line that is not on the board, such as a resignation."""
        return self.main_line[-1].declared

    @declared.setter
    def declared(self, outcome: Outcome | None) -> None:
        self.main_line[-1].declared = outcome

    @property
    def result(self) -> Outcome | None:
        """Return the outcome at the end of the main line, or None."""
        return self.main_line[-1].outcome or self.declared

    @property
    def legal_moves(self) -> list[int]:
        return [] if self.outcome else self.rules.legal(self.position)

    def play(self, move: int) -> None:
        """Play the move as the main line. What was there before stays as a side line."""
        if self.node.declared and self.outcome:
            raise illegal(move_name(self.rules, move), RulesProblem.GAME_OVER)
        self.explore(move)
        self.promote(self.node)
        self.declared = None

    def explore(self, move: int) -> None:
        """Play the move as a side line, unless it is known or is the first to be played here.

        It may follow a resignation, which holds again once the move is removed.
        """
        rules = self.rules
        node = self.node
        if not 0 <= move < len(rules.paths):
            raise not_a_move(rules, move)
        if node.outcome or not rules.is_legal(node.position, move):
            self.parse(move_name(rules, move))  # raises, with the reason
        known = next((child for child in node.children if child.move == move), None)
        self.node = known or self.branch(node, move)

    def branch(self, node: Node, move: int) -> Node:
        """Return a new last child for a legal move, even if a sibling has the same move."""
        position = self.rules.next_position(node.position, move)
        child = Node(self.rules, node.turn.followed_by(position), node, move)
        node.children.append(child)
        if node is self.main_line[-1]:
            self.main_line.append(child)
        return child

    def visit(self, node: Node) -> None:
        self.node = node

    def branch_point(self, node: Node) -> Node:
        """Return the last node of the main line on the way to that node."""
        while node.parent and self.main_line[min(node.ply, len(self.main_line) - 1)] is not node:
            node = node.parent
        return node

    def promote(self, node: Node) -> None:
        """Make the way to the node part of the main line."""
        fork = self.branch_point(node)
        if node is not fork:
            while node is not fork and node.parent:
                # The sort is stable, so the node comes first and the others keep their order.
                node.parent.children.sort(key=partial(is_not, node))
                node = node.parent
            self._follow_main_line(fork)

    def remove(self, node: Node) -> None:
        """Delete the node's move, and all that follows."""
        if parent := node.parent:
            on_main_line = self.branch_point(node) is node
            parent.children.remove(node)
            self.node = parent
            if on_main_line:
                self._follow_main_line(parent)

    def _follow_main_line(self, fork: Node) -> None:
        del self.main_line[fork.ply + 1 :]
        while children := self.main_line[-1].children:
            self.main_line.append(children[0])

    def whole_copy(self) -> "Game":
        """Return a copy of the game with its side lines and comments."""
        twin = Game(self.rules, self.root.turn)
        twin.root.comment = self.root.comment
        waiting = [(self.root, twin.root)]
        for node, copy in waiting:
            waiting += [(child, child.copy_under(copy)) for child in node.children]
            copy.declared = node.declared
            if node is self.node:
                twin.node = copy
        twin._follow_main_line(twin.root)
        return twin

    def line_to(self, node: Node) -> list[int]:
        moves = []
        while node.parent:
            moves.append(node.move)
            node = node.parent
        return moves[::-1]

    def parse(self, text: str) -> int:
        """Return the legal move that the text names."""
        if self.outcome:
            raise illegal(text, RulesProblem.GAME_OVER)
        return parse_move(self.rules, self.position, text)

    def play_text(self, text: str) -> None:
        self.play(self.parse(text))

    def declare(self, outcome: Outcome) -> None:
        """End the game here, whatever the board says. Moves that could be redone are dropped."""
        self.node.children = []
        self.node.declared = outcome
        del self.main_line[self.ply + 1 :]

    def forfeit(self, why: str) -> None:
        self.declare(Outcome(1 - self.position.side, Ending.FORFEIT, detail=why))

    def resign(self, side: int) -> None:
        self.declare(Outcome(1 - side, Ending.RESIGNATION))

    def run_out(self, side: int) -> None:
        self.declare(Outcome(1 - side, Ending.TIME))

    def agree_draw(self) -> None:
        self.declare(Outcome(None, Ending.AGREEMENT))

    def go_to(self, ply: int) -> None:
        """Undo or redo, as far as there are moves."""
        self.node = self.main_line[max(0, min(ply, len(self.main_line) - 1))]

    def up_to(self, ply: int) -> "Game":
        """Return a new game of the first moves, which can be played on."""
        game = Game(self.rules, self.root.turn)
        for node in self.main_line[1 : ply + 1]:
            game.node = node.copy_under(game.node)
            game.main_line.append(game.node)
        return game

    def copy(self, ply: int | None = None) -> "Game":
        """Return a copy of the main line, standing at that ply or else at its end."""
        twin = self.up_to(len(self.main_line))
        twin.declared = self.declared
        twin.go_to(twin.ply if ply is None else ply)
        return twin
