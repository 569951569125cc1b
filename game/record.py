"""A game as text: a few `Key: value` lines, then the moves."""

from dataclasses import dataclass, replace
from typing import Final

from ai.players.level import LADDER
from ai.rules import Position
from game.match import Match, Outcome
from game.rules.notation import MARKS, move_name, position_text
from game.sitting import PERSON, facing_person, only_person

VERSION: Final = 1
LEVELS: Final = {f"level:{number}": number for number in range(1, len(LADDER) + 1)}


def result_text(outcome: Outcome | None) -> str:
    if outcome is None:
        return "unfinished"
    return "draw" if outcome.winner is None else f"{MARKS[outcome.winner]} wins"


@dataclass(frozen=True)
class Record:
    match: Match
    players: tuple[str, str] = ("", "")  # of X and O: names to show, never to run
    date: str = ""
    helped: bool = False
    practice: bool = False  # a second try, or a game taken up half way: it does not count at its level

    @property
    def you(self) -> int | None:
        return only_person(self.players)

    @property
    def opponent(self) -> str | None:
        """Whom its person played, if that was another person or a level. No other name is taken on trust."""
        other = facing_person(self.players)
        return other if other == PERSON or other in LEVELS else None

    def whole(self) -> "Record":
        return replace(self, match=self.match.whole())

    def text(self) -> str:
        """The game as far as its present move."""
        match, game, start = self.match, self.match.game, self.match.positions[0]
        header = {
            "Format": str(VERSION),
            "Game": game.name,
            "Variant": game.variant * (game.variant != "standard"),
            "Date": self.date,
            **dict(zip(MARKS, self.players, strict=True)),
            "Start": position_text(game, start) * (start != Position()),
            "Result": result_text(match.outcome),
            "Forfeit": match.outcome.detail if match.outcome else "",
            "Help": "hints or undo" * self.helped,
            "Practice": "yes" * self.practice,
        }
        names = [move_name(game, move) for move in match.moves[: match.ply]]
        lines = [f"{key}: {' '.join(value.split())}" for key, value in header.items() if value]
        turns = (f"{at // 2 + 1}. {' '.join(names[at : at + 2])}" for at in range(0, len(names), 2))
        return "\n".join([*lines, "", *turns]).rstrip() + "\n"
