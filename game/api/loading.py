"""Finding the player in a `py:` file, and making it for each side."""

import inspect
import re
from collections.abc import Callable, Container
from inspect import Parameter
from types import ModuleType
from typing import Any, Final

from ..bridge import InputError
from ..players.external.calls import Call
from ..players.external.names import ANY_NAME
from .problems import ApiProblem

_SAMPLE_PLAYERS: Final = ("RandomPlayer", "HumanPlayer")
# The names of parameters, in lower case and without underscores.
_SEAT: Final = "(id|idx|index|side|seat|symbol|mark|turn)"
_PLAYER: Final = f"player({_SEAT}|number|num|no|n)?"
_OWN_SIDE: Final = re.compile(f"me|pid|(my|own|agent|ai|bot|max|maximizing)?({_SEAT}|{_PLAYER})")
_OTHER_SIDE: Final = re.compile(f"(opponent|opp|enemy|other|min|minimizing)({_SEAT}|{_PLAYER})")
_STARTS: Final = re.compile("(is|plays?|goes)?first(player)?")
_Arguments = tuple[list[object], dict[str, object]]


class IncompleteCall(Exception):
    """The user has to choose among `players`, or give the one player its `missing` values."""

    def __init__(self, players: list[str], missing: list[str]) -> None:
        self.players = players
        self.missing = missing


def _takes_one(function: Callable[..., Any], *bound: object) -> bool:
    try:
        inspect.signature(function).bind(*bound, None)
    except (TypeError, ValueError):
        return False
    return True


def _takes_game(value: Any) -> bool:
    """Return whether it is a function, or the like, whose first argument is called `game`."""
    try:
        return not inspect.isclass(value) and [*inspect.signature(value).parameters][:1] == ["game"]
    except (TypeError, ValueError):
        return False


def _is_player_class(value: Any) -> bool:
    concrete = inspect.isclass(value) and not inspect.isabstract(value)
    # A subclass of Game may have a make_move too, which plays a move and does not choose one.
    is_game = hasattr(value, "check_winner") and hasattr(value, "get_board")
    plays = concrete and hasattr(value, "make_move") and not is_game
    return plays and _takes_one(value.make_move, None)


def _players_in(module: ModuleType) -> list[str]:
    """Return the player classes that the module defines, or else its functions of one argument.

    If some functions call their argument `game`, the others are taken for helpers.
    """
    defined = {
        name: value
        for name, value in vars(module).items()
        if getattr(value, "__module__", "") == module.__name__ and not name.startswith("_")
    }
    if classes := [name for name, value in defined.items() if _is_player_class(value)]:
        return classes
    functions = [name for name, value in defined.items() if inspect.isfunction(value)]
    of_one = [name for name in functions if _takes_one(defined[name])]
    of_a_game = [name for name in functions if _takes_game(defined[name])]
    return [name for name in of_one if name in of_a_game] or of_one or of_a_game


def find_player(module: ModuleType, name: str, own_classes: Container[type]) -> str:
    """Return the name of the player that is meant: with no name, the module's only one.

    `ANY_NAME` passes over the course's sample players if it defines or imports another.
    """
    if name and name != ANY_NAME:
        found = getattr(module, name, None)
        if not (callable(found) or hasattr(found, "make_move")):
            raise InputError(ApiProblem.NO_SUCH_PLAYER, name=name)
        return name
    defined = _players_in(module)
    imported = [
        one
        for one, value in vars(module).items()
        if _is_player_class(value) and value in own_classes and one not in _SAMPLE_PLAYERS
    ]
    names = defined or imported
    if name == ANY_NAME:
        names = [one for one in defined if one not in _SAMPLE_PLAYERS] or imported or defined
    if len(names) > 1:
        raise IncompleteCall(names, [])
    if not names:
        raise InputError(ApiProblem.NO_PLAYER)
    return names[0]


def _side_argument(parameter: Parameter, side: int) -> object:
    """Return what tells that parameter the side, or None if it is about something else."""
    name = parameter.name.lower().replace("_", "")
    default = parameter.default
    kind = getattr(parameter.annotation, "__name__", str(parameter.annotation))
    if isinstance(default, bool) or kind == "bool":
        return side == 0 if _STARTS.fullmatch(name) else None
    if _OTHER_SIDE.fullmatch(name):
        side = 1 - side
    elif not _OWN_SIDE.fullmatch(name):
        return None
    if isinstance(default, str):
        return "XO"[side] if default in ("X", "O") else None
    if isinstance(default, int):
        return side if default in (-1, 0, 1) else None
    if default is not None and default is not parameter.empty:
        return None
    if parameter.annotation is not parameter.empty:
        return side if re.search(r"\bint\b|Literal", f"{kind} {parameter.annotation}") else None
    # With no type to go by, `player=None` or `opponent_player` is more likely a player itself.
    is_object = name.endswith("player") and (default is None or _OTHER_SIDE.fullmatch(name))
    return None if is_object else side


def _arguments(found: Any, call: Call, side: int) -> _Arguments:
    """Return the typed arguments, with the side for a maker of players that asks for it."""
    game = [None] if _takes_game(found) else []
    try:
        signature = inspect.signature(found)
        given = signature.bind_partial(*game, *call.positional, **call.keywords).arguments
    except ValueError:  # a compiled class may have no signature
        return call.positional, call.keywords
    except TypeError as error:
        raise InputError(ApiProblem.WRONG_ARGUMENTS, name=call.name, cause=error) from None
    keywords = dict(call.keywords)
    missing = []
    for name, parameter in signature.parameters.items():
        by_name = parameter.kind in (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
        if name in given or not by_name:
            continue
        if not game and (value := _side_argument(parameter, side)) is not None:
            keywords[name] = value
        elif parameter.default is parameter.empty:
            missing.append(name)
    if missing:
        raise IncompleteCall([call.name], missing)
    return call.positional, keywords


def _made(found: Any, arguments: _Arguments) -> Any:
    positional, keywords = arguments
    if _takes_game(found):
        return lambda game: found(game, *positional, **keywords)
    player = found(*positional, **keywords)
    if not (callable(player) or hasattr(player, "make_move")):
        raise InputError(ApiProblem.NOT_MADE, value=player)
    return player


def make_players(found: Any, calls: list[Call]) -> list[Any]:
    """Return the players for X and for O. They are one, unless it is told its side when made."""
    if not (inspect.isclass(found) or calls[0].bracketed or _takes_game(found)):
        return [found, found]
    for_x, for_o = (_arguments(found, call, side) for side, call in enumerate(calls))
    same = for_x == for_o  # asked first, as making a player may change its arguments
    first = _made(found, for_x)
    return [first, first if same else _made(found, for_o)]
