"""Brings a policy file's header of version 1 or 2, and the players that it names, up to date."""

from typing import Any, Final

from .learning.agent import fitted_name
from .players.minimuddled import DEFAULT_RATE

# Each level was another name for the character nearest to it in strength.
_LEVELS: Final = dict(
    enumerate(("balsa", "pine", "walnut", "maple", "maple", "hickory", "ebony"), start=1)
)
# The one board on which training gave a minimax with no stated depth a single ply.
_UNSOLVED_GAME: Final = "quixo"


def current_player(name: str) -> str:
    """Return the present name of a player stored in version 1 or 2. Other text is unchanged."""
    kind, _, argument = name.partition(":")
    if kind.strip().lower() != "level":
        return name
    try:
        return _LEVELS.get(int(argument), name)
    except ValueError:
        return name


def current_opponent(name: Any, game: object) -> Any:
    """Return a training opponent's present name. What is no name is left for the reader."""
    if not isinstance(name, str):
        return name
    kind, colon, argument = name.partition(":")
    kind = kind.strip().lower()
    if game == _UNSOLVED_GAME and kind in ("minimax", "minimax-fixed") and not colon:
        return f"{kind}:1"
    if game == _UNSOLVED_GAME and kind == "minimuddled":
        return f"{kind}:{argument.strip() or DEFAULT_RATE}:1"
    return current_player(name)


def _items(value: object, kind: type) -> list[Any]:
    return [item for item in value if isinstance(item, kind)] if isinstance(value, list) else []


def migrate_settings(settings: object, game: object) -> None:
    """Rename, in place, the opponents in settings of version 1 or 2, so that they play the same."""
    if not isinstance(settings, dict):
        return
    if "measure" in settings:
        settings["measure"] = current_opponent(settings["measure"], game)
    for stage in _items(settings.get("stages"), dict):
        if "against" in stage:
            stage["against"] = current_opponent(stage["against"], game)


def migrate_header(header: dict[str, Any], version: int) -> None:
    """Bring a header of that version up to date, in place."""
    if version >= 3:
        return
    name = header.get("name")
    notes = header.get("notes", [])
    if isinstance(name, str) and isinstance(notes, list):
        header["name"], header["notes"] = fitted_name(name, notes)
    game = header.get("game")
    for run in _items(header.get("runs"), dict):
        migrate_settings(run.get("settings"), game)
    for result in filter(None, _items(header.get("report"), list)):
        result[0] = current_opponent(result[0], game)
        # On a solved board, a report card's games under Ebony's name were played by Minimax.
        if result[0] == "ebony" and game != _UNSOLVED_GAME:
            result[0] = "minimax"
