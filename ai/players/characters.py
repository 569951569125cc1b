"""The opponents, weakest first. Work done sets their strength, so it is alike on any machine."""

from typing import Final, NamedTuple

from .taste import Taste


class PlayStyle(NamedTuple):
    """How a character plays. `noise` and the bonuses are on the scale of an estimate, -1 to 1."""

    taste: Taste
    noise: float  # on its judgement of each move
    sees_own: float = 1  # the chance, each turn, that it notices a given row or column of its own
    sees_theirs: float = 1  # likewise for the opponent's
    foresight: float = 0  # on a solved board, the chance of seeing each move of a forced result
    work: int = 0  # positions that it expands under the network; with none it judges by taste alone
    traps: float = 0  # the bonus for setting one, which needs `work` above 1
    endgames: bool = False  # whether its search looks up the boards with one blank or none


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
