"""Reading games and positions as people really type and save them."""

import difflib
import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

from ..bridge import FileProblem, InputError, Message, Reason
from ..rules import GAMES, Game, GridRules, NotationError, parse_position, rules_named
from ..text.numbers import file_size
from .problems import FormatProblem
from .record import RECORD_VERSION, Record

MOST_BYTES: Final = 200_000  # the longest possible game takes a tenth of this
_ENCODINGS: Final = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_HEADER: Final = re.compile(r"([^\W\d][^\W\d]*(?: [^\W\d]+){0,2}) ?: *(.*)")
_POSITION: Final = re.compile(r"([xo.]+(?:/[xo.]+)+(?: +[xo]\b)?)(.*)", re.IGNORECASE)
_DASH: Final = re.compile(r" ?(?:[-\u2010-\u2015\u2212]+>?|\u2192) ?")
_NUMBER: Final = re.compile(r"^\d{1,4}(?:[.):]+|$)|^\.+$")
_MOVE_LIKE: Final = re.compile(r"[a-z]\d(?:-?[a-z]\d)?", re.IGNORECASE)
_WORD: Final = re.compile(r"[^\W\d]{2}")
_MEANT_AS_MOVES: Final = re.compile(
    r"\b[a-e]\d\b|\b[a-z]\d\W?[a-z]\d|\b\w\w-\w\w\b(?<=[a-z])|^\d+[.)] |[xo.]{2}/", re.IGNORECASE
)
_RESULTS: Final = ("1-0", "0-1", "1/2-1/2", "1\u20442-1\u20442", "*")
_ALIASES: Final = {
    "version": "format",
    "position": "start",
    "start position": "start",
    "player x": "x",
    "player o": "o",
}
_KEYS: Final = (
    "format",
    "game",
    "variant",
    "date",
    "x",
    "o",
    "start",
    "result",
    "forfeit",
    "help",
    "practice",
)


@dataclass
class Parts:
    """Each with the number of its line."""

    header: dict[str, tuple[int, str]] = field(default_factory=dict)
    moves: list[tuple[int, str]] = field(default_factory=list)

    def value(self, key: str) -> str:
        return self.header.get(key, (0, ""))[1]


def decode(raw: bytes) -> str:
    import chardet  # here, because most starts open no file

    if len(raw) > MOST_BYTES:
        raise NotationError(FormatProblem.TOO_LARGE, size=file_size(MOST_BYTES))
    encoding = chardet.detect(raw, include_encodings=_ENCODINGS)["encoding"]
    text = raw.decode(encoding or "utf-8", "replace").rstrip("\x1a")  # some old editors end a file so
    if re.search(r"[\0-\x08\x0e-\x1f]", text):
        raise NotationError(FormatProblem.NOT_TEXT)
    return text


def _on_line(line: int, problem: Reason, **facts: object) -> NotationError:
    return NotationError(FormatProblem.ON_LINE, line=line, cause=Message(problem, **facts))


def _tokens(line: str) -> list[str]:
    words = (_NUMBER.sub("", word).rstrip(".!?") for word in re.split(r"[ ,;|\"']+", _DASH.sub("-", line)))
    return [word for word in words if word and word not in _RESULTS]


def _is_aside(line: str) -> bool:
    """Whether it is plainly words, such as a title, and not a slip in writing moves or a position."""
    return bool(_WORD.search(line)) and not _MEANT_AS_MOVES.search(line)


def _header(parts: Parts, number: int, label: str, value: str) -> bool:
    """Take in a `Key: value` line. False if its value is to be read as moves."""
    key = _ALIASES.get(label.lower(), label.lower())
    if key in parts.header:
        raise _on_line(number, FormatProblem.GIVEN_TWICE, key=label)
    if key in ("x", "o") and all(map(_MOVE_LIKE.fullmatch, _tokens(value) or [""])):
        raise _on_line(number, FormatProblem.MOVE_AS_PLAYER, key=label, text=value)
    if key in _KEYS:
        parts.header[key] = number, value
    elif meant := difflib.get_close_matches(key, ("game", "variant", "start", "position"), 1, 0.8):
        raise _on_line(number, FormatProblem.UNKNOWN_KEY, key=label, meant=meant[0].capitalize())
    return key in _KEYS or not (parts.moves or _MEANT_AS_MOVES.search(value))


def split(text: str) -> Parts:
    parts = Parts()
    for number, raw in enumerate(re.split(r"\r\n?|\n", text), 1):
        letters = unicodedata.normalize("NFKC", raw)
        line = " ".join("".join(letter for letter in letters if unicodedata.category(letter) != "Cf").split())
        if line.startswith("#") or not line.strip("-=_*~ "):
            continue
        if found := _HEADER.fullmatch(line):
            if _header(parts, number, found[1], found[2]):
                continue
            line = found[2]
        elif not parts.moves and _is_aside(line):
            continue
        if (found := _POSITION.fullmatch(line)) and not parts.moves and "start" not in parts.header:
            parts.header["start"], line = (number, found[1]), found[2]
        parts.moves += [(number, token) for token in _tokens(line)]
    return parts


def _named_game(parts: Parts) -> GridRules | None:
    if not parts.value("game") and parts.value("variant").lower() in ("", "standard"):
        return None
    titles = ((words, name) for name, rules in GAMES.items() for words in (name, rules.title))
    spellings = {re.sub(r"\W", "", words.lower()): name for words, name in titles}
    name = parts.value("game") or "quixo"
    key = "variant" if re.sub(r"\W", "", name.lower()) in spellings else "game"
    try:
        return rules_named(
            spellings.get(re.sub(r"\W", "", name.lower()), name), parts.value("variant").lower() or "standard"
        )
    except InputError as error:
        raise NotationError(FormatProblem.ON_LINE, line=parts.header[key][0], cause=error) from None


def _replay(parts: Parts, rules: GridRules) -> tuple[Game, int, NotationError | None]:
    """The game as far as it can be followed, how far that is, and what stopped it."""
    number, start = parts.header.get("start", (0, ""))
    game, reached = Game(rules), 0
    try:
        game = Game(rules, parse_position(rules, start) if start else None)
        for line, move in parts.moves:
            number, reached = line, reached + 1
            game.play_text(move)
    except InputError as error:
        # A move of the right shape for the game is a nearer miss than one that is not.
        fault = NotationError(FormatProblem.ON_LINE, line=number, cause=error)
        return game, 2 * reached + (not isinstance(error, NotationError)), fault
    return game, 0, None


def read_record(text: str, chosen: GridRules) -> Record:
    """With no `Game:` line the game is the one that the moves allow; of several, `chosen`."""
    if len(text) > MOST_BYTES:
        raise NotationError(FormatProblem.TOO_LARGE, size=file_size(MOST_BYTES))
    parts = split(text)
    number, version = parts.header.get("format", (0, "1"))
    if not re.fullmatch(r"[0-9]{1,6}", version):
        raise _on_line(number, FormatProblem.WRONG_VERSION, text=version)
    if int(version) > RECORD_VERSION:
        raise NotationError(FileProblem.LATER_VERSION, version=version)
    named = _named_game(parts)
    if not (named or parts.moves or parts.value("start")):
        raise NotationError(FormatProblem.NO_GAME if text.strip() else FormatProblem.EMPTY, text=text.strip())
    tries = [
        _replay(parts, rules)
        for rules in ([named] if named else dict.fromkeys([GAMES[chosen.name], *GAMES.values()]))
    ]
    game, _, fault = max(tries, key=lambda attempt: (not attempt[2], attempt[1]))
    if fault:
        raise fault
    if parts.value("forfeit") and not game.outcome:
        game.forfeit(parts.value("forfeit")[:200])
    players = parts.value("x")[:200], parts.value("o")[:200]
    return Record(
        game, players, parts.value("date")[:40], *(bool(parts.value(key)) for key in ("help", "practice"))
    )


def read_text(path: Path) -> str:
    if path.exists() and not path.is_file():
        raise NotationError(FormatProblem.FOLDER if path.is_dir() else FormatProblem.NOT_A_FILE)
    with path.open("rb") as stream:
        return decode(stream.read(MOST_BYTES + 1))


def read_file(path: Path, chosen: GridRules) -> Record:
    try:
        return read_record(read_text(path), chosen)
    except (OSError, ValueError) as error:
        raise NotationError(FileProblem.UNREADABLE, path=path, cause=error) from None
