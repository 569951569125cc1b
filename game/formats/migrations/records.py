"""Brings the games of formats 1 and 2 up to date."""

from collections.abc import Sequence
from typing import Final

from ...bridge import InputError, Message, current_player
from ...rules import TEAM_GAME, Game, RulesProblem, parse_position, rules_named
from ...rules.teams import FreeOpeningRules
from ..escapes import escaped_value
from ..header import new_game
from ..parser import TEXT_KEYS, WrittenGame
from ..replay import replay
from ..tokens import Token, TokenKind

_FOR_FOUR: Final = rules_named(TEAM_GAME)
_PARTNERS: Final = " & "
_LOSERS: Final = {"X wins": "O", "O wins": "X"}


def migrate_record(written: WrittenGame) -> None:
    """Rewrite the header of an earlier format. A record with no Format line may be of any age."""
    version = int(written.value("format") or 0)
    if version >= 3:
        return
    if version:
        _escape_text(written)
        _keep_handicap_as_note(written)
        _name_who_forfeited(written)
        _allow_any_first_round(written)
    for key in written.header.keys() & {"x", "o"}:
        token = written.header[key]
        names = [current_player(name) for name in token.text.split(_PARTNERS)]
        written.header[key] = token._replace(text=_PARTNERS.join(names))


def variant_for_four(start: str, moves: Sequence[str]) -> str:
    """Return the variant of a saved game for four of version 2, which allowed any first round."""
    try:
        game = Game(_FOR_FOUR, parse_position(_FOR_FOUR, start))
        for move in moves:
            game.play_text(move)
    except InputError as error:
        if _breaks_first_round(error):
            return FreeOpeningRules.variant
    return _FOR_FOUR.variant


def _escape_text(written: WrittenGame) -> None:
    """Escape the values, which older formats wrote as they were."""
    for key in written.header.keys() & TEXT_KEYS:
        token = written.header[key]
        written.header[key] = token._replace(text=escaped_value(token.text))


def _keep_handicap_as_note(written: WrittenGame) -> None:
    """Make a note of a Handicap line, which meant nothing to the older formats."""
    if token := written.header.pop("handicap", None):
        written.notes.append(f"{token.label}: {token.text}")


def _name_who_forfeited(written: WrittenGame) -> None:
    """Name the loser. Older formats gave only a reason, which might begin with either name."""
    loser = _LOSERS.get(written.value("result"))
    if loser and written.value("forfeit").upper() not in ("", "X", "O"):
        line = written.header["forfeit"].line
        written.header.setdefault("forfeited", Token(TokenKind.KEY, line, loser, "Forfeit"))


def _allow_any_first_round(written: WrittenGame) -> None:
    """Give a game for four its variant, if any line takes a marked cube in the first round."""
    if written.value("game") != _FOR_FOUR.name:
        return
    try:
        replay(written, new_game(written, _FOR_FOUR))
    except InputError as error:
        if _breaks_first_round(error):
            written.header["variant"] = Token(
                TokenKind.KEY, written.line, FreeOpeningRules.variant, "Variant"
            )


def _breaks_first_round(error: Message) -> bool:
    cause = error.facts.get("cause")
    if isinstance(cause, Message):
        return _breaks_first_round(cause)
    return error.reason is RulesProblem.FIRST_ROUND
