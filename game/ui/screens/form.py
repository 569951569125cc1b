"""The settings of a training run."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Final

from ai.learning.settings import GAMES, OPTIONS, SELF, Option, Stage
from game.home import Home
from game.roster import sparring_label
from game.rules import game_named
from game.training.plan import Plan
from game.ui.context import Ui
from game.ui.layout import Area
from game.ui.screens.play import GAME_TITLES
from game.ui.theme import BODY
from game.ui.widgets.buttons import heading, segmented
from game.ui.widgets.field import field
from game.ui.widgets.popups import dropdown
from game.ui.widgets.slider import slider

_OPPONENTS: Final = ("random", "minimuddled", "minimax")
_TWENTIETHS: Final = [step / 20 for step in range(21)]
_STOPS: Final[dict[str, Sequence[float]]] = {
    "games": [digit * 10**power for power in range(3, 8) for digit in (1, 2, 3, 5)],
    "alpha": [0.01, 0.02, 0.03, *_TWENTIETHS[1:]],
    "gamma": [*_TWENTIETHS[:-1], 0.98, 0.99, 1.0],
    "epsilon": _TWENTIETHS,
    "epsilon_end": [0.0, 0.01, 0.02, *_TWENTIETHS[1:]],
}
_SYMBOLS: Final = {"alpha": " (alpha)", "gamma": " (gamma)", "epsilon": " (epsilon)"}


class Form:
    """Made for one frame. While a run is going it shows that run's settings, locked."""

    def __init__(self, ui: Ui, home: Home, rows: Area) -> None:
        self._ui = ui
        self._home = home
        self._rows = rows
        self._plan = home.plan
        self.explanation = ""  # of the setting that is pointed at

    def draw(self) -> None:
        ui, rows, plan = self._ui, self._rows, self._plan
        stage = plan.settings.stages[0]
        heading(ui, rows, "Game")
        change = self._change(lambda name: plan if name == plan.game.name else Plan.usual(game_named(name)))
        segmented(ui, "train:game", rows.cut_top(38, 14), GAME_TITLES, plan.game.name, change)
        heading(ui, rows, "Practises against")
        names = {name: sparring_label(name, plan.game) for name in (SELF, *_OPPONENTS)}
        change = self._change(partial(plan.with_opponent, 0))
        dropdown(ui, "train:against", rows.cut_top(38, 14), names, stage.against, change)
        self._explain("train:against", "Whom it plays while it learns. It takes both seats in turn.")
        self._number(GAMES, stage.games, lambda games: plan.with_stage(0, Stage(stage.against, games)))
        for name in ("alpha", "gamma", "epsilon", "epsilon_end"):
            self._number(OPTIONS[name], getattr(plan.settings, name), partial(plan.with_setting, name))

    def _change(self, make: Callable[[Any], Plan]) -> Callable[[Any], None] | None:
        return None if self._home.training else lambda value: setattr(self._home, "plan", make(value))

    def _explain(self, name: str, words: str) -> None:
        controls = self._ui.controls
        attended = controls.focused if controls.by_keyboard else controls.held or controls.hovered
        if f"{attended}:".startswith(f"{name}:"):
            self.explanation = words

    def _number(self, option: Option, value: float, make: Callable[[Any], Plan]) -> None:
        ui, name, change = self._ui, f"train:{option.name}", self._change(make)
        line, shown = self._rows.cut_top(26), f"{value:,}" if option.kind is int else f"{value:g}"
        box = line.cut_right(104, 4)
        if change:
            field(ui, f"{name}:value", box, shown, lambda text: change(option.parse(text)), quiet=True)
        else:
            ui.text(shown, box.inset(6, 0), BODY, ui.theme.muted, "right")
        ui.text(option.label + _SYMBOLS.get(option.name, ""), line.inset(2, 0))
        slider(ui, name, self._rows.cut_top(22, 6).inset(2, 0), _STOPS[option.name], value, change)
        self._explain(name, option.help)
