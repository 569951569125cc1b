"""The lessons. Each is an experiment with a caption, and its runs are the named presets."""

from dataclasses import replace
from typing import Any, Final, NamedTuple

from ..bridge import SELF, Stage
from ..rules import GAMES
from ..text.translation import phrases
from .plan import Plan

GRID: Final = "opponents"  # the view of an experiment that shows each run against each opponent


class Preset(NamedTuple):
    """A ready-made run: changes to the defaults of a game and a learner."""

    label: str  # in a lesson's legend
    changes: dict[str, Any]
    learner: str | None = "qtable"
    game: str = "tictactoe"

    def plan(self) -> Plan:
        # A lesson keeps its seed, so that a class sees what the teacher saw.
        plan = Plan.usual(GAMES[self.game], self.learner).changed(**self.changes)
        return replace(plan, fresh_seed=False)


class TrainingLesson(NamedTuple):
    """Runs to compare, and a caption that says what they show. `bench` checks each caption."""

    title: str
    caption: str
    view: str  # the graph that shows it best
    runs: dict[str, Preset]
    seeds: int = 5

    def plan(self, run: str) -> Plan:
        """Return one of its runs, to be watched alone."""
        preset = self.runs[run]
        losses = self.view == "lost"
        return replace(preset.plan(), title=preset.label, watch=self.caption, about_losses=losses)


def _practice(against: str, games: int) -> dict[str, Any]:
    return {"stages": (Stage(against, games),)}


def _draws_pay(reward: float) -> dict[str, Any]:
    return {"draw_first": reward, "draw_second": reward}


_TEXTBOOK: Final = {
    "exploration": "constant",
    "discount_slips": False,
    "symmetry": False,
    "batch": 100,
}
_EXPLORING: Final = _TEXTBOOK | _practice("random", 20_000) | {"symmetry": True}
_SARSA: Final = _EXPLORING | _practice("random", 50_000) | {"epsilon": 0.6, "batch": 500}
_TRACES: Final = (
    _TEXTBOOK | _practice("random", 3000) | {"epsilon": 0.1, "update": "step", "batch": 10}
)
_CLASSIC: Final = _TEXTBOOK | _practice(SELF, 200_000)
_FOUR_STAGES: Final = {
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
}
# The usual test games are too hard to tell two beginners apart.
_INPUTS: Final = _practice(SELF, 1000) | {"measure": "minimuddled:0.1:1", "test_handicap": 0}
_AGAINST_RANDOM: Final = {"measure": "random", "test_handicap": 0}

LESSONS: Final = {
    "opponents": TrainingLesson(
        title=phrases("Whom to practise against"),
        caption=phrases(
            "Practice against Random makes a gambler, which loses to Minimax. Fixed minimax "
            "teaches one line, and Minimax never shows it a bad move. Minimuddled, with one "
            "random move in ten, cures all three."
        ),
        view=GRID,
        runs={
            "gambler": Preset("Practice: Random", _practice("random", 300_000)),
            "one-line": Preset("Practice: Fixed minimax", _practice("minimax-fixed", 300_000)),
            "traps": Preset("Practice: Minimax", _practice("minimax", 300_000)),
            "cure": Preset("Practice: Minimuddled", _practice("minimuddled", 300_000)),
        },
    ),
    "exploration": TrainingLesson(
        title=phrases("Ways to explore"),
        caption=phrases(
            "Without exploration it keeps to the first moves that worked, and meets under 400 "
            "positions. The other three meet over 550, and end higher. Optimism, which counts an "
            "untried move as a win, gets there last."
        ),
        view="score",
        runs={
            "greedy": Preset("No exploration", _EXPLORING | {"epsilon": 0.0}),
            "random-moves": Preset("30% random moves", _EXPLORING | {"epsilon": 0.3}),
            "natural-decay": Preset(
                "Decaying exploration",
                _EXPLORING | {"exploration": "natural", "epsilon": 1.0, "epsilon_end": 0.05},
            ),
            "optimism": Preset("Optimism", _EXPLORING | {"epsilon": 0.0, "initial": 1.0}),
        },
    ),
    "sarsa": TrainingLesson(
        title=phrases("SARSA beside Q-learning"),
        caption=phrases(
            "Both play 60% of their practice moves at random. Q-learning values its best play, "
            "and SARSA the play that it really makes. So SARSA thinks less of the empty board, "
            "although both score over 90% in the tests."
        ),
        view="opening",
        runs={
            "q-learning": Preset("Q-learning", _SARSA),
            "sarsa": Preset("SARSA", _SARSA | {"algorithm": "sarsa"}),
        },
    ),
    "traces": TrainingLesson(
        title=phrases("Eligibility traces"),
        caption=phrases(
            "Without a trace, a reward creeps back one move each time that a line is played. A "
            "trace passes it through the whole game, so the climb comes sooner and the area under "
            "the curve is larger."
        ),
        view="score",
        runs={
            "no-traces": Preset("No trace", _TRACES),
            "traces": Preset("Trace of 0.9", _TRACES | {"trace": 0.9}),
        },
    ),
    "symmetry": TrainingLesson(
        title=phrases("Symmetry"),
        caption=phrases(
            "If turned and mirrored boards count as one, each game teaches it eight, and it has "
            "stopped losing by the end. Otherwise its table is seven times as large, and it still "
            "loses."
        ),
        view="lost",
        runs={
            "symmetry-on": Preset("With symmetry", _practice(SELF, 10_000)),
            "symmetry-off": Preset(
                "Without symmetry", _practice(SELF, 10_000) | {"symmetry": False}
            ),
        },
    ),
    "classics": TrainingLesson(
        title=phrases("Two textbook learners"),
        caption=phrases(
            "Classic values climbs sooner than classic Q-learning, but can be beaten to the end: "
            "a draw pays it no more than a loss, and the random moves of practice reward a gamble."
        ),
        view="score",
        runs={
            "classic-q": Preset(
                "Classic Q-learning",
                _CLASSIC
                | _draws_pay(0.5)
                | {"update": "step", "alpha": 0.3, "gamma": 0.9, "epsilon": 0.2},
            ),
            "classic-values": Preset(
                "Classic values",
                _CLASSIC | _draws_pay(-1.0) | {"alpha": 0.2, "gamma": 0.1, "epsilon": 0.4},
                "values",
            ),
        },
        seeds=3,
    ),
    "inputs": TrainingLesson(
        title=phrases("What a network is shown"),
        caption=phrases(
            "The quick start at Quixo rests on inputs made by hand: they say which lines are "
            "nearly full. Shown the bare cells, the same network is far behind after 1,000 games, "
            "as it must first find out that lines matter."
        ),
        view="score",
        runs={
            "line-inputs": Preset("Line inputs", _INPUTS | {"inputs": "lines"}, "neural", "quixo"),
            "bare-cells": Preset("Bare cells", _INPUTS | {"inputs": "cells"}, "neural", "quixo"),
        },
    ),
    "generalising": TrainingLesson(
        title=phrases("Table or network"),
        caption=phrases(
            "After three million games of Quixo a table beats Random, but Minimax beats it nine "
            "times in ten: it has met too few positions. A network also judges those that it has "
            "never met, and does far better after 2,000 games."
        ),
        view=GRID,
        runs={
            "network": Preset(
                "Network, 2,000 games", _practice(SELF, 2000) | _AGAINST_RANDOM, "neural", "quixo"
            ),
            "four-stages": Preset(
                "Table, 3,000,000 games", _FOUR_STAGES | _AGAINST_RANDOM, "qtable", "quixo"
            ),
        },
        seeds=3,
    ),
}
PRESETS: Final = {
    **{f"quick-{game}": Preset("", {}, None, game) for game in ("tictactoe", "quixo3", "quixo")},
    **{name: run for lesson in LESSONS.values() for name, run in lesson.runs.items()},
}
