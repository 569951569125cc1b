"""Plays a record's moves into a tree, and checks each move number against its place."""

import re
from dataclasses import dataclass, field
from typing import Final

from ..bridge import InputError
from ..rules import Game, Node, RulesProblem, parse_move
from ..rules.game import MOVE_MARKS
from ..rules.notation import illegal
from .annotations import MOST_COMMENT
from .header import check_result
from .parser import WrittenGame
from .problems import FormatProblem
from .tokens import Token, TokenKind, on_line

_MARKS: Final = {
    spelling: mark for number, mark in enumerate(MOVE_MARKS, 1) for spelling in (mark, f"${number}")
}


def replay(written: WrittenGame, game: Game) -> None:
    """Play the moves into a new game. After an error, the game holds the part that is certain."""
    _Replay(written, game).run()


@dataclass
class _Line:
    """The main line or a side line, and how far it has been played."""

    node: Node
    tokens: list[Token] = field(default_factory=list)  # without those of its side lines
    side_lines: list[int] = field(default_factory=list)  # their places in the list of all lines
    opening: Token | None = None  # a side line's bracket


def _lines(body: list[Token], root: Node) -> list[_Line]:
    """Return the main line and then the side lines, each after the line that it leaves."""
    lines = [_Line(root)]
    open_lines = lines[:]
    for token in body:
        if token.kind is TokenKind.CLOSE:
            open_lines.pop()
            continue
        open_lines[-1].tokens.append(token)
        if token.kind is TokenKind.OPEN:
            open_lines[-1].side_lines.append(len(lines))
            lines.append(_Line(root, opening=token))
            open_lines.append(lines[-1])
    return lines


class _Numbering:
    """People number each round or each move, and from a set-up position they may start anywhere."""

    def __init__(self, written: WrittenGame, game: Game) -> None:
        each_move = len(written.numbers) >= len(written.moves) > 1 and not any(
            ".." in number.text for number in written.numbers
        )
        self.round = 1 if each_move else game.rules.seats  # moves to a number
        self._first = None if written.value("start") else 1
        # If O moves first, its move may open a round or close one.
        self._shifts = [0, game.rules.seat(game.root.position) % self.round]

    def fits(self, text: str, ply: int) -> bool:
        """Return whether the number can stand after so many moves. The first one sets the count."""
        within_round = ".." in text
        for shift in self._shifts:
            rounds, place = divmod(ply + shift, self.round)
            if bool(place) != within_round:
                continue
            self._shifts = [shift]
            if not (digits := re.sub(r"\D", "", text)):
                return True
            if self._first is None:
                self._first = int(digits) - rounds
            return int(digits) == self._first + rounds
        return False


class _Replay:
    """The main line is played first, so that it is whole even if a side line is wrong."""

    def __init__(self, written: WrittenGame, game: Game) -> None:
        self._written = written
        self._game = game
        self._numbering = _Numbering(written, game)
        self._lines = _lines(written.body, game.root)
        self._counted = 0  # moves of the main line before its last number that fitted

    def run(self) -> None:
        for line in self._lines:
            self._play(line)

    def _play(self, line: _Line) -> None:
        start = line.node
        side_lines = iter(line.side_lines)
        before_move = bool(line.opening)  # where a comment is about the move to come
        early_comments: list[Token] = []
        for token in line.tokens:
            if token.kind is TokenKind.NUMBER:
                self._check_number(line, token)
                before_move = True
            elif token.kind is TokenKind.MOVE:
                self._move(line, token)
                _add_comments(line.node, early_comments)
                early_comments = []
                before_move = False
            elif token.kind is TokenKind.COMMENT and before_move:
                early_comments.append(token)
            elif token.kind is TokenKind.COMMENT:
                _add_comments(line.node, [token])
            elif token.kind is TokenKind.RESULT:
                if line.opening:  # the main line's result may rest on the header
                    check_result(self._written, token.line, token.text, line.node.outcome)
            elif line.node is start or not line.node.parent:
                raise on_line(token.line, FormatProblem.BEFORE_ITS_MOVE)
            elif token.kind is TokenKind.MARK:
                _add_mark(line.node, token)
            else:
                self._lines[next(side_lines)].node = line.node.parent
        if line.opening and line.node is start:
            raise on_line(line.opening.line, FormatProblem.EMPTY_SIDE_LINE)
        _add_comments(line.node, early_comments)

    def _move(self, line: _Line, token: Token) -> None:
        game = self._game
        try:
            if line.node.outcome:
                raise illegal(token.text, RulesProblem.GAME_OVER)
            move = parse_move(game.rules, line.node.position, token.text)
        except InputError as error:
            raise on_line(token.line, error.reason, **error.facts) from None
        line.node = game.branch(line.node, move)
        if not line.opening:
            game.visit(line.node)

    def _check_number(self, line: _Line, token: Token) -> None:
        if self._numbering.fits(token.text, line.node.ply):
            if not line.opening:
                self._counted = line.node.ply
            return
        if line.opening:
            raise on_line(token.line, FormatProblem.SIDE_LINE_NUMBER, text=token.text)
        # Moves since the last good number may be the wrong side's, unless they fill a round.
        if line.node.ply - self._counted not in (0, self._numbering.round):
            self._game.remove(self._game.main_line[self._counted + 1])
        raise on_line(token.line, FormatProblem.WRONG_NUMBER, text=token.text)


def _add_comments(node: Node, comments: list[Token]) -> None:
    for token in comments:
        joined = " ".join(filter(None, (node.comment, token.text)))
        if len(joined) > MOST_COMMENT:
            raise on_line(token.line, FormatProblem.LONG_COMMENT, most=MOST_COMMENT)
        node.comment = joined


def _add_mark(node: Node, token: Token) -> None:
    if token.text not in _MARKS:
        raise on_line(token.line, FormatProblem.UNKNOWN_MARK, text=token.text)
    if node.mark not in ("", _MARKS[token.text]):
        raise on_line(token.line, FormatProblem.SECOND_MARK, text=token.text)
    node.mark = _MARKS[token.text]
