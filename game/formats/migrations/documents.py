"""Brings the JSON files of versions 1 and 2 up to date."""

from collections.abc import Callable
from typing import Any, Final

from ...bridge import current_player, migrate_settings
from ...rules import Game, parse_position, rules_named
from ..schemas import LearnProgress, Preferences, SavedGame, Stored, StoredPlan, ending_checksum
from .records import variant_for_four

Json = dict[str, Any]


def _settings_to_2(data: Json) -> None:
    if data.pop("show_threats", False) is True:
        data["threats"] = "on"


def _settings_to_3(data: Json) -> None:
    """Give the one set of choices for new games to the player who was playing."""
    if data.pop("log_scale", False) is True:
        data.setdefault("axis", "log")
    player = str(data.get("player", ""))
    names = ("starts", "clock", "setup_cubes", "fill_wins")
    choices = {name: data.pop(name) for name in names if name in data}
    if friend := data.pop("friend", ""):
        choices["friends"] = [{"profile": player}, {"name": friend}]
    data["choices"] = {player: choices}


def _progress_to_2(data: Json) -> None:
    data["profiles"] = [{"solved": data.pop("solved")}]
    data["welcomed"] = data.pop("tutorial_offered", False)


def _plan_to_3(data: Json) -> None:
    migrate_settings(data.get("settings"), data.get("game"))


def _game_to_2(data: Json) -> None:
    """Mark a finished game as listed, so that it is not added to the list of games again."""
    rules = rules_named(data["game"], data["variant"])
    game = Game(rules, parse_position(rules, str(data["start"])))
    for move in data["moves"]:
        game.play_text(str(move))
    if data["forfeit"]:
        game.forfeit(data["forfeit"])
    if game.result:
        data["endings"] = [ending_checksum(game)]


def _game_to_3(data: Json) -> None:
    for key in ("seats", "movers"):
        data[key] = [current_player(name) if isinstance(name, str) else name for name in data[key]]
    if data["game"] == "teams" and data["variant"] == "standard":
        moves = [str(move) for move in data["moves"]]
        data["variant"] = variant_for_four(str(data["start"]), moves)
    names = data.pop("names", ())
    if any(names):
        data["friends"] = [{"name": name} for name in names]


# For each kind of file, the step that leads to each version.
_STEPS: Final[dict[type[Stored], dict[int, Callable[[Json], None]]]] = {
    Preferences: {2: _settings_to_2, 3: _settings_to_3},
    LearnProgress: {2: _progress_to_2},
    StoredPlan: {3: _plan_to_3},
    SavedGame: {2: _game_to_2, 3: _game_to_3},
}


def migrated(schema: type[Stored], data: Json, version: int) -> Json:
    """Return the data of a file of that schema and version, changed in place to the present one."""
    for reached, step in _STEPS.get(schema, {}).items():
        if version < reached:
            step(data)
    return data
