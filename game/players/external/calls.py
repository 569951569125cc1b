"""The NAME(ARGUMENTS) of a `py:` player. Arguments are parsed as literals, and never evaluated."""

import ast
import re
from collections.abc import Iterable
from typing import Final, NamedTuple

from ...bridge import InputError
from ..problems import PlayerProblem

_CALL: Final = re.compile(r"\s*(\*|[^\W\d]\w*|)\s*(\(.*\))?\s*", re.DOTALL)
_UNPARSABLE: Final = (SyntaxError, ValueError, TypeError, MemoryError, RecursionError)


class Call(NamedTuple):
    """A player's name in its file, which may be empty, and its arguments."""

    name: str
    positional: list[object]
    keywords: dict[str, object]
    bracketed: bool


class _Seating(ast.NodeTransformer):
    def __init__(self, side: int) -> None:
        self._side = side

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Constant(self._side) if node.id == "SIDE" else node


def literal(text: str, side: int = 0) -> object:
    """Return the value of one argument, with `side` for SIDE, or raise InputError."""
    try:
        value = ast.literal_eval(_Seating(side).visit(ast.parse(text.strip(), mode="eval")))
    except _UNPARSABLE:
        value = ...
    if value is ...:  # it also marks the gaps in a spelling that a message shows
        raise InputError(PlayerProblem.NOT_LITERAL, value=text)
    return value


def parse_call(text: str, side: int = 0) -> Call:
    """Return the call that is made for that side, or raise InputError."""
    refusal = InputError(PlayerProblem.BAD_CALL, call=text)
    if not (parts := _CALL.fullmatch(text)):
        raise refusal
    source = f"player{parts[2] or '()'}"
    try:
        tree = ast.parse(source, mode="eval").body
    except _UNPARSABLE:
        raise refusal from None
    if not (isinstance(tree, ast.Call) and isinstance(tree.func, ast.Name)):
        raise refusal

    def value(node: ast.expr) -> object:
        return literal(ast.get_source_segment(source, node) or "", side)

    keywords = {keyword.arg: value(keyword.value) for keyword in tree.keywords if keyword.arg}
    if len(keywords) < len(tree.keywords):  # one is repeated, or is a `**`
        raise refusal
    return Call(parts[1], [value(node) for node in tree.args], keywords, bool(parts[2]))


def extended(call: str, name: str, more: Iterable[str]) -> str:
    """Return the text of a call to `name`, with the arguments of `call` and then `more`."""
    given = call.partition("(")[2].strip().removesuffix(")").strip(", ")
    arguments = ", ".join(filter(None, (given, *more)))
    return f"{name}({arguments})" if arguments else name
