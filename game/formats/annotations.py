"""Side lines in parentheses and comments in braces, as in PGN."""

import re
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from ..bridge import Message, Reason
from ..rules.errors import NotationError
from ..rules.game import Node
from ..rules.grid import GridRules
from ..rules.notation import move_name
from .problems import FormatProblem

MOST_COMMENT: Final = 1000  # letters
_DEEPEST: Final = 100
_PIECE: Final = re.compile(r"\\[\\}]|[(){}#]|[^(){}#\\]+|\\")


class Token(NamedTuple):
    """A piece of text, and the number of its line."""

    line: int
    text: str


@dataclass
class Comment:
    """On the move before it."""

    line: int
    text: str = ""


@dataclass
class SideLine:
    """Moves in place of the one before it."""

    line: int
    parts: "list[Token | Comment | SideLine]" = field(default_factory=list)


def on_line(line: int, problem: Reason, **facts: object) -> NotationError:
    return NotationError(FormatProblem.ON_LINE, line=line, cause=Message(problem, **facts))


class Annotations:
    """Takes them out of a record line by line, and leaves a word in the place of each."""

    def __init__(self) -> None:
        self.found: dict[str, Comment | SideLine] = {}
        self._open: list[Comment | SideLine] = []

    @property
    def unfinished(self) -> bool:
        return bool(self._open)

    def strip(self, number: int, line: str) -> str:
        rest = ""
        for piece in _PIECE.findall(line + " "):
            inner = self._open[-1] if self._open else None
            if isinstance(inner, Comment):
                if piece == "}":
                    self._open.pop()
                else:
                    inner.text += piece[1:] if piece in ("\\\\", "\\}") else piece
            elif piece == "#":
                break
            elif piece in ("(", "{"):
                rest += self._begin(SideLine(number) if piece == "(" else Comment(number))
            elif not inner:
                rest += piece
            elif piece == ")":
                self._open.pop()
            else:
                inner.parts.append(Token(number, piece))
        return rest

    def finish(self) -> None:
        if self._open:
            raise on_line(self._open[0].line, FormatProblem.NOT_CLOSED)

    def _begin(self, annotation: Comment | SideLine) -> str:
        outer = self._open[-1] if self._open else None
        self._open.append(annotation)
        if len(self._open) > _DEEPEST:
            raise on_line(annotation.line, FormatProblem.TOO_DEEP, most=_DEEPEST)
        if isinstance(outer, SideLine):
            outer.parts.append(annotation)
            return ""
        self.found[word := f"\ue000{len(self.found)}"] = annotation  # a letter that no text uses
        return f" {word} "


def written_comment(node: Node) -> list[str]:
    text = re.sub(r"([\\}])", r"\\\1", " ".join(node.comment.split()))
    return [f"{{{text}}}"] if text else []


def written_annotations(rules: GridRules, node: Node) -> list[str]:
    """What follows a move: its comment, and the side lines that stand in its place."""
    words = written_comment(node)
    if node.parent and node.parent.children[0] is node:
        words += [f"({_written_line(rules, other)})" for other in node.parent.children[1:]]
    return words


def _written_line(rules: GridRules, first: Node) -> str:
    words, nodes = list[str](), [first]
    for node in nodes:
        number, place = divmod(node.ply - 1, rules.seats)
        if not place or node is first:
            words.append(f"{number + 1}..." if place else f"{number + 1}.")
        words += [move_name(rules, node.move), *written_annotations(rules, node)]
        nodes += node.children[:1]
    return " ".join(words)
