"""A game as text, in English: a few `Key: value` lines, then the moves."""

from dataclasses import dataclass, replace
from typing import Final

from ..rules import MARKS, Ending, Game, Outcome, position_text
from ..rules.clock import Clock
from .annotations import move_lines
from .escapes import escaped_value

RECORD_VERSION: Final = 3
MOST_NAME: Final = 200  # characters
FIRST_PROFILE: Final = '""'  # how the first player's id, which is empty, is written for a side
# The key that names the loser, for each ending of that kind.
LOSER_KEYS: Final = {
    Ending.RESIGNATION: "Resigned",
    Ending.TIME: "Out of time",
    Ending.FORFEIT: "Forfeited",
}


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
    practice: bool = False  # a second try, or a game taken up half way, which earns nothing
    names: tuple[str, str] = ("", "")  # of two people
    profile: str = ""  # the id of the player on this computer whose game it is; the first has none
    side_profiles: tuple[str | None, str | None] = (None, None)  # two ids; None for a guest
    abandoned: bool = False  # a rated game that its person left unfinished, which counts as a loss
    clock: Clock | None = None
    notes: tuple[str, ...] = ()  # the titles of a typed record, and its keys that are not ours

    def whole(self) -> "Record":
        """Return the record with the moves that were undone."""
        return replace(self, game=self.game.copy())

    def annotated_text(self) -> str:
        """Return the whole game, with its side lines and comments."""
        game = self.game.whole_copy()
        game.go_to(len(game.main_line))
        return replace(self, game=game).text(annotated=True)

    def text(self, annotated: bool = False) -> str:
        """Return the game as far as its present move."""
        pairs = [*self._header().items(), *(("Note", note) for note in self.notes)]
        lines = [f"{key}: {escaped_value(value)}" for key, value in pairs if value]
        return "\n".join([*lines, "", *move_lines(self.game, annotated)]).rstrip("\n") + "\n"

    def _header(self) -> dict[str, str]:
        rules = self.game.rules
        start = self.game.root.position
        handicap = self.game.handicap
        return {
            "Format": str(RECORD_VERSION),
            "Game": rules.name,
            "Variant": "" if rules.is_standard else rules.variant,
            "Date": self.date,
            "X": self.players[0],
            "O": self.players[1],
            "Handicap": str(handicap) if handicap else "",
            "Start": "" if start == rules.start_with(handicap) else position_text(rules, start),
            "Result": result_text(self.game.outcome),
            **_ending_keys(self.game.outcome),
            "Abandoned": "yes" if self.abandoned else "",
            "Help": "hints or undo" if self.helped else "",
            "Practice": "yes" if self.practice else "",
            "X name": self.names[0],
            "O name": self.names[1],
            "Profile": self.profile,
            "X profile": _profile_text(self.side_profiles[0]),
            "O profile": _profile_text(self.side_profiles[1]),
            **_clock_keys(self.clock),
        }


def _profile_text(profile: str | None) -> str:
    return FIRST_PROFILE if profile == "" else profile or ""


def _ending_keys(outcome: Outcome | None) -> dict[str, str]:
    if outcome and outcome.reason is Ending.AGREEMENT:
        return {"Agreed": "draw"}
    if outcome and outcome.winner is not None and outcome.reason in LOSER_KEYS:
        return {LOSER_KEYS[outcome.reason]: MARKS[1 - outcome.winner], "Forfeit": outcome.detail}
    return {}


def _clock_keys(clock: Clock | None) -> dict[str, str]:
    if not clock:
        return {}
    return {
        "Clock": " ".join(f"{seconds}+{clock.increment}" for seconds in clock.start),
        "Time left": " ".join(f"{seconds:.1f}" for seconds in clock.left),
    }
