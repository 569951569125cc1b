"""Writes a game's moves with their marks, comments and side lines, as in PGN."""

from typing import Final

from ..rules import Game, GridRules, Node, move_name
from .escapes import escaped_comment

MOST_COMMENT: Final = 1000  # characters


def is_annotated(game: Game) -> bool:
    """Return whether the game has a mark, a comment or a side line."""
    return any(node.mark or node.comment or node.children[1:] for node in game.main_line)


def move_lines(game: Game, annotated: bool) -> list[str]:
    """Return a line for each round of moves, as far as the present move."""
    rules = game.rules
    lines = _comment(game.root) if annotated else []
    for node in game.main_line[1 : game.ply + 1]:
        words = [_marked_move(rules, node)]
        if annotated:
            words += _comment(node)
            words += [_side_line(rules, first) for first in _alternatives(node)]
        if _opens_round(rules, node):
            lines.append(_number(rules, node))
        lines[-1] = " ".join([lines[-1], *words])
    return lines


def _side_line(rules: GridRules, first: Node) -> str:
    """Return the line with all those inside it, which may lie deeper than Python can recurse."""
    pieces = ["("]
    waiting: list[Node | str] = [")", first]
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            pieces.append(node)
            continue
        numbered = pieces[-1].endswith("(") or _opens_round(rules, node)
        number = [_number(rules, node)] if numbered else []
        pieces.append(" ".join([*number, _marked_move(rules, node), *_comment(node)]))
        if node.children:
            waiting += [node.children[0], " "]
        for other in reversed(_alternatives(node)):
            waiting += [")", other, " ("]
    return "".join(pieces)


def _alternatives(node: Node) -> list[Node]:
    """Return the first moves of the side lines that are written after this move."""
    siblings = node.parent.children if node.parent else [node]
    return siblings[1:] if siblings[0] is node else []


def _opens_round(rules: GridRules, node: Node) -> bool:
    return rules.round_of(node.ply)[1] == 0


def _number(rules: GridRules, node: Node) -> str:
    number, place = rules.round_of(node.ply)
    return f"{number}..." if place else f"{number}."


def _marked_move(rules: GridRules, node: Node) -> str:
    return move_name(rules, node.move) + node.mark


def _comment(node: Node) -> list[str]:
    return ["{" + escaped_comment(node.comment) + "}"] if node.comment else []
