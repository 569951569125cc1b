"""The games on offer. One entry says all that other code needs to know of a game."""

import re
from collections.abc import Mapping
from typing import Any, Final, NamedTuple

from ..bridge import CHARACTERS, InputError
from .errors import RulesProblem
from .grid import STANDARD, GridRules
from .quixo import FillingQuixo, Quixo
from .teams import FreeOpeningRules, TeamRules
from .tictactoe import TicTacToe

_GUESSED_STEP: Final = 200  # rating points between characters, on a board with no ratings


class Tuning(NamedTuple):
    """What suits one learner on one board better than its own defaults, by measurement."""

    settings: Mapping[str, Any] = {}
    games: int = 0  # of practice, if not the learner's own number
    long_settings: Mapping[str, Any] = {}  # what a long run changes besides
    seconds: tuple[int, int] | None = None  # of the quick and the long run, if sized by their time


class GameInfo(NamedTuple):
    """One game of the catalogue."""

    rules: GridRules
    # Those whose strengths differ measurably on this board, the weakest first.
    characters: tuple[str, ...]
    # Their ratings, once measured. Balsa's is a convention, and the steps are in docs/figures.md.
    ratings: tuple[int, ...] = ()
    # A person faces one character, who chats, gives stars and leads on to the next.
    duel: bool = True
    rated: bool = False  # a person's games on it count towards their rating
    solved: bool = False  # perfect play is worked out, so it needs no search depth and no network
    drawn: bool = False  # perfect play draws
    # The characters whose usual stars are out of reach, by proof or by measurement.
    out_of_reach: tuple[str, ...] = ()
    # The opponents that the AI lab offers and a report card plays, the weakest first.
    practice: tuple[str, ...] = ("random", "minimuddled", "minimax", "minimax-fixed")
    shipped: tuple[str, ...] = ()  # the trained players that have a file in policies/
    tunings: Mapping[str, Tuning] = {}  # by learner
    puzzles: str = ""  # their file in assets/, if it has any
    variants: tuple[GridRules, ...] = ()
    setup_cubes: int = 0  # the most that each side places in a symmetric setup
    unlisted: tuple[GridRules, ...] = ()  # variants that only a stored game may name

    def rating_of(self, character: str) -> int:
        """Return a character's rating. One that the board leaves out plays like the one below."""
        names = [one.name for one in CHARACTERS]
        no_stronger = names[: names.index(character) + 1]
        rank = max(0, sum(name in no_stronger for name in self.characters) - 1)
        return self.ratings[rank] if self.ratings else _GUESSED_STEP * rank


_SHIPPED: Final = ("q", "neural")
_QUIXO: Final = Quixo("quixo", "Quixo", 5)
_ENTRIES: Final = (
    GameInfo(
        TicTacToe("tictactoe", "Tic-tac-toe", 3),
        ("balsa", "cherry", "birch", "ebony"),
        (400, 486, 621, 770),
        solved=True,
        drawn=True,
        out_of_reach=("ebony",),
        shipped=_SHIPPED,
    ),
    GameInfo(
        Quixo("quixo3", "Mini Quixo", 3),
        ("balsa", "pine", "cherry", "birch", "ebony"),
        (400, 590, 666, 773, 872),
        solved=True,
        out_of_reach=("ebony",),
        shipped=_SHIPPED,
        tunings={"values": Tuning(games=100_000), "neural": Tuning({"measure": "minimuddled"})},
    ),
    GameInfo(
        Quixo("quixo4", "Quixo 4x4", 4),
        ("balsa", "pine", "cherry", "walnut", "birch", "oak", "hickory", "rosewood", "ebony"),
        (400, 694, 880, 978, 1131, 1208, 1568, 1700, 1864),
        solved=True,
        out_of_reach=("ebony",),
        shipped=_SHIPPED,
        tunings={"neural": Tuning({"measure": "minimuddled"})},
        puzzles="puzzles-quixo4.json",
    ),
    GameInfo(
        _QUIXO,
        tuple(character.name for character in CHARACTERS),
        (400, 601, 791, 962, 1164, 1332, 1701, 2189, 2510, 2758),
        rated=True,
        drawn=True,
        out_of_reach=("hickory", "rosewood", "ebony"),
        # Each further ply costs dozens of times as much, and training plays thousands of games.
        practice=("random", "minimuddled:0.1:1", "minimax:1", "minimax:2"),
        variants=(FillingQuixo("quixo", "Quixo", 5),),
        setup_cubes=4,
        shipped=_SHIPPED,
        tunings={
            "neural": Tuning(
                # A quick opponent that it would soon beat every time in level games.
                {"measure": "birch", "test_handicap": 5},
                # A long run outgrows every quick opponent, and has time for a slow one.
                long_settings={"measure": "maple", "test_handicap": 0},
                seconds=(30, 600),
            )
        },
        puzzles="puzzles.json",
    ),
    GameInfo(
        TeamRules("teams", "Quixo for four", _QUIXO),
        ("balsa", "cherry", "oak", "ebony"),
        duel=False,
        unlisted=(FreeOpeningRules("teams", "Quixo for four", _QUIXO),),
    ),
)
CATALOGUE: Final = {entry.rules.name: entry for entry in _ENTRIES}
# The standard rules of every game, and of those that `ai` can search and learn.
ALL_GAMES: Final = {name: entry.rules for name, entry in CATALOGUE.items()}
GAMES: Final = {name: rules for name, rules in ALL_GAMES.items() if rules.searchable}
DEFAULT_GAME: Final = "quixo"
TEAM_GAME: Final = "teams"  # the game that the page and the lessons for four players open


def rules_named(name: str, variant: str = STANDARD) -> GridRules:
    """Return the rules of that game and variant, or raise an error that lists the games."""
    if name not in CATALOGUE:
        raise InputError(RulesProblem.UNKNOWN_GAME, name=name, games=", ".join(CATALOGUE))
    for rules in (ALL_GAMES[name], *CATALOGUE[name].variants, *CATALOGUE[name].unlisted):
        if rules.variant == variant:
            return rules
    raise InputError(RulesProblem.UNKNOWN_VARIANT, variant=variant)


def game_called(words: str) -> str | None:
    """Return the name of the game that has that name or title, however spaced, or None."""
    for name, rules in ALL_GAMES.items():
        if _plain(words) in (_plain(name), _plain(rules.title)):
            return name
    return None


def _plain(name: str) -> str:
    return re.sub(r"\W", "", name.lower())


def two_player_rules(name: str) -> GridRules:
    """Return the standard rules of a game that `ai` can search, or raise an error."""
    rules = rules_named(str(name))
    if not rules.searchable:
        raise InputError(RulesProblem.FOR_TWO)
    return rules


def trainable(name: str, variant: str) -> GridRules:
    """Return the rules that an agent names, or raise an error if none is trained under them."""
    if rules_named(name, variant) is not two_player_rules(name):
        raise InputError(RulesProblem.VARIANT_AGENT)
    return GAMES[name]
