"""The ten opponents, weakest first. Strength is set by work done, so it is the same on every machine."""

from typing import Final, NamedTuple

from numpy.random import Generator

from ..models.network import NetworkPolicy
from ..rules import Rules
from .base import Player
from .master import Master
from .styled import PlayStyle, make_styled
from .taste import Taste

_FULL_WORK: Final = 50_000


class CharacterSpec(NamedTuple):
    """A character's name and style. One with no style is Master."""

    name: str
    style: PlayStyle | None


CHARACTERS: Final[tuple[CharacterSpec, ...]] = (
    CharacterSpec(
        "balsa",
        PlayStyle(Taste(lines=0.6, blanks=-0.12), noise=0.1, sees_own=0.12, sees_theirs=0.4),
    ),
    CharacterSpec(
        "pine",
        PlayStyle(
            Taste(rows=0.8, blanks=-0.11),
            noise=0.1,
            sees_own=0.52,
            sees_theirs=0.02,
            foresight=0.35,
        ),
    ),
    CharacterSpec(
        "cherry",
        PlayStyle(
            Taste(lines=0.02, blanks=1), noise=0.1, sees_own=0.26, sees_theirs=0.12, foresight=0.5
        ),
    ),
    CharacterSpec(
        "walnut",
        PlayStyle(
            Taste(lines=0.3, blanks=0.045, corners=0.3),
            noise=0.1,
            sees_own=0.53,
            sees_theirs=0.18,
            foresight=0.52,
        ),
    ),
    CharacterSpec(
        "birch",
        PlayStyle(
            Taste(lines=1.2, blocking=5, blanks=-0.03),
            noise=0.04,
            sees_own=0.68,
            sees_theirs=0.83,
            foresight=0.45,
        ),
    ),
    CharacterSpec(
        "oak",
        PlayStyle(
            Taste(lines=0.2, centre=0.6), noise=0.16, sees_theirs=0.87, foresight=0.7, work=1
        ),
    ),
    CharacterSpec(
        "maple",
        PlayStyle(
            Taste(lines=0.05, diagonals=0.55),
            noise=0.052,
            sees_theirs=0.985,
            foresight=0.75,
            work=1,
        ),
    ),
    CharacterSpec(
        "hickory", PlayStyle(Taste(lines=0.05), noise=0.02, foresight=0.92, work=30, traps=0.4)
    ),
    CharacterSpec(
        "rosewood",
        PlayStyle(Taste(early_threats=-0.5), noise=0.012, foresight=0.98, work=160, endgames=True),
    ),
    CharacterSpec("ebony", None),
)


def make_character(name: str, rules: Rules, rng: Generator, policy: NetworkPolicy | None) -> Player:
    """`policy` is Master's network, or None on a solved board."""
    styles = dict(CHARACTERS)
    style = styles[name]
    return (
        make_styled(rules, rng, policy, style) if style else Master(rules, rng, policy, _FULL_WORK)
    )
