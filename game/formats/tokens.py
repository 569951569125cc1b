"""Cuts the text of a record into tokens. Only spacing, punctuation and `#` comments leave none."""

import re
import unicodedata
from collections.abc import Iterator
from enum import Enum, auto
from typing import Final, NamedTuple

from ..bridge import Message, Reason
from ..rules.catalogue import DEFAULT_GAME, game_called
from ..rules.errors import NotationError
from .escapes import comment_text
from .problems import FormatProblem


class TokenKind(Enum):
    """What a token is."""

    KEY = auto()  # a `Key: value` line
    TITLE = auto()  # a line of prose
    NUMBER = auto()  # `3.`, `3...` or `...`
    MOVE = auto()  # any word that stands where a move should
    MARK = auto()  # `!?` or `$5`
    RESULT = auto()  # such as `1-0`
    COMMENT = auto()
    OPEN = auto()  # the bracket before a side line
    CLOSE = auto()


class Token(NamedTuple):
    """A piece of a record, and the number of the line where it begins."""

    kind: TokenKind
    line: int
    text: str  # for a key, its value as written
    label: str = ""  # the key as written


_LINE: Final = re.compile(r"[^\n]*")
_LABEL: Final = re.compile(r"[^\W\d]+(?: [^\W\d]+){0,2}")
_KEY_LINE: Final = re.compile(r"([^:=\uff1a]+)[:=\uff1a](.*)")
_PGN_TAG: Final = re.compile(r'\s*\[([^"]+)"(.*)"\s*\]\s*')
_RULED_LINE: Final = re.compile(r"(?!\*$)[-=_*~`,; ]*")  # a star alone is a result
_COMMENT: Final = re.compile(r"\{((?:\\.|[^\\}])*+)\}", re.DOTALL)
_PLAIN: Final = re.compile(r"[^({#\n]+")  # outside side lines, `)` may follow a move number
_PLAIN_IN_SIDE_LINE: Final = re.compile(r"[^(){#\n]+")

# Lines that say what a key would. As titles they would leave the game misread.
_KEYS_IN_WORDS: Final = {
    "Variant": r"variant\W+(\S+)",
    "Result": r"(?:result\W+)?([xo] (?:wins|won)|draw)",
    "Resigned": r"resigned\W+([xo])|([xo]) resign(?:s|ed)",
    "Forfeited": r"forfeit\W+([xo])|([xo]) forfeit(?:s|ed)",
    "Out of time": r"out of time\W+([xo])",
}
_PROSE: Final = re.compile(r"[^\W\d]{2}|^\d{1,4}[-./]\d\d?[-./]\d{2,4}\b")  # a word, or a date
_MEANT_AS_MOVES: Final = re.compile(
    r"\b[a-e]\d\b|\b[a-z]\d\W?[a-z]\d|\b\w\w-\w\w\b(?<=[a-z])|^(?:pass[ !?]*)+(?:$|[({$])"
    r"|^\d+[.)] |[xo.]{2}/|\.{2}\S{0,9}/",
    re.IGNORECASE,
)
# Loose enough that a position with a wrong character is still seen to be one.
_POSITION: Final = re.compile(
    r"(?=\S*[xo.]{2}|\S*[xo.]/)[^\s/]+(?:/[^\s/]+)+(?: +(?:[xo0]\b|[1-4](?![\d.)])))?",
    re.IGNORECASE,
)
_DASH: Final = re.compile(r" ?(?:[-\u2010-\u2015\u2212]+>?|\u2192) ?")
_SEPARATORS: Final = re.compile(r"[ ,;|\"'\u2018\u2019\u201c\u201d]+")
_WORDS: Final = re.compile(
    r"""
      (?P<RESULT> (?:1-0 | 0-1 | 1[/\u2044]2-1[/\u2044]2 | \*) (?=\.?(?:[ ]|$)) )
    | (?P<NUMBER> [0-9]{1,4} (?: [.):]* [ ]? \.{2,} | [.):]+ | (?=[ ](?:[a-z][0-9]|pass)) )
                | \.{2,} (?=[ ]?[a-z]) )
    | (?P<MARK> [!?]+ | \$[0-9]* )
    | (?P<MOVE> [^ !?$.] [^ !?$]* )
    """,
    re.VERBOSE | re.IGNORECASE,
)


def on_line(line: int, problem: Reason, **facts: object) -> NotationError:
    """Return the error for a problem on that line."""
    return NotationError(FormatProblem.ON_LINE, line=line, cause=Message(problem, **facts))


def tidy(text: str) -> str:
    """Return notation in its plainest characters. This is never for a name or a comment."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKC", text)
        text = "".join(letter for letter in letters if unicodedata.category(letter) != "Cf")
    return " ".join(text.split())


def is_meant_as_moves(text: str) -> bool:
    """Return whether the text holds a move or a position, even a mistyped one."""
    return bool(_MEANT_AS_MOVES.search(tidy(text.partition("#")[0])))


def tokenise(text: str) -> Iterator[Token]:
    """Yield the tokens in order. A bracket that is never closed is an error."""
    return _Tokeniser(re.sub(r"\r\n?", "\n", text)).tokens()


def _prose(line: int, text: str) -> Token:
    words = tidy(text).rstrip(".!")
    game = re.fullmatch(r"game\W+(.+)", words, re.IGNORECASE)
    # "Game: Quixo" is a key, but "Game - Quixo" may be a title for any of the games.
    if game and game_called(game[1]) not in (None, DEFAULT_GAME):
        return Token(TokenKind.KEY, line, game[1], "Game")
    for label, pattern in _KEYS_IN_WORDS.items():
        if found := re.fullmatch(pattern, words, re.IGNORECASE):
            return Token(TokenKind.KEY, line, "".join(found.groups("")), label)
    return Token(TokenKind.TITLE, line, text)


class _Tokeniser:
    """Reads a line at a time, but for comments and side lines, which may run over several."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0
        self._line = 1
        self._open_lines: list[int] = []  # where each side line that is still open began

    def tokens(self) -> Iterator[Token]:
        while self._at < len(self._text):
            if not self._open_lines:
                yield from self._key_or_title()
            yield from self._moves()
            self._at += 1
            self._line += 1
        if self._open_lines:
            raise on_line(self._open_lines[0], FormatProblem.NOT_CLOSED)

    def _peek(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self._text, self._at)
        return found[0] if found else ""

    def _take(self, text: str) -> None:
        self._at += len(text)
        self._line += text.count("\n")

    def _key_or_title(self) -> Iterator[Token]:
        """Take the line, unless it holds moves."""
        line = self._peek(_LINE)
        pair = _PGN_TAG.fullmatch(line) or _KEY_LINE.fullmatch(line)
        label = tidy(pair[1]) if pair else ""
        if pair and label.lower() == "moves":
            self._take(line[: pair.start(2)])
        elif pair and _LABEL.fullmatch(label):
            yield Token(TokenKind.KEY, self._line, pair[2].strip(), label)
            self._take(line)
        elif _RULED_LINE.fullmatch(tidy(line.partition("#")[0])):
            self._take(line)
        elif _PROSE.search(tidy(re.split("[{#]", line)[0])) and not is_meant_as_moves(line):
            yield _prose(self._line, line.strip())
            self._take(line)

    def _moves(self) -> Iterator[Token]:
        """Take everything up to the end of a line that is outside any comment."""
        while (letter := self._text[self._at : self._at + 1]) not in ("", "\n"):
            if letter == "#":
                piece = self._peek(_LINE)
            elif letter == "{":
                piece = self._peek(_COMMENT)
                if not piece:
                    raise on_line(self._line, FormatProblem.NOT_CLOSED)
                yield Token(TokenKind.COMMENT, self._line, comment_text(piece[1:-1]))
            elif letter == "(":
                piece = letter
                self._open_lines.append(self._line)
                yield Token(TokenKind.OPEN, self._line, piece)
            elif letter == ")" and self._open_lines:
                piece = letter
                self._open_lines.pop()
                yield Token(TokenKind.CLOSE, self._line, piece)
            else:
                piece = self._peek(_PLAIN_IN_SIDE_LINE if self._open_lines else _PLAIN)
                yield from self._words(tidy(piece))
            self._take(piece)

    def _words(self, text: str) -> Iterator[Token]:
        if not self._open_lines and (position := _POSITION.match(text)):
            yield Token(TokenKind.KEY, self._line, position[0], "Start")
            text = text[position.end() :]
        for word in _WORDS.finditer(_SEPARATORS.sub(" ", _DASH.sub("-", text))):
            kind = TokenKind[str(word.lastgroup)]
            yield Token(
                kind, self._line, word[0].rstrip(".") if kind is TokenKind.MOVE else word[0]
            )
