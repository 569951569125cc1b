"""Ready-made runs, each with something to watch for."""

from dataclasses import replace
from typing import Any, Final, NamedTuple

from ..bridge import SELF, Stage
from ..rules import GAMES
from .plan import Plan

_TEXTBOOK: Final = {
    "exploration": "constant",
    "discount_slips": False,
    "symmetry": False,
    "batch": 100,
}


class Preset(NamedTuple):
    """A ready-made run."""

    group: str
    title: str
    watch: str
    game: str
    learner: str | None
    changes: dict[str, Any]
    about_losses: bool = False

    def plan(self) -> Plan:
        # A lesson keeps its seed, so that a class sees what the teacher saw.
        plan = Plan.usual(GAMES[self.game], self.learner).changed(**self.changes)
        return replace(
            plan,
            title=self.title,
            watch=self.watch,
            fresh_seed=not self.changes,
            about_losses=self.about_losses,
        )


def _quick(game: str, title: str, watch: str) -> Preset:
    return Preset("Quick start", title, watch, game, None, {})


def _lesson(title: str, against: str, games: int, watch: str, **changes: Any) -> Preset:
    return Preset(
        "Lessons",
        title,
        watch,
        "tictactoe",
        "qtable",
        {"stages": (Stage(against, games),), **changes},
    )


PRESETS: Final = {
    "quick-tictactoe": _quick(
        "tictactoe",
        "Quick Tic-tac-toe",
        "It stops losing within the first tenth of the run, and ends unbeatable.",
    ),
    "quick-quixo3": _quick(
        "quixo3",
        "Quick Mini Quixo",
        "It finds the first player's forced win: against perfect Minimax it wins just the half "
        "that it starts.",
    ),
    "quick-quixo": _quick(
        "quixo",
        "Quick Quixo",
        "It starts by losing most games, and within 5,000 games of self-play it wins more than it "
        "loses.",
    ),
    "classic-q": Preset(
        "Classics",
        "Classic Q-learning",
        "A slow climb: a reward creeps back a move at a time. It seldom retries a move that once "
        "looked poor, so it may keep a few losses. With an initial value of 1 it tries them all, "
        "and keeps none.",
        "tictactoe",
        "qtable",
        _TEXTBOOK
        | {
            "stages": (Stage(SELF, 200_000),),
            "update": "step",
            "alpha": 0.3,
            "gamma": 0.9,
            "epsilon": 0.2,
            "draw_first": 0.5,
            "draw_second": 0.5,
        },
    ),
    "classic-values": Preset(
        "Classics",
        "Classic values",
        "It climbs fast but stays beatable: a draw pays no more than a loss, and the random moves "
        "of practice reward a gamble.",
        "tictactoe",
        "values",
        _TEXTBOOK
        | {
            "stages": (Stage(SELF, 200_000),),
            "alpha": 0.2,
            "gamma": 0.1,
            "epsilon": 0.4,
            "draw_first": -1.0,
            "draw_second": -1.0,
        },
    ),
    "four-stages": Preset(
        "Classics",
        "Quixo table in four stages",
        "It learns to beat Random nine times in ten, but Minimax still beats it nine times in "
        "ten: a table meets too few of Quixo's positions.",
        "quixo",
        "qtable",
        {
            "stages": tuple(
                Stage(against, share * 300_000)
                for against, share in ((SELF, 1), ("random", 2), (SELF, 1), ("random", 6))
            ),
            "update": "sweep",
            "alpha": 0.2,
            "gamma": 0.9,
            "epsilon": 1.0,
            "epsilon_end": 0.3,
            "loss": -3.0,
            "draw_first": 0.1,
            "draw_second": 0.5,
            "cutoff": 150,
        },
    ),
    "gambler": _lesson(
        "Random makes a gambler",
        "random",
        300_000,
        "It beats Random almost every time, but counts on blunders: its report card shows it "
        "losing to Minimax.",
    ),
    "one-line": _lesson(
        "Fixed minimax: one line only",
        "minimax-fixed",
        300_000,
        "It learns to draw every game with Fixed minimax, and goes on losing most to a Minimax "
        "that varies.",
        measure="minimax",
        symmetry=False,
    ),
    "traps": _lesson(
        "Minimax: traps never seen",
        "minimax",
        300_000,
        "It draws every game with Minimax, yet keeps losing to Random, whose bad moves lead where "
        "it has never been.",
    ),
    "cure": _lesson(
        "Minimuddled: the cure",
        "minimuddled",
        300_000,
        "One random move in ten shows it the whole game, and its losses fall to zero against "
        "everybody.",
    ),
    "symmetry-on": _lesson(
        "Symmetry on",
        SELF,
        10_000,
        "Each game teaches it eight, and it has stopped losing by the end. Then run Symmetry off "
        "to compare.",
    )._replace(about_losses=True),
    "symmetry-off": _lesson(
        "Symmetry off",
        SELF,
        10_000,
        "Its table is seven times as large, and it is still losing at the end.",
        symmetry=False,
    )._replace(about_losses=True),
    "sarsa": _lesson(
        "SARSA learns what it does",
        "random",
        50_000,
        "SARSA values the play that it really makes, random moves included. So its best value on "
        "the empty board ends lower than Q-learning's with the same settings.",
        algorithm="sarsa",
        exploration="constant",
        epsilon=0.6,
        discount_slips=False,
        batch=500,
    ),
    "traces": _lesson(
        "Traces carry news faster",
        "random",
        3000,
        "A trace passes each reward back through the whole game. Set it to 0, and the climb comes "
        "later.",
        **_TEXTBOOK | {"batch": 10, "update": "step", "trace": 0.9, "epsilon": 0.1},
    ),
    "natural-decay": _lesson(
        "Natural decay",
        SELF,
        50_000,
        "It explores less wherever it has often been. Under Diagnostics, exploration falls below "
        "0.2 by itself, and it still ends losing under 1% of its games.",
        exploration="natural",
        epsilon_end=0.05,
    ),
    "optimism": _lesson(
        "Optimism explores",
        "random",
        20_000,
        "It never plays at random, but an untried move counts as a win, so it meets over 600 "
        "positions. With an initial value of 0 it meets under 400, and wins less.",
        **_TEXTBOOK | {"symmetry": True, "epsilon": 0.0, "initial": 1.0},
    ),
}
