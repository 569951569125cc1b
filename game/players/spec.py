"""A player's name, parsed once into a value with one spelling."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Final

from ..bridge import CHARACTERS, InputError, Option, current_player
from ..rules import CATALOGUE, GridRules
from .external.names import file_and_name
from .names import NAMES
from .problems import PlayerProblem


class Kind(StrEnum):
    """What comes before the colon in a player's name."""

    RANDOM = "random"
    MINIMUDDLED = "minimuddled"
    MINIMAX = "minimax"
    FIXED_MINIMAX = "minimax-fixed"
    Q = "q"
    NEURAL = "neural"
    MASTER = "master"
    CHARACTER = "character"  # written by its name alone
    POLICY = "policy"
    COMMAND = "cmd"
    PYTHON = "py"
    # These exist only in the window.
    AGENT = "agent"
    PERSON = "person"
    SEVERAL = "several players"  # in a record, for a side that changed hands


@dataclass(frozen=True)
class PlayerSpec:
    """Who plays. `str` gives its name."""

    kind: Kind
    number: float | None = None  # a depth or a rate
    text: str = ""  # a character's name, a file, a command, or an agent's id in the library
    depth: int | None = None  # Minimuddled's, which follows its rate
    positions: int = 0  # that a file's or an agent's network thinks through, or 0 at a glance

    def __str__(self) -> str:
        if self.positions:
            whose = self.text if self.kind is Kind.POLICY else self.at_a_glance
            return f"{_THINK}:{self.positions}:{whose}"
        if self.kind is Kind.CHARACTER:
            return self.text
        argument = self.text if self.number is None else str(self.number)
        if self.depth:
            argument += f":{self.depth}"
        return f"{self.kind}:{argument}" if argument else self.kind.value

    def knows(self, rules: GridRules) -> bool:
        """Return whether it can play by those rules. Agents and bots know only standard ones."""
        return rules.is_standard or not (self.has_values or self.kind is Kind.COMMAND)

    @property
    def at_a_glance(self) -> "PlayerSpec":
        return replace(self, positions=0)

    @property
    def character(self) -> str | None:
        return self.text if self.kind is Kind.CHARACTER else None

    @property
    def agent_id(self) -> str | None:
        return self.text if self.kind is Kind.AGENT else None

    @property
    def runs_code(self) -> bool:
        """Return whether it is a program, which a stored file must never be able to start."""
        return self.kind in (Kind.COMMAND, Kind.PYTHON)

    @property
    def stored_name(self) -> str:
        """Return its name for a record, which never gives the path of a Python file."""
        if self.kind is not Kind.PYTHON:
            return str(self)
        path, name = file_and_name(self.text)
        return f"{name if name.isidentifier() else path.stem} (Python)"

    @property
    def has_values(self) -> bool:
        """Return whether it plays from learned values that can be shown."""
        return self.kind in (*SHIPPED, Kind.POLICY, Kind.AGENT)


PERSON: Final = PlayerSpec(Kind.PERSON)
PARTNERS: Final = " & "  # between their names in a record
SHIPPED: Final = (Kind.Q, Kind.NEURAL)
CLASSICS: Final = (Kind.RANDOM, Kind.MINIMUDDLED, Kind.MINIMAX, Kind.FIXED_MINIMAX, *SHIPPED)
LADDER: Final = {
    character.name: PlayerSpec(Kind.CHARACTER, text=character.name) for character in CHARACTERS
}
EASIEST: Final = LADDER[CHARACTERS[0].name]
SEARCHERS: Final = (Kind.MINIMAX, Kind.FIXED_MINIMAX, Kind.MINIMUDDLED)  # those that take a depth
_DEPTH: Final = Option("depth", "Its depth", "", int, 1, 12)
_RATE: Final = Option("rate", "Its share of random moves", "")
_THINK: Final = "think"
_POSITIONS: Final = Option("positions", "Its number of positions", "", int, 1, 1_000_000)


def _searcher(kind: Kind, argument: str) -> PlayerSpec:
    if kind is not Kind.MINIMUDDLED:
        return PlayerSpec(kind, _DEPTH.parse(argument))
    rate, colon, depth = argument.partition(":")
    return PlayerSpec(kind, _RATE.parse(rate), depth=_DEPTH.parse(depth) if colon else None)


def _thinker(name: str, argument: str) -> PlayerSpec:
    count, _, file = argument.partition(":")
    # A lone letter is a Windows drive, so the count has been left out.
    if not file.strip() or (len(count) == 1 and count.isalpha()):
        raise InputError(PlayerProblem.HALF_A_THINKER, name=name)
    try:
        return PlayerSpec(Kind.POLICY, text=file, positions=_POSITIONS.parse(count))
    except InputError as error:
        raise InputError(PlayerProblem.WRONG_NUMBER, name=name, cause=error) from None


def parse_player(name: str) -> PlayerSpec:
    """Return the computer player that a command names, or raise InputError."""
    kind, colon, argument = name.partition(":")
    kind = kind.strip().lower()
    if kind in (Kind.POLICY, Kind.COMMAND, Kind.PYTHON) and argument.strip():
        return PlayerSpec(Kind(kind), text=argument)
    if kind in (*CLASSICS, Kind.MASTER) and not colon:
        return PlayerSpec(Kind(kind))
    if kind in LADDER and not colon:
        return LADDER[kind]
    if kind == _THINK:
        return _thinker(name, argument)
    if kind in SEARCHERS:
        try:
            return _searcher(Kind(kind), argument)
        except InputError as error:
            raise InputError(PlayerProblem.WRONG_NUMBER, name=name, cause=error) from None
    if (current := current_player(name)) != name:
        raise InputError(PlayerProblem.RENAMED, name=name, current=current)
    raise InputError(PlayerProblem.UNKNOWN, name=name, names=NAMES)


def classics(game: str) -> tuple[Kind, ...]:
    """Return the classic opponents that the game offers."""
    shipped = CATALOGUE[game].shipped
    return tuple(kind for kind in CLASSICS if kind not in SHIPPED or kind in shipped)


def neighbour(character: str, game: str, step: int) -> PlayerSpec | None:
    """Return the next harder (1) or easier (-1) character that the game offers, or None."""
    names = list(LADDER)[::step]
    beyond = names[names.index(character) + 1 :]
    return next((LADDER[name] for name in beyond if name in CATALOGUE[game].characters), None)


def parse_seat(name: str) -> PlayerSpec:
    """Return any player that the window can seat, which adds people and the library's agents."""
    kind, _, agent_id = name.partition(":")
    if kind == Kind.AGENT:
        return PlayerSpec(Kind.AGENT, text=agent_id)
    player = PERSON if name == Kind.PERSON else parse_player(name)
    if player.positions and player.text.startswith(f"{Kind.AGENT}:"):
        return replace(parse_seat(player.text), positions=player.positions)
    return player


def recognised(name: str) -> PlayerSpec | None:
    """Return the player that a file names, or None if the name is not one of ours."""
    try:
        return parse_seat(name)
    except InputError:
        return None


def team_of(name: str) -> list[PlayerSpec | None]:
    """Return the two partners of a team, from its name in a record."""
    return [recognised(partner) for partner in (*name.split(PARTNERS), "")[:2]]


def only_person(players: Sequence[PlayerSpec | None]) -> int | None:
    """Return the side to address as "you", if just one of X and O is a person."""
    return players.index(PERSON) if players.count(PERSON) == 1 else None


def facing_person(players: Sequence[PlayerSpec | None]) -> PlayerSpec | None:
    """Return the opponent of a person, if either X or O is one."""
    return players[1 - players.index(PERSON)] if PERSON in players else None
