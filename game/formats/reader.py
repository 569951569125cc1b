"""Reading games and positions as people really type and save them."""

import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from ..bridge import FileProblem, InputError, Message, printable
from ..rules import DEFAULT_GAME, MARKS, Game, GridRules, NotationError, parse_position, rules_named
from ..rules.catalogue import ALL_GAMES
from ..rules.clock import Clock
from ..rules.game import Node
from ..text.numbers import file_size
from .annotations import MOST_COMMENT, Comment, SideLine, Token, on_line
from .problems import FormatProblem, RecordWarning
from .record import RECORD_VERSION, Record, result_text
from .scanning import RESULTS, Parts, scan, side_line_moves

MOST_BYTES: Final = 200_000  # the longest possible game takes a tenth of this
_ENCODINGS: Final = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_LONGEST_VALUE: Final = 200
_SECONDS: Final = r"[0-9]{1,6}(?:\.[0-9]+)?"
_MOST_REMARKS: Final = 3  # that are named in warnings


def _plain(name: str) -> str:
    return re.sub(r"\W", "", name.lower())


_SPELLINGS: Final = {
    _plain(words): name for name, rules in ALL_GAMES.items() for words in (name, rules.title)
}


def decode(raw: bytes) -> str:
    import chardet  # here, because most starts open no file

    if len(raw) > MOST_BYTES:
        raise NotationError(FormatProblem.TOO_LARGE, size=file_size(MOST_BYTES))
    encoding = chardet.detect(raw, include_encodings=_ENCODINGS)["encoding"]
    text = raw.decode(encoding or "utf-8", "replace").rstrip("\x1a")  # some old editors end a file so
    if re.search(r"[\0-\x08\x0e-\x1f]", text):
        raise NotationError(FormatProblem.NOT_TEXT)
    return text


def read_records(text: str, chosen: GridRules) -> list[Record]:
    """With no `Game:` line a game is the one that its moves allow; of several, `chosen`."""
    return [_record(parts, chosen) for parts in _games(text)]


def read_record(text: str, chosen: GridRules) -> Record:
    """For text that must hold just one game."""
    first, *others = _games(text)
    if others:
        raise NotationError(FormatProblem.SEVERAL_GAMES, count=1 + len(others), line=others[0].first_line)
    return _record(first, chosen)


def read_file(path: Path, chosen: GridRules) -> Record:
    with _text_of(path) as text:
        return read_record(text, chosen)


def read_all(path: Path, chosen: GridRules) -> list[Record]:
    with _text_of(path) as text:
        return read_records(text, chosen)


@contextmanager
def _text_of(path: Path) -> Iterator[str]:
    """Any fault in the file or its text is reported with its name."""
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise NotationError(FormatProblem.FOLDER if path.is_dir() else FormatProblem.NOT_A_FILE)
        with path.open("rb") as stream:
            yield decode(stream.read(MOST_BYTES + 1))
    except (OSError, ValueError) as error:
        raise NotationError(FileProblem.UNREADABLE, path=path, cause=error) from None


def _games(text: str) -> list[Parts]:
    if len(text) > MOST_BYTES:
        raise NotationError(FormatProblem.TOO_LARGE, size=file_size(MOST_BYTES))
    games = scan(text)
    for parts in games:
        line, version = parts.header.get("format", (0, "1"))
        if not re.fullmatch(r"[0-9]{1,6}", version):
            raise on_line(line, FormatProblem.WRONG_VERSION, text=version)
        if int(version) > RECORD_VERSION:
            raise NotationError(FileProblem.LATER_VERSION, version=version)
    if not (_named_rules(games[0]) or games[0].moves or games[0].value("start")):
        raise NotationError(FormatProblem.NO_GAME if text.strip() else FormatProblem.EMPTY, text=text.strip())
    return games


def _named_rules(parts: Parts) -> GridRules | None:
    name, variant = parts.value("game"), parts.value("variant").lower() or "standard"
    if not name and variant == "standard":
        return None
    known = _SPELLINGS.get(_plain(name or DEFAULT_GAME))
    try:
        return rules_named(known or name, variant)
    except InputError as error:
        raise on_line(
            parts.header["variant" if known else "game"].line, error.reason, **error.facts
        ) from None


def _replay(parts: Parts, rules: GridRules) -> tuple[Game, int, NotationError | None]:
    """The game as far as it can be followed, how far that is, and what stopped it."""
    line, start = parts.header.get("start", (0, ""))
    game, reached = Game(rules), 0
    try:
        game = Game(rules, parse_position(rules, start)) if start else game
        for move in parts.moves:
            line, reached = move.line, reached + 1
            game.play_text(move.text)
    except InputError as error:
        # A move of the right shape for the game is a nearer miss than one that is not.
        nearness = 2 * reached + (not isinstance(error, NotationError))
        return game, nearness, on_line(line, error.reason, **error.facts)
    return game, 0, None


def _record(parts: Parts, chosen: GridRules) -> Record:
    named = _named_rules(parts)
    tries = [
        _replay(parts, rules)
        for rules in (
            [named]
            if named
            else dict.fromkeys(
                [ALL_GAMES[chosen.name], *sorted(ALL_GAMES.values(), key=lambda one: one.name == "quixo4")]
            )
        )
    ]
    game, _, fault = max(tries, key=lambda attempt: (not attempt[2], attempt[1]))
    if fault:
        raise fault

    last = game.node
    for ply, annotation in parts.annotations:
        _annotate(game, game.main_line[ply], annotation)
    # A side line that repeats the last move, and goes on, must not lengthen the game.
    for beyond in list(last.children):
        game.remove(beyond)
    game.visit(last)

    def text(key: str) -> str:
        return printable(parts.value(key), _LONGEST_VALUE)

    def profile(key: str) -> str | None:
        return text(key).strip('"') if key in parts.header else None

    if not game.outcome:
        _declare_ending(game, parts, text("forfeit"))
    return Record(
        game,
        (text("x"), text("o")),
        text("date")[:40],
        helped=bool(text("help")),
        practice=bool(text("practice")),
        names=(text("x name"), text("o name")),
        profile=text("profile"),
        side_profiles=(profile("x profile"), profile("o profile")),
        abandoned=text("abandoned") == "yes",
        clock=_clock(parts),
        warnings=tuple(_warnings(parts, game)),
    )


def _annotate(game: Game, node: Node, annotation: Comment | SideLine) -> None:
    if isinstance(annotation, Comment):
        node.comment = printable(" ".join(f"{node.comment} {annotation.text}".split()), MOST_COMMENT)
        return
    if not node.parent:
        raise on_line(annotation.line, FormatProblem.EARLY_SIDE_LINE)
    node = node.parent
    for part in annotation.parts:
        if not isinstance(part, Token):
            _annotate(game, node, part)
            continue
        for move in side_line_moves(part.text):
            game.visit(node)
            try:
                game.explore(game.parse(move))
            except InputError as error:
                raise on_line(part.line, error.reason, **error.facts) from None
            node = game.node


def _clock(parts: Parts) -> Clock | None:
    """A clock that is written in any other way is a remark, as it was before records had clocks."""
    if not (written := parts.header.get("clock")):
        return None
    if not (
        found := re.fullmatch(r"([1-9][0-9]{0,4})\+([0-9]{1,3})(?: +([1-9][0-9]{0,4})\+\2)?", written.text)
    ):
        parts.remarks.append(written)
        return None
    clock = Clock.fresh((int(found[1]), int(found[3] or found[1])), int(found[2]))
    if left := re.fullmatch(f"({_SECONDS}) +({_SECONDS})", parts.value("time left")):
        clock.left = float(left[1]), float(left[2])
    elif unread := parts.header.get("time left"):
        parts.remarks.append(unread)
    return clock


def _declare_ending(game: Game, parts: Parts, forfeit: str) -> None:
    if forfeit:
        game.forfeit(forfeit)
    elif resigned := parts.header.get("resigned"):
        if resigned.text.upper() not in tuple(MARKS):
            raise on_line(resigned.line, FormatProblem.WHO_RESIGNED, text=resigned.text)
        game.resign(MARKS.index(resigned.text.upper()))
    elif (late := parts.value("out of time").upper()) in tuple(MARKS):
        game.run_out(MARKS.index(late))
    elif parts.value("agreed").lower() == "draw":
        game.agree_draw()
    elif agreed := parts.header.get("agreed"):
        parts.remarks.append(agreed)


def _warnings(parts: Parts, game: Game) -> Iterator[Message]:
    if line := _miscounted_line(parts, game):
        yield Message(RecordWarning.MISCOUNTED, line=line)
    for stated in filter(None, (parts.header.get("result"), parts.result)):
        if RESULTS.get(stated.text, stated.text).lower() not in ("", result_text(game.outcome).lower()):
            yield Message(RecordWarning.OTHER_RESULT, line=stated.line, text=stated.text)
    for remark in parts.remarks[:_MOST_REMARKS]:
        yield Message(RecordWarning.SKIPPED, line=remark.line, text=remark.text)


def _miscounted_line(parts: Parts, game: Game) -> int | None:
    """People number each pair of moves or each move, and from a set-up position they may start anywhere."""
    numbers = parts.numbers
    if not numbers or game.rules.seats > 2:
        return None
    first = numbers[0].number if "start" in parts.header else 1
    if [(one.number, one.ply) for one in numbers] == list(enumerate(range(len(parts.moves)), first)):
        return None
    # If O moves first, its move may close a pair or open one.
    misfits = [
        [one.line for one in numbers if 2 * (one.number - first) + one.reply != one.ply + shift]
        for shift in {0, game.root.position.side}
    ]
    return max(lines[0] for lines in misfits) if all(misfits) else None
