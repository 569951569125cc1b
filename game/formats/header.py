"""What the keys of a record say. A value that cannot be understood is an error."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from ..bridge import InputError, Reason
from ..rules import (
    DEFAULT_GAME,
    MARKS,
    Ending,
    Game,
    GridRules,
    NotationError,
    Outcome,
    RulesProblem,
    parse_position,
    rules_named,
)
from ..rules.catalogue import game_called
from ..rules.clock import Clock
from ..rules.grid import STANDARD
from ..rules.handicap import MOST_HANDICAP
from .parser import WrittenGame
from .problems import FormatProblem
from .record import FIRST_PROFILE, LOSER_KEYS, MOST_NAME, Record
from .tokens import on_line, tidy

_MOST_TEXT: Final = 10_000  # characters: a player or a forfeit may hold a whole command
_YES: Final = ("yes", "true", "1")
_NO: Final = ("", "no", "none", "false", "0", "-")
_KINDS_OF_HELP: Final = ("hints or undo", "hints", "hint", "undo")
_DRAWN: Final = ("1/2-1/2", "1\u20442-1\u20442", "draw", "drawn", "a draw", "tie")
_UNFINISHED: Final = ("*", "unfinished")
_SCORES: Final = ("1-0", "0-1")  # by winner
_CLOCK: Final = re.compile(r"([0-9]{1,6}) ?\+ ?([0-9]{1,4})(?:,? ([0-9]{1,6}) ?\+ ?\2)?")
_HANDICAP: Final = re.compile(r"([0-9]{1,6})(?: cubes?)?")
_TIME_LEFT: Final = re.compile(r"([0-9]{1,7}(?:[.,][0-9]+)?),? ([0-9]{1,7}(?:[.,][0-9]+)?)")


def named_rules(written: WrittenGame) -> GridRules | None:
    """Return the rules that the header names, or None if it names none."""
    name = written.value("game")
    variant = written.value("variant").lower() or STANDARD
    if not name and variant == STANDARD and not _handicap(written):
        return None
    known = game_called(name or DEFAULT_GAME)
    with _blaming(written, "variant" if known else "game"):
        return rules_named(known or name, variant)


def new_game(written: WrittenGame, rules: GridRules) -> Game:
    """Return a game that stands at the record's start."""
    handicap = _handicap(written)
    with _blaming(written, "handicap"):
        game = Game(rules, rules.start_with(handicap))
    if start := written.value("start"):
        with _blaming(written, "start"):
            game = Game(rules, parse_position(rules, start))
        if written.value("handicap") and game.handicap != handicap:
            other = written.header["start"].line
            raise _refusal(written, "handicap", FormatProblem.OTHER_START, other=other)
    return game


def described(written: WrittenGame, game: Game) -> Record:
    """Return the game with all that the header says of it, but for its ending."""
    return Record(
        game,
        players=(_text(written, "x", _MOST_TEXT), _text(written, "o", _MOST_TEXT)),
        date=_text(written, "date"),
        helped=_is_yes(written, "help", _KINDS_OF_HELP),
        practice=_is_yes(written, "practice"),
        names=(_text(written, "x name"), _text(written, "o name")),
        profile=_text(written, "profile"),
        side_profiles=(_profile(written, "x profile"), _profile(written, "o profile")),
        abandoned=_is_yes(written, "abandoned"),
        clock=_clock(written),
        notes=tuple(written.notes),
    )


def end_game(written: WrittenGame, game: Game) -> None:
    """Give the game the ending that the header declares, if every stated result agrees with it."""
    outcome = game.outcome
    for key, declared in _declared_endings(written, game).items():
        if outcome:
            token = written.header[key]
            raise on_line(token.line, FormatProblem.SECOND_ENDING, key=token.label)
        outcome = declared
    if stated := written.value("result"):
        check_result(written, written.header["result"].line, stated, outcome)
    if written.result:
        check_result(written, written.result.line, written.result.text, outcome)
    if outcome and not game.outcome:
        game.declare(outcome)


def check_result(written: WrittenGame, line: int, stated: str, outcome: Outcome | None) -> None:
    """Raise an error unless the stated result is that outcome."""
    words = re.sub(r" ?[-\u2010-\u2015\u2212] ?", "-", stated.lower()).rstrip(".!")
    if words in _UNFINISHED:
        agrees = outcome is None
    elif words in _DRAWN:
        agrees = outcome is not None and outcome.winner is None
    else:
        name = re.sub(r"(?i) (wins|won)[.!]?$", "", stated)
        winner = _SCORES.index(words) if words in _SCORES else _side_named(written, name)
        if winner is None:
            raise on_line(line, FormatProblem.UNKNOWN_RESULT, text=stated)
        agrees = outcome is not None and outcome.winner == winner
    if agrees:
        return
    if outcome is None:
        raise on_line(line, FormatProblem.RESULT_TOO_EARLY, text=stated)
    if outcome.winner is None:
        raise on_line(line, FormatProblem.RESULT_IS_DRAW, text=stated)
    raise on_line(line, FormatProblem.RESULT_IS_WIN, text=stated, winner=MARKS[outcome.winner])


def _declared_endings(written: WrittenGame, game: Game) -> dict[str, Outcome]:
    """Return each ending that is not on the board, by the key that declares it."""
    endings = {}
    for reason, label in LOSER_KEYS.items():
        key = label.lower()
        if (loser := _side(written, key)) is not None:
            detail = _text(written, "forfeit", _MOST_TEXT) if reason is Ending.FORFEIT else ""
            endings[key] = Outcome(1 - loser, reason, detail=detail)
    if "forfeited" not in endings and written.value("forfeit").lower() not in _NO:
        endings["forfeit"] = _forfeit(written, game)
    if _is_yes(written, "agreed", _DRAWN):
        endings["agreed"] = Outcome(None, Ending.AGREEMENT)
    return endings


def _forfeit(written: WrittenGame, game: Game) -> Outcome:
    """Return the forfeit of the side that the value begins with, or else of the side to move."""
    text = _text(written, "forfeit", _MOST_TEXT)
    if (loser := _side_named(written, text)) is not None:
        return Outcome(1 - loser, Ending.FORFEIT)
    words = re.split(r"[\s,.:;(]+", text, maxsplit=4)
    openings = (" ".join(words[:count]) for count in range(len(words), 0, -1))
    sides = (_side_named(written, opening) for opening in openings)
    loser = next((side for side in sides if side is not None), game.position.side)
    return Outcome(1 - loser, Ending.FORFEIT, detail=text)


def _side_named(written: WrittenGame, name: str) -> int | None:
    """Return the one side that has that mark or that name, or None."""
    wanted = tidy(name).casefold()
    marks = list(MARKS.lower())
    if wanted in marks:
        return marks.index(wanted)
    sides = {
        side
        for side, mark in enumerate(marks)
        for key in (mark, f"{mark} name")
        if wanted and tidy(written.value(key)).casefold() == wanted
    }
    return sides.pop() if len(sides) == 1 else None


def _refusal(written: WrittenGame, key: str, problem: Reason, **facts: object) -> NotationError:
    token = written.header[key]
    return on_line(token.line, problem, key=token.label, text=written.value(key), **facts)


@contextmanager
def _blaming(written: WrittenGame, key: str) -> Iterator[None]:
    """Report any error as one on that key's line."""
    try:
        yield
    except InputError as error:
        raise on_line(written.header[key].line, error.reason, **error.facts) from None


def _handicap(written: WrittenGame) -> int:
    value = written.value("handicap").lower()
    if value in _NO:
        return 0
    if not (cubes := _HANDICAP.fullmatch(value)):
        raise _refusal(written, "handicap", RulesProblem.WRONG_HANDICAP, most=MOST_HANDICAP)
    return int(cubes[1])


def _side(written: WrittenGame, key: str) -> int | None:
    value = written.value(key)
    side = _side_named(written, value)
    if side is None and (value == "0" or value.lower() not in _NO):  # a zero may be meant as an O
        raise _refusal(written, key, FormatProblem.NOT_A_SIDE)
    return side


def _is_yes(written: WrittenGame, key: str, other_words: tuple[str, ...] = ()) -> bool:
    value = written.value(key).lower()
    if value not in (*_YES, *_NO, *other_words):
        raise _refusal(written, key, FormatProblem.NOT_YES_OR_NO)
    return value not in _NO


def _text(written: WrittenGame, key: str, most: int = MOST_NAME) -> str:
    text = written.value(key)
    if len(text) > most:
        raise _refusal(written, key, FormatProblem.LONG_VALUE, most=most)
    return text


def _profile(written: WrittenGame, key: str) -> str | None:
    text = _text(written, key)
    return "" if text == FIRST_PROFILE else text or None


def _clock(written: WrittenGame) -> Clock | None:
    time_left = written.value("time left")
    if written.value("clock").lower() in _NO:
        if time_left:
            raise _refusal(written, "time left", FormatProblem.WRONG_TIME_LEFT)
        return None
    if not (times := _CLOCK.fullmatch(written.value("clock"))):
        raise _refusal(written, "clock", FormatProblem.WRONG_CLOCK)
    clock = Clock.fresh((int(times[1]), int(times[3] or times[1])), int(times[2]))
    if time_left:
        if not (left := _TIME_LEFT.fullmatch(time_left)):
            raise _refusal(written, "time left", FormatProblem.WRONG_TIME_LEFT)
        x_left, o_left = (float(seconds.replace(",", ".")) for seconds in left.groups())
        clock.left = x_left, o_left
    return clock
