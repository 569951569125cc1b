"""How far the player has got under Learn."""

import dataclasses
from dataclasses import asdict, dataclass
from typing import Any, Final

from game.store.documents import field

VERSION: Final = 1


@dataclass
class Progress:
    tutorial_offered: bool = False
    solved: list[str] = dataclasses.field(default_factory=list)  # puzzles, by their positions

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Progress":
        solved = field(data, "solved", list, lambda positions: all(type(one) is str for one in positions))
        return cls(field(data, "tutorial_offered", bool), solved)
