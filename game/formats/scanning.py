"""Cuts typed text into games, each with its header, moves, move numbers and result."""

import difflib
import re
import unicodedata
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from .annotations import Annotations, Comment, SideLine, Token, on_line
from .problems import FormatProblem

_HEADER: Final = re.compile(r"([^\W\d]+(?: [^\W\d]+){0,2}) ?: *(.*)")
# Loose enough that a position with a wrong character is still seen to be one.
_POSITION: Final = re.compile(
    r"((?=\S*[xo.]{2}|\S*[xo.]/)[^\s/]+(?:/[^\s/]+)+(?: +(?:[xo0]\b|[1-4](?![\d.)])))?)(.*)", re.IGNORECASE
)
_DASH: Final = re.compile(r" ?(?:[-\u2010-\u2015\u2212]+>?|\u2192) ?")
_NUMBER: Final = re.compile(r"(\d{1,4})([.):]+)(.*)")
_MOVE_LIKE: Final = re.compile(r"[a-z]\d(?:-?[a-z]\dp?)?|pass", re.IGNORECASE)
_WORD: Final = re.compile(r"[^\W\d]{2}")
_MEANT_AS_MOVES: Final = re.compile(
    r"\b[a-e]\d\b|\b[a-z]\d\W?[a-z]\d|\b\w\w-\w\w\b(?<=[a-z])|^(?:pass ?)+$|^\d+[.)] |[xo.]{2}/|\.{2}\S*/",
    re.IGNORECASE,
)
RESULTS: Final = {
    "1-0": "X wins",
    "0-1": "O wins",
    "1/2-1/2": "draw",
    "1\u20442-1\u20442": "draw",
    "*": "unfinished",
}
_ALIASES: Final = {
    "version": "format",
    "position": "start",
    "start position": "start",
    "player x": "x",
    "player o": "o",
}
_FREE_TEXT: Final = ("x", "o", "x name", "o name", "forfeit", "date")  # in which a # begins no comment
_CLOSING_KEYS: Final = (
    "result",
    "forfeit",
    "resigned",
    "agreed",
    "out of time",
    "time left",
)  # these may follow their game's moves
_KEYS: Final = (
    "format",
    "game",
    "variant",
    "start",
    "help",
    "practice",
    "profile",
    "x profile",
    "o profile",
    "abandoned",
    "clock",
    *_FREE_TEXT,
    *_CLOSING_KEYS,
)


class MoveNumber(NamedTuple):
    """A number such as `3.`, and how many moves came before it."""

    line: int
    number: int
    ply: int
    reply: bool  # written `3...`, for the second move of a pair


@dataclass
class Parts:
    """What was written for one game."""

    header: dict[str, Token] = field(default_factory=dict)
    moves: list[Token] = field(default_factory=list)
    numbers: list[MoveNumber] = field(default_factory=list)
    result: Token | None = None  # such as 1-0, after the moves
    remarks: list[Token] = field(default_factory=list)  # titles, and keys that are not ours

    annotations: list[tuple[int, Comment | SideLine]] = field(default_factory=list)  # after so many moves

    def value(self, key: str) -> str:
        return self.header[key].text if key in self.header else ""

    @property
    def first_line(self) -> int:
        return min(
            (token.line for token in (*self.header.values(), *self.remarks, *self.moves[:1])), default=1
        )


def scan(text: str) -> list[Parts]:
    scanner = _Scanner()
    for number, raw in enumerate(re.split(r"\r\n?|\n", text), 1):
        if scanner.annotations.unfinished or _is_annotated(raw.strip()):
            raw = scanner.annotations.strip(number, raw)
        scanner.take_line(number, _tidy(raw))
    scanner.annotations.finish()
    scanner.go_on()
    return scanner.games


def _tidy(raw: str) -> str:
    if not raw.isascii():
        letters = unicodedata.normalize("NFKC", raw)
        raw = "".join(letter for letter in letters if unicodedata.category(letter) != "Cf")
    return " ".join(raw.split())


def _is_annotated(line: str) -> bool:
    """Brackets in a header or a title are part of its text."""
    before, *bracket = re.split(r"([({])", _without_comment(_tidy(line)), maxsplit=1)
    header = _HEADER.fullmatch(before.strip())
    if not bracket or (header and header[1].lower() != "moves"):
        return False
    if before.strip():
        return bool(_MEANT_AS_MOVES.search(before))
    return bracket[0] == "{" or bool(_MEANT_AS_MOVES.search(bracket[1]))


def side_line_moves(text: str) -> list[str]:
    """Without the move numbers, which a side line's place makes plain."""
    words = (found[3] if (found := _NUMBER.fullmatch(word)) else word for word in _words(_tidy(text)))
    return [move for word in words if word not in RESULTS and (move := word.strip(".!?"))]


def _words(line: str) -> list[str]:
    return [word for word in re.split(r"[ ,;|\"']+", _DASH.sub("-", line)) if word]


def _without_comment(line: str) -> str:
    return line.partition("#")[0].strip()


class _Scanner:
    """Keys and titles that follow moves wait in `_later`, until it is clear whether a new game has begun."""

    def __init__(self) -> None:
        self.games = [Parts()]
        self._later = Parts()
        self._last_moves = ""
        self.annotations = Annotations()

    def take_line(self, number: int, line: str) -> None:
        if found := _HEADER.fullmatch(line):
            if self._take_header(number, found[1], found[2]):
                return
            line = found[2]
        if not (line := _without_comment(line)).strip("-=_*~ "):
            return
        if not found and _WORD.search(line) and not _MEANT_AS_MOVES.search(line):
            self._open_part.remarks.append(Token(number, line))
            return
        if found := _POSITION.fullmatch(line):
            self._set("start", Token(number, found[1]), "Start")
            line = found[2]
        self._take_moves(number, line)

    def go_on(self) -> None:
        """The game goes on, so what was waiting belongs to it. Words among its moves are slips."""
        game, later, self._later = self.games[-1], self._later, Parts()
        if later.header.keys() & game.header.keys() or ("start" in later.header and game.result):
            self.games.append(later)
            return
        game.header |= later.header
        game.annotations += [(len(game.moves), annotation) for _, annotation in later.annotations]
        for remark in later.remarks:
            if game.result:
                game.remarks.append(remark)
            else:
                game.moves += [Token(remark.line, word) for word in _words(remark.text)]

    @property
    def _open_part(self) -> Parts:
        return self._later if self.games[-1].moves else self.games[-1]

    def _take_header(self, number: int, label: str, value: str) -> bool:
        """False if the value is to be read as moves."""
        key = _ALIASES.get(label.lower(), label.lower())
        if key in ("x", "o") and all(map(_MOVE_LIKE.fullmatch, _words(value) or [""])):
            raise on_line(number, FormatProblem.MOVE_AS_PLAYER, key=label, text=value)
        if key in _KEYS:
            self._set(key, Token(number, value if key in _FREE_TEXT else _without_comment(value)), label)
            return True
        if meant := difflib.get_close_matches(key, ("game", "variant", "start", "position"), 1, 0.8):
            raise on_line(number, FormatProblem.UNKNOWN_KEY, key=label, meant=meant[0].capitalize())
        if key == "moves" or _MEANT_AS_MOVES.search(value):
            return False
        self._open_part.remarks.append(Token(number, f"{label}: {value}"))
        return True

    def _set(self, key: str, value: Token, label: str) -> None:
        game = self.games[-1]
        part = (
            game
            if key in _CLOSING_KEYS and key not in game.header and not self._later.header
            else self._open_part
        )
        if key in part.header:
            raise on_line(value.line, FormatProblem.GIVEN_TWICE, key=label)
        part.header[key] = value

    def _take_moves(self, line: int, text: str) -> None:
        if not (words := _words(text)):
            return
        # A line that is typed twice is a slip, and no new game.
        doubled, self._last_moves = text == self._last_moves and not self._later.remarks, text
        for index, word in enumerate(words):
            game, found = self.games[-1], _NUMBER.fullmatch(word)
            if word in self.annotations.found:
                part = self._later if self._later.header else game
                part.annotations.append((len(part.moves), self.annotations.found[word]))
                continue
            if word in RESULTS:
                game.result = Token(line, word)
                continue
            # Bare digits number a move only if one follows. Otherwise they are a slip, such as 5 for b2.
            if not found and word.isdecimal() and _MOVE_LIKE.match("".join(words[index + 1 : index + 2])):
                found = _NUMBER.fullmatch(f"{word}.")
            number, reply, move = (
                (int(found[1]), found[2].count(".") > 1, found[3]) if found else (0, False, word)
            )
            if game.moves and (game.result or (number == 1 and not reply and not doubled)):
                self.games.append(self._later)
                self._later = Parts()
            self.go_on()
            game = self.games[-1]
            if found:
                game.numbers.append(MoveNumber(line, number, len(game.moves), reply))
            elif not move.strip(".") and game.numbers:  # as in "3. ... a1-e1"
                game.numbers[-1] = game.numbers[-1]._replace(reply=True)
            if move := move.strip(".!?"):
                game.moves.append(Token(line, move))
