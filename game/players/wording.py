"""What the players are called, and how they play."""

from pathlib import PurePath
from typing import Final

from ..bridge import DEFAULT_RATE, SELF
from ..rules import GridRules
from ..text.translation import phrases, tr, tr_n
from .external.names import program_name
from .factory import minimax_depth
from .spec import Kind, PlayerSpec, recognised

_CHARACTERS: Final = phrases(
    {
        "balsa": ("Balsa", "Half asleep"),
        "pine": ("Pine", "Builds rows; forgets yours"),
        "cherry": ("Cherry", "Grabs every blank it can"),
        "walnut": ("Walnut", "Loves the corners"),
        "birch": ("Birch", "Blocks first, thinks later"),
        "oak": ("Oak", "Holds the centre"),
        "maple": ("Maple", "Attacks on the diagonals"),
        "hickory": ("Hickory", "Sets traps"),
        "rosewood": ("Rosewood", "Patient, and rarely slips"),
        "ebony": ("Ebony", "The full engine"),
    }
)
_PLAIN: Final = phrases(
    {
        Kind.PERSON: ("Person", "Someone at this computer"),
        Kind.SEVERAL: ("Several players", ""),
        Kind.AGENT: ("Missing agent", "Your agent"),
        Kind.RANDOM: ("Random", "Any legal move"),
        Kind.Q: ("Q-table", "Trained for Cubeline"),
        Kind.NEURAL: ("Neural", "Trained for Cubeline"),
    }
)
# A title, then its play where it solves the game, and where it does not.
_SEARCHERS: Final = phrases(
    {
        Kind.MASTER: ("Master", "Perfect", "A second a move"),
        Kind.MINIMAX: ("Minimax", "Perfect", "Depth {depth}"),
        Kind.FIXED_MINIMAX: (
            "Fixed minimax",
            "Perfect, never varies",
            "Depth {depth}, never varies",
        ),
        Kind.MINIMUDDLED: ("Minimuddled", "{rate:.0%} random", "Depth {depth}, {rate:.0%} random"),
    }
)


def describe(spec: PlayerSpec, rules: GridRules) -> tuple[str, str]:
    """Return a player's title, and a few words on how it plays."""
    if spec.positions:
        return describe(spec.at_a_glance, rules)[0], thinking_label(spec.positions)
    if spec.character:
        return tr(_CHARACTERS[spec.character][0]), tr(_CHARACTERS[spec.character][1])
    if spec.kind is Kind.COMMAND:
        return program_name(spec.text), tr("Your own bot")
    if spec.kind is Kind.PYTHON:
        return spec.stored_name.rpartition(" ")[0], tr("Python player")
    if spec.kind is Kind.POLICY:
        return PurePath(spec.text).stem, tr("Policy file")
    if spec.kind in _PLAIN:
        return tr(_PLAIN[spec.kind][0]), tr(_PLAIN[spec.kind][1])
    title, solving, searching = _SEARCHERS[spec.kind]
    depth = minimax_depth(spec, rules)
    rate = DEFAULT_RATE if spec.number is None else spec.number
    return tr(title), tr(searching if depth else solving, depth=depth, rate=rate)


def thinking_label(positions: int) -> str:
    """Return how far a network thinks ahead."""
    if not positions:
        return tr("Plays at a glance")
    return tr_n(
        "Thinks through {count:,} position", "Thinks through {count:,} positions", positions
    )


def practice_label(name: str, rules: GridRules) -> str:
    """Return the title of a training run's opponent, with its depth where that matters."""
    if not (spec := recognised(name)):
        return tr("Itself") if name == SELF else name
    title, detail = describe(spec, rules)
    return f"{title} ({detail})" if spec.kind in _SEARCHERS else title
