"""Sorts a record's tokens into games, each with its header, its notes and its moves."""

import difflib
import re
from dataclasses import dataclass, field
from typing import Final

from ..bridge import FileProblem
from ..rules.errors import NotationError
from .escapes import value_text
from .problems import FormatProblem
from .record import RECORD_VERSION
from .tokens import Token, TokenKind, is_meant_as_moves, on_line, tidy, tokenise

# Their values are kept as typed, and a # in them begins no comment.
TEXT_KEYS: Final = (
    "x",
    "o",
    "x name",
    "o name",
    "profile",
    "x profile",
    "o profile",
    "date",
    "forfeit",
)
# These may follow their game's moves.
_CLOSING_KEYS: Final = (
    "result",
    "forfeit",
    "forfeited",
    "resigned",
    "agreed",
    "out of time",
    "time left",
    "abandoned",
)
_SETTING_KEYS: Final = (
    "format",
    "game",
    "variant",
    "start",
    "handicap",
    "help",
    "practice",
    "clock",
)
_KEYS: Final = frozenset((*TEXT_KEYS, *_CLOSING_KEYS, *_SETTING_KEYS))
# If one of these is mistyped and taken for a note, the game is misread.
_DECISIVE_KEYS: Final = (*_CLOSING_KEYS, *_SETTING_KEYS, "position")
_ALIASES: Final = {
    "version": "format",
    "position": "start",
    "start position": "start",
    "player x": "x",
    "player o": "o",
    "winner": "result",
}
_ONLY_MOVES: Final = re.compile(r"(?:(?:[a-e][1-5](?:\W*[a-e][1-5]p?)?|pass)\W*+)++", re.IGNORECASE)


@dataclass
class WrittenGame:
    """What was written for one game."""

    line: int  # where it begins
    header: dict[str, Token] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # titles, and keys that are not ours
    body: list[Token] = field(default_factory=list)  # the moves, and all that stands among them
    moves: list[Token] = field(default_factory=list)  # those of the main line
    numbers: list[Token] = field(default_factory=list)  # those of the main line
    result: Token | None = None  # such as 1-0, after the moves

    def value(self, key: str) -> str:
        """Return the key's value, or "" if it is not given."""
        if key not in self.header:
            return ""
        written = self.header[key].text
        return value_text(written) if key in TEXT_KEYS else tidy(written.partition("#")[0])


def parse(text: str) -> list[WrittenGame]:
    """Return the games in the text: at least one, which may be empty."""
    parser = _Parser()
    for token in tokenise(text):
        parser.take(token)
    parser.settle(new_game=False)
    return parser.games


def _key(token: Token) -> str:
    """Return the key that the token gives, or "" if it gives none of ours."""
    label = token.label.lower()
    key = _ALIASES.get(label, label)
    return key if key in _KEYS else ""


def _note(token: Token) -> str:
    """Return a title, or a line with an unknown key, as a note. A mistyped key is an error."""
    if token.kind is TokenKind.TITLE:
        return token.text
    label = token.label.lower()
    if label == "note":
        return value_text(token.text)
    if meant := difflib.get_close_matches(label, _DECISIVE_KEYS, 1, 0.8):
        raise on_line(
            token.line, FormatProblem.UNKNOWN_KEY, key=token.label, meant=meant[0].capitalize()
        )
    if is_meant_as_moves(token.text):
        raise on_line(token.line, FormatProblem.UNKNOWN_KEY, key=token.label, meant="Moves")
    return f"{token.label}: {token.text}".strip()


def _check_version(line: int, version: str) -> None:
    if not re.fullmatch(r"[0-9]{1,6}", version):
        raise on_line(line, FormatProblem.WRONG_VERSION, text=version)
    if int(version) > RECORD_VERSION:
        raise NotationError(FileProblem.LATER_VERSION, version=version)


class _Parser:
    """Keys and titles that follow moves wait until it is clear whether a new game has begun."""

    def __init__(self) -> None:
        self.games = [WrittenGame(1)]
        self._waiting: list[Token] = []
        self._waiting_keys: set[str] = set()
        self._depth = 0  # of side lines

    def take(self, token: Token) -> None:
        game = self.games[-1]
        if self._depth:
            self._add_to_body(token)
        elif token.kind in (TokenKind.KEY, TokenKind.TITLE):
            self._take_line(token)
        elif token.kind is TokenKind.COMMENT:
            below_result = game.result and token.line > game.result.line
            if self._waiting or below_result:
                self._waiting.append(token)
            else:
                game.body.append(token)
        else:
            self.settle(self._begins_game(token))
            self._add_to_body(token)

    def settle(self, new_game: bool) -> None:
        """Give the waiting tokens to the game that they belong to."""
        game = self.games[-1]
        waiting = self._waiting
        new_game |= bool(self._waiting_keys & {"format", "start", "handicap", *game.header})
        self._waiting = []
        self._waiting_keys = set()
        if new_game:
            self.games.append(WrittenGame(waiting[0].line if waiting else 0))
        for token in waiting:
            among_moves = not (new_game or game.result)
            if token.kind is TokenKind.COMMENT:
                self.games[-1].body.append(token)
            elif among_moves and not _key(token) and token.label.lower() != "note":
                # It may stand for a move, as in "Kim: centre", so it is refused as one.
                self._add_to_body(Token(TokenKind.MOVE, token.line, _note(token)))
            else:
                self._add_to_header(token)

    def _begins_game(self, token: Token) -> bool:
        game = self.games[-1]
        if token.kind not in (TokenKind.NUMBER, TokenKind.MOVE):
            return False
        if game.result:
            return True
        if (
            token.kind is TokenKind.MOVE
            or not game.moves
            or not re.fullmatch(r"1[.):]?", token.text)
        ):
            return False
        # A first line that is typed twice is a slip, and no new game.
        only_first_round = [number.text for number in game.numbers] == [token.text]
        return bool(self._waiting) or not (
            only_first_round and token.line <= game.moves[-1].line + 1
        )

    def _take_line(self, token: Token) -> None:
        game = self.games[-1]
        key = _key(token)
        closes_game = key in _CLOSING_KEYS and key not in game.header and not self._waiting_keys
        if closes_game or not (game.moves or game.result):
            self._add_to_header(token)
            return
        self._waiting.append(token)
        if key:
            self._waiting_keys.add(key)

    def _add_to_header(self, token: Token) -> None:
        key = _key(token)
        if key == "format" and key in self.games[-1].header:
            self.games.append(WrittenGame(token.line))
        game = self.games[-1]
        if not key:
            game.notes.append(_note(token))
            return
        # Under a Format line, which every record of ours has, a player may be called anything.
        if (
            key in ("x", "o")
            and "format" not in game.header
            and _ONLY_MOVES.fullmatch(tidy(token.text))
        ):
            raise on_line(
                token.line, FormatProblem.MOVE_AS_PLAYER, key=token.label, text=token.text
            )
        if key in game.header:
            raise on_line(token.line, FormatProblem.GIVEN_TWICE, key=token.label)
        game.header[key] = token
        if key == "format":
            _check_version(token.line, game.value(key))

    def _add_to_body(self, token: Token) -> None:
        game = self.games[-1]
        game.line = game.line or token.line
        game.body.append(token)
        if token.kind is TokenKind.OPEN:
            self._depth += 1
        elif token.kind is TokenKind.CLOSE:
            self._depth -= 1
        elif self._depth:
            return
        elif token.kind is TokenKind.MOVE:
            game.moves.append(token)
        elif token.kind is TokenKind.NUMBER:
            game.numbers.append(token)
        elif token.kind is TokenKind.RESULT:
            if game.result:
                raise on_line(token.line, FormatProblem.GIVEN_TWICE, key="Result")
            game.result = token
