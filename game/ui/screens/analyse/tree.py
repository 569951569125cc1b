"""The moves as flowing text: side lines are indented under the move that they replace."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from ....coach.review import Judgement
from ....coach.study import Study
from ....rules.game import Node
from ....rules.notation import move_name
from ...context import Ui
from ...controls import Control
from ...layout import Area, Spot, around
from ...theme import BODY, GOLD, HEADING, INK, SMALL, STRONG
from ...widgets.scroll import scrolling
from .lead import FLAW_SIGNS

_ROW: Final = 26
_INDENT: Final = 14
_BADGE: Final = 19


def _paragraphs(root: Node) -> Iterator[tuple[int, list[Node]]]:
    """Runs of moves, each with its depth. A run ends where a comment or a side line follows."""
    waiting = [(0, child) for child in root.children[:1]]
    while waiting:
        depth, node = waiting.pop()
        run = [node]
        while node.children and not (node.comment or _rivals(node)):
            run.append(node := node.children[0])
        yield depth, run
        waiting += [(depth, child) for child in node.children[:1]]
        waiting += [(depth + 1, rival) for rival in reversed(_rivals(node))]


def _rivals(node: Node) -> list[Node]:
    return node.parent.children[1:] if node.parent and node.parent.children[0] is node else []


def _draw_verdict(ui: Ui, centre: Spot, judgement: Judgement) -> None:
    """Draw the review's sign on a disc, as in the graph, to set it apart from the record's own mark."""
    if judgement.flaw:
        ui.disc(centre, _BADGE, GOLD if judgement.serious else ui.theme.hovered)
        ink = INK if judgement.serious else ui.theme.text
        ui.text(FLAW_SIGNS[judgement.flaw], around(centre, 24), HEADING, ink, "centre")


def _draw_comment(ui: Ui, rows: Area, comment: str, indent: float) -> None:
    if comment:
        place = rows.cut_top(ui.paragraph_height(comment, rows.w - indent - 10, SMALL) + 4)
        place.cut_left(indent + 5, 0)
        ui.paragraph(comment, place, SMALL, ui.theme.good)


def move_tree(ui: Ui, area: Area, study: Study) -> None:
    game = study.game
    theme = ui.theme
    shown = ui.keep("tree:shown", lambda: [0.0])
    with scrolling(ui, "tree", area, (shown[0], shown[0] + _ROW)) as rows:
        top = rows.y
        _draw_comment(ui, rows, game.root.comment, 0)
        for depth, run in _paragraphs(game.root):
            indent = _INDENT * min(depth, 8)
            line = Area(0, 0, 0, 0)
            for node in run:
                judgement = None if depth else study.review.judgements.get(node.ply - 1)
                words = move_name(game.rules, node.move) + node.mark
                flaw = judgement.flaw if judgement else None
                number, place = divmod(node.ply - 1, game.rules.seats)
                if not place or node is run[0]:
                    words = f"{number + 1}{'…' if place else '.'} {words}"
                style = BODY if depth else STRONG
                if (width := ui.width(words, style) + 10 + (_BADGE + 2 if flaw else 0)) > line.w:
                    line = rows.cut_top(_ROW)
                    line.cut_left(indent)
                cell = line.cut_left(width)
                if node is game.node and shown[0] != round(cell.y - top):
                    shown[0] = round(cell.y - top)
                    ui.moving = True
                if cell.colliderect(area):
                    name = f"move:{node.ply}" + (f":{id(node)}" if depth else "")
                    if (
                        ui.add(Control(name, cell, partial(study.visit, node), tabbed=False))
                        or node is game.node
                    ):
                        ui.box(
                            cell.inset(0, 1), theme.chosen if node is game.node else theme.raised, 6
                        )
                    label = Area(cell)
                    badge = label.cut_right(_BADGE + 2 if flaw else 0)
                    ink = theme.muted if depth and node is not game.node else theme.text
                    ui.text(words, label, style, ink, "centre")
                    if judgement:
                        _draw_verdict(ui, (badge.centerx - 2, badge.centery), judgement)
            _draw_comment(ui, rows, run[-1].comment, indent)
    ui.controls.all["tree"].wheel = None  # the wheel steps through the moves, and the tree follows
