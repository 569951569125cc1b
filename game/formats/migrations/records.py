"""Brings the games of formats 1 and 2 up to date."""

from collections.abc import Iterable

from ...bridge import InputError
from ...rules import Game, parse_position, rules_named
from ...rules.teams import FreeOpeningRules


def variant_for_four(start: str, moves: Iterable[str]) -> str:
    """Return the variant of a game for four in format 2, where any first round was allowed."""
    rules = rules_named("teams")
    try:
        game = Game(rules, parse_position(rules, start))
        for move in moves:
            game.play_text(move)
    except InputError:
        return FreeOpeningRules.variant
    return rules.variant
