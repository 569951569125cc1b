"""A game as text: a few `Key: value` lines, then the moves. Its words are the same in every language."""

from dataclasses import dataclass, replace
from typing import Final

from ..bridge import Message
from ..rules import MARKS, Ending, Game, Outcome, move_name, position_text
from ..rules.clock import Clock
from .annotations import MOST_COMMENT as MOST_COMMENT
from .annotations import written_annotations, written_comment

RECORD_VERSION: Final = 3
MOST_NAME: Final = 200  # characters, as in every other value of a header


def result_text(outcome: Outcome | None) -> str:
    if outcome is None:
        return "unfinished"
    return "draw" if outcome.winner is None else f"{MARKS[outcome.winner]} wins"


@dataclass(frozen=True)
class Record:
    """A game, with who played it and when."""

    game: Game
    players: tuple[str, str] = ("", "")  # of X and O: names to show, never to run
    date: str = ""
    helped: bool = False
    practice: bool = False  # a second try, or a game taken up half way: it does not count at its level

    names: tuple[str, str] = ("", "")  # of two people
    profile: str = ""  # the id of the player on this computer whose game it is; the first has none
    side_profiles: tuple[str | None, str | None] = (None, None)  # the ids of two people; None for a guest
    abandoned: bool = False  # a rated game that its person left unfinished, which counts as a loss
    clock: Clock | None = None
    warnings: tuple[Message, ...] = ()  # from reading it

    def whole(self) -> "Record":
        """With the moves that were undone."""
        return replace(self, game=self.game.copy())

    def annotated_text(self) -> str:
        """The whole game, with its side lines and comments."""
        game = self.game.whole_copy()
        game.go_to(len(game.main_line))
        return replace(self, game=game).text(annotated=True)

    def text(self, annotated: bool = False) -> str:
        """The game as far as its present move."""
        game, rules, start, clock = self.game, self.game.rules, self.game.root.position, self.clock
        reason, winner = (game.outcome.reason, game.outcome.winner) if game.outcome else (None, None)
        nodes, opening = game.main_line[1 : game.ply + 1], written_comment(game.root) if annotated else []
        notes = [written_annotations(rules, node) if annotated else [] for node in nodes]
        newer = {
            "X name": self.names[0],
            "O name": self.names[1],
            "Profile": self.profile,
            **{
                f"{mark} profile": profile or '""'
                for mark, profile in zip(MARKS, self.side_profiles, strict=True)
                if profile is not None
            },
            "Abandoned": "yes" if self.abandoned else "",
            "Resigned": MARKS[1 - (winner or 0)] if reason is Ending.RESIGNATION else "",
            "Clock": f"{clock.start[0]}+{clock.increment} {clock.start[1]}+{clock.increment}"
            if clock
            else "",
            "Time left": "{:.1f} {:.1f}".format(*clock.left) if clock else "",
            "Out of time": MARKS[1 - (winner or 0)] if reason is Ending.TIME else "",
            "Agreed": "draw" if reason is Ending.AGREEMENT else "",
        }
        header = {
            "Format": str(RECORD_VERSION),
            "Game": rules.name,
            "Variant": "" if rules.variant == "standard" else rules.variant,
            "Date": self.date,
            **dict(zip(MARKS, self.players, strict=True)),
            "Start": "" if start == rules.start else position_text(rules, start),
            "Result": result_text(game.outcome),
            "Forfeit": game.outcome.detail if game.outcome else "",
            "Help": "hints or undo" if self.helped else "",
            "Practice": "yes" if self.practice else "",
            **newer,
        }
        names = [
            " ".join([move_name(rules, node.move), *words]) for node, words in zip(nodes, notes, strict=True)
        ]
        lines = [f"{key}: {' '.join(value.split())}" for key, value in header.items() if value]
        starts = range(0, len(names), rules.seats)
        turns = (f"{number}. {' '.join(names[at : at + rules.seats])}" for number, at in enumerate(starts, 1))
        return "\n".join([*lines, "", *opening, *turns]).rstrip() + "\n"
