"""The moves as flowing text: side lines are indented under the move that they replace."""

from collections.abc import Iterator
from functools import partial
from typing import Final, NamedTuple

from ....coach.reasons import Flaw
from ....coach.study import Study
from ....rules.game import Node
from ....rules.notation import move_name
from ...blocks import paragraph
from ...context import Ui
from ...controls import Control
from ...layout import Area
from ...metrics import Radius, Space
from ...theme import BODY, SMALL, STRONG
from ...widgets.scroll import scrolling
from .lead import BADGE, draw_sign

_DEEPEST_INDENT: Final = 8  # levels of side lines


def _paragraphs(root: Node) -> Iterator[tuple[int, list[Node]]]:
    """Yield runs of moves, each with its depth. A run ends where a comment or side line follows."""
    waiting = [(0, child) for child in root.children[:1]]
    while waiting:
        depth, node = waiting.pop()
        run = [node]
        while node.children and not (node.comment or _alternatives(node)):
            node = node.children[0]
            run.append(node)
        yield depth, run
        waiting += [(depth, child) for child in node.children[:1]]
        waiting += [(depth + 1, other) for other in reversed(_alternatives(node))]


def _alternatives(node: Node) -> list[Node]:
    """Return the side lines that are written after the move: none unless it is the first choice."""
    return node.parent.children[1:] if node.parent and node.parent.children[0] is node else []


class MoveTree:
    """Draws a study's moves, and scrolls to the present one."""

    def __init__(self) -> None:
        self._present = (0.0, 0.0)  # the top and the bottom of the present move, within the text

    def draw(self, ui: Ui, area: Area, study: Study) -> None:
        with scrolling(ui, "tree", area, self._present) as rows:
            top = rows.y
            _draw_comment(ui, rows, study.game.root.comment, 0)
            for depth, run in _paragraphs(study.game.root):
                indent = Space.MEDIUM * min(depth, _DEEPEST_INDENT)
                row = Area(0, 0, 0, 0)
                for node in run:
                    move = _Move.of(study, node, depth, opens_run=node is run[0])
                    width = move.width(ui)
                    if width > row.w:
                        row = rows.cut_top(ui.leading(STRONG) + Space.TIGHT)
                        row.cut_left(indent)
                    cell = row.cut_left(width)
                    span = (round(cell.top - top), round(cell.bottom - top))
                    if node is study.game.node and span != self._present:
                        self._present = span
                        ui.moving = True
                    if cell.colliderect(area):
                        move.draw(ui, cell, study)
                _draw_comment(ui, rows, run[-1].comment, indent)
        # The wheel steps through the moves, and the tree follows.
        ui.controls.all["tree"].wheel = None


class _Move(NamedTuple):
    """One move as the tree shows it."""

    node: Node
    words: str
    main: bool  # whether it is on the main line
    flaw: Flaw | None

    @classmethod
    def of(cls, study: Study, node: Node, depth: int, opens_run: bool) -> "_Move":
        rules = study.game.rules
        words = move_name(rules, node.move) + node.mark
        number, place = rules.round_of(node.ply)
        if not place or opens_run:
            words = f"{number}{'…' if place else '.'} {words}"
        judgement = None if depth else study.review.judgements.get(node.ply - 1)
        return cls(node, words, not depth, judgement.flaw if judgement else None)

    def width(self, ui: Ui) -> float:
        words = ui.width(self.words, STRONG if self.main else BODY)
        return words + Space.MEDIUM + (BADGE if self.flaw else 0)

    def draw(self, ui: Ui, cell: Area, study: Study) -> None:
        theme = ui.theme
        node = self.node
        present = node is study.game.node
        name = f"move:{node.ply}" if self.main else f"move:{node.ply}:{id(node)}"
        hovered = ui.add(Control(name, cell, partial(study.visit, node), tabbed=False))
        if present or hovered:
            ui.box(cell, theme.chosen if present else theme.raised, Radius.INNER)
        label = cell.inset(Space.HAIR, 0)
        badge = label.cut_right(BADGE if self.flaw else 0)
        ink = theme.text if self.main or present else theme.muted
        ui.text(self.words, label, STRONG if self.main else BODY, ink, "centre")
        if self.flaw:
            draw_sign(ui, badge.center, self.flaw)


def _draw_comment(ui: Ui, rows: Area, comment: str, indent: float) -> None:
    if comment:
        words = paragraph(ui, comment, SMALL, ui.theme.good)
        left = indent + Space.TIGHT
        place = rows.cut_top(words.height(rows.w - left), Space.TIGHT)
        words.draw(place.cut_right(rows.w - left))
