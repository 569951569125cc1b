"""What the player has chosen."""

import dataclasses
from collections.abc import Container
from dataclasses import asdict, dataclass
from typing import Any, Final

from game.placing import MOST_CUBES
from game.rules import DEFAULT_GAME, GAMES
from game.store.documents import field

VERSION: Final = 1
STARTS: Final = ("me", "them", "alternate", "random")
# How long an animation takes, against its normal length.
ANIMATIONS: Final = {"off": 0.0, "fast": 0.5, "normal": 1.0, "slow": 1.7}
# When two computers play: the pause between moves in seconds, and a factor on the animation's length.
PACES: Final = {"slow": (1.2, 1.0), "normal": (0.35, 1.0), "fast": (0.05, 0.5), "fastest": (0.0, 0.15)}
WARNINGS: Final = ("off", "auto", "on")  # before a move that completes the other side's line
WARNED_LEVELS: Final = (1, 2)  # at which "auto" warns, as it does between two people
_MOST_PIXELS: Final = 16_384  # the longest side that SDL gives a window
_CHOICES: Final[dict[str, Container[str]]] = {
    "game": GAMES,
    "starts": STARTS,
    "animation": ANIMATIONS,
    "pace": PACES,
    "theme": ("dark", "light"),
    "warning": WARNINGS,
}


@dataclass
class Preferences:
    game: str = DEFAULT_GAME
    starts: str = "me"
    theme: str = "dark"
    sound: bool = True
    animation: str = "normal"
    pace: str = "normal"
    lead_bar: bool = False
    show_threats: bool = False
    warning: str = "auto"
    setup_cubes: int = 0
    fill_wins: bool = False
    show_values: bool = False
    log_scale: bool = False
    earlier_runs: bool = True
    pupils: list[str] = dataclasses.field(default_factory=list)  # agents that learn from games with people
    full_screen: bool = False
    window: list[int] = dataclasses.field(default_factory=lambda: [1280, 800])

    def toggle(self, name: str) -> None:
        setattr(self, name, not getattr(self, name))

    def set_pupil(self, agent_id: str, learns: bool) -> None:
        self.pupils = [one for one in self.pupils if one != agent_id] + [agent_id] * learns

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Preferences":
        """A setting that is left out keeps its default."""
        given = {
            name: field(data, name, type(usual)) for name, usual in asdict(cls()).items() if name in data
        }
        for name in given.keys() & _CHOICES.keys():
            field(data, name, str, _CHOICES[name].__contains__)
        if "setup_cubes" in given:
            field(data, "setup_cubes", int, range(MOST_CUBES + 1).__contains__)
        if "pupils" in given:
            field(data, "pupils", list, lambda ids: all(type(one) is str for one in ids))
        if "window" in given:
            field(data, "window", list, _is_window_size)
        return cls(**given)


def _is_window_size(size: list[Any]) -> bool:
    return len(size) == 2 and all(type(side) is int and 0 < side <= _MOST_PIXELS for side in size)
