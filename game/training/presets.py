"""Ready-made runs, each with something to watch for."""

from dataclasses import replace
from typing import Any, Final, NamedTuple

from ..bridge import SELF, Stage
from ..rules import GAMES
from ..text.results import GAME_TITLES
from ..text.translation import tr
from .plan import Plan

_TEXTBOOK: Final = {"exploration": "constant", "discount_slips": False, "symmetry": False, "batch": 100}


class Preset(NamedTuple):
    """A ready-made run."""

    group: str
    title: str
    watch: str
    game: str
    learner: str | None
    changes: dict[str, Any]

    def plan(self) -> Plan:
        # A lesson keeps its seed, so that a class sees what the teacher saw.
        plan = Plan.usual(GAMES[self.game], self.learner).changed(**self.changes)
        return replace(plan, title=self.title, watch=self.watch, fresh_seed=not self.changes)


def _quick(game: str, watch: str) -> Preset:
    return Preset("Quick start", tr("Quick {game}", game=GAME_TITLES[game]), watch, game, None, {})


def _lesson(title: str, against: str, games: int, watch: str, **changes: Any) -> Preset:
    return Preset(
        "Lessons", title, watch, "tictactoe", "qtable", {"stages": (Stage(against, games),), **changes}
    )


PRESETS: Final = {
    "quick-tictactoe": _quick(
        "tictactoe",
        "Losses reach zero early. Wins then sag a little: against itself it learns to be "
        "safe, not to set traps.",
    ),
    "quick-quixo3": _quick(
        "quixo3",
        "It finds the first player's forced win: against perfect Minimax it wins just the "
        "half that it starts.",
    ),
    "quick-quixo": _quick(
        "quixo",
        "It starts by losing nearly every game, and turns that round within a few "
        "thousand games of self-play.",
    ),
    "classic-q": Preset(
        "Classics",
        "Classic Q-learning",
        "A slow, steady climb: a reward creeps back a move at a time. Learning from its own slips, "
        "it still loses a few.",
        "tictactoe",
        "qtable",
        _TEXTBOOK
        | {"stages": (Stage(SELF, 200_000),), "update": "step", "alpha": 0.3, "gamma": 0.9, "epsilon": 0.2}
        | {"draw_first": 0.5, "draw_second": 0.5},
    ),
    "classic-values": Preset(
        "Classics",
        "Classic values",
        "It climbs fast but stays beatable: a draw pays no more than a loss, and the "
        "random moves of practice "
        "reward a gamble.",
        "tictactoe",
        "values",
        _TEXTBOOK
        | {"stages": (Stage(SELF, 200_000),), "alpha": 0.2, "gamma": 0.1, "epsilon": 0.4}
        | {"draw_first": -1.0, "draw_second": -1.0},
    ),
    "four-stages": Preset(
        "Classics",
        "Quixo table in four stages",
        "It gains against Random and slips back in the second spell against itself. Minimax still "
        "beats it every time.",
        "quixo",
        "qtable",
        {
            "stages": tuple(
                Stage(against, share * 300_000)
                for against, share in ((SELF, 1), ("random", 2), (SELF, 1), ("random", 6))
            )
        }
        | {"update": "sweep", "alpha": 0.2, "gamma": 0.9, "epsilon": 1.0, "epsilon_end": 0.3, "loss": -3.0}
        | {"draw_first": 0.1, "draw_second": 0.5, "cutoff": 150},
    ),
    "gambler": _lesson(
        "Random makes a gambler",
        "random",
        300_000,
        "It beats Random almost every time, but counts on blunders: its report card shows "
        "it losing to Minimax.",
    ),
    "one-line": _lesson(
        "Fixed minimax: one line only",
        "minimax-fixed",
        300_000,
        "It learns to draw every game with Fixed minimax, and goes on losing most to a Minimax that varies.",
        measure="minimax",
        symmetry=False,
    ),
    "traps": _lesson(
        "Minimax: traps never seen",
        "minimax",
        300_000,
        "It draws every game with Minimax, yet keeps losing to Random, whose bad moves lead "
        "where it has never been.",
    ),
    "cure": _lesson(
        "Minimuddled: the cure",
        "minimuddled",
        300_000,
        "One random move in ten shows it the whole game, and its losses fall to zero against everybody.",
    ),
    "symmetry-on": _lesson(
        "Symmetry on",
        SELF,
        10_000,
        "Each game teaches it eight, and it stops losing after about 5,000. Then run "
        "Symmetry off to compare.",
    ),
    "symmetry-off": _lesson(
        "Symmetry off",
        SELF,
        10_000,
        "It needs several times the games for the same result, and is still losing at the end.",
        symmetry=False,
    ),
}
