"""Reading games and positions as people really type and save them."""

import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from ..bridge import FileProblem, InputError, Message
from ..rules import DEFAULT_GAME, GridRules, NotationError
from ..rules.catalogue import ALL_GAMES
from ..text.numbers import file_size
from .header import described, end_game, named_rules, new_game
from .migrations.records import migrate_record
from .parser import WrittenGame, parse
from .problems import FormatProblem
from .record import Record
from .replay import replay
from .tokens import on_line

MOST_BYTES: Final = 2_000_000  # room for two thousand of the longest comments
_ENCODINGS: Final = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


class RecordError(NotationError):
    """The first fault in the text, with what can be read in spite of it."""

    def __init__(self, fault: Message, certain: list[Record]) -> None:
        super().__init__(fault.reason, **fault.facts)
        self.certain = certain


def certain_part(error: object) -> list[Record]:
    """Return the games, whole or in part, that are certain in spite of a reading error."""
    if isinstance(error, RecordError):
        return error.certain
    return certain_part(error.facts.get("cause")) if isinstance(error, Message) else []


def encoding_of(raw: bytes) -> str:
    import chardet  # here, because most starts open no file

    found = chardet.detect(raw, max_bytes=MOST_BYTES, include_encodings=_ENCODINGS)
    return found["encoding"] or "utf-8"


def decode(raw: bytes) -> str:
    """Return the text of a file."""
    _check_size(len(raw))
    try:
        text = raw.decode(encoding_of(raw)).rstrip("\x1a")  # some old editors end a file so
    except UnicodeDecodeError:
        raise NotationError(FormatProblem.NOT_TEXT) from None
    if re.search(r"[\0-\x08\x0e-\x1f]", text):
        raise NotationError(FormatProblem.NOT_TEXT)
    return text


def read_records(text: str, chosen: GridRules) -> list[Record]:
    """Return every game in the text.

    With no `Game:` line, the rules are those that the moves allow, and `chosen` where several do.
    """
    return _records(_games(text), chosen)


def read_record(text: str, chosen: GridRules) -> Record:
    """Return the game in a text that must hold just one."""
    games = _games(text)
    records = _records(games, chosen)
    if len(games) > 1:
        raise NotationError(FormatProblem.SEVERAL_GAMES, count=len(games), line=games[1].line)
    return records[0]


def read_file(path: Path, chosen: GridRules) -> Record:
    """Return the game in a file that must hold just one."""
    with _text_of(path) as text:
        return read_record(text, chosen)


def read_all(path: Path, chosen: GridRules) -> list[Record]:
    """Return every game in a file."""
    with _text_of(path) as text:
        return read_records(text, chosen)


@contextmanager
def _text_of(path: Path) -> Iterator[str]:
    """Yield the file's text. Any fault in the file or its text is reported with its name."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise NotationError(FormatProblem.FOLDER if path.is_dir() else FormatProblem.NOT_A_FILE)
        _check_size(status.st_size)
        yield decode(path.read_bytes())
    except (OSError, ValueError) as error:
        raise NotationError(FileProblem.UNREADABLE, path=path, cause=error) from None


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise NotationError(FormatProblem.TOO_LARGE, size=file_size(MOST_BYTES))


def _games(text: str) -> list[WrittenGame]:
    _check_size(len(text))
    if not text.strip():
        raise NotationError(FormatProblem.EMPTY)
    games = parse(text)
    for written in games:
        migrate_record(written)
    if len(games) == 1 and _is_empty(games[0]):
        raise NotationError(FormatProblem.NO_GAME, text=text.strip())
    return games


def _is_empty(written: WrittenGame) -> bool:
    return not (written.moves or written.value("start") or named_rules(written))


def _records(games: list[WrittenGame], chosen: GridRules) -> list[Record]:
    records: list[Record] = []
    faults: list[InputError] = []
    for written in games:
        try:
            records.append(_record(written, chosen))
        except InputError as error:
            faults.append(error)
            records += certain_part(error)
    if faults:
        raise RecordError(faults[0], records)
    return records


def _record(written: WrittenGame, chosen: GridRules) -> Record:
    if _is_empty(written):
        raise on_line(written.line, FormatProblem.NO_MOVES)
    game = new_game(written, named_rules(written) or _likeliest_rules(written, chosen))
    record = Record(game)
    faults = []
    try:
        record = described(written, game)
    except InputError as error:
        faults.append(error)
    try:
        replay(written, game)
        end_game(written, game)
    except InputError as error:
        faults.append(error)
    if faults:
        worth_opening = game.ply or game.handicap or written.value("start")
        raise RecordError(faults[0], [record] if worth_opening else [])
    return record


def _likeliest_rules(written: WrittenGame, chosen: GridRules) -> GridRules:
    """Return the first rules that allow the main line, or else those that come nearest."""
    # Many a game on 3x3 is legal on 4x4 too, which is the rarer board.
    others = sorted(ALL_GAMES.values(), key=lambda rules: rules.size == 4)
    first = ALL_GAMES[chosen.name]
    # Most moves for two are moves for four as well, and only their numbers tell them apart.
    if first.has_partners and not _can_replay(written, first):
        first = ALL_GAMES[DEFAULT_GAME]
    return max([first, *others], key=lambda rules: _fit(written, rules))


def _can_replay(written: WrittenGame, rules: GridRules) -> bool:
    try:
        replay(written, new_game(written, rules))
    except InputError:
        return False
    return True


def _fit(written: WrittenGame, rules: GridRules) -> tuple[int, bool]:
    """Return how many moves the rules allow, and whether the next is at least well formed."""
    played = -1  # until the start is known to be a position of this game
    try:
        game = new_game(written, rules)
        played = 0
        for move in written.moves:
            game.play_text(move.text)
            played += 1
    except InputError as error:
        return played, not isinstance(error, NotationError)
    return played, True
