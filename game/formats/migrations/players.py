"""The names of players in files of formats 1 and 2."""

from typing import Final

# Each level was another name for the character nearest to it in strength.
_LEVELS: Final = {1: "balsa", 2: "pine", 3: "walnut", 4: "maple", 5: "maple", 6: "hickory", 7: "ebony"}


def current_player(name: str) -> str:
    """Return the present name of a player stored in format 1 or 2. Any other text comes back unchanged."""
    kind, _, argument = name.partition(":")
    if kind.strip().lower() == "level" and argument.strip().isdecimal() and len(argument) < 10:
        return _LEVELS.get(int(argument), name)
    return name
