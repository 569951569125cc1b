"""The settings of a training run."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, Final, Protocol

from ....app.lab.trainer import Trainer
from ....app.services import Services
from ....bridge import (
    ADJUSTABLE,
    GAME_COUNT,
    MOST_STAGES,
    OPTIONS,
    SELF,
    TABLES,
    InputError,
    Option,
    Stage,
    options,
)
from ....players.wording import practice_label
from ....rules import rules_named
from ....text.results import game_titles
from ....text.translation import phrases, tr, without_grouping
from ....training.defaults import classic_opponents
from ....training.plan import Plan
from ....training.presets import PRESETS
from ....training.wording import LEARNER_TITLES, shown
from ...context import Ui
from ...layout import Area
from ...theme import BODY, SMALL_STRONG
from ...widgets.buttons import button, heading, segmented, switch
from ...widgets.field import field
from ...widgets.popups import Item, dropdown, menu_button
from ...widgets.slider import slider

_TWENTIETHS: Final = [step / 20 for step in range(21)]
_STOPS: Final[dict[str, Sequence[float]]] = {
    "games": [digit * 10**power for power in range(3, 8) for digit in (1, 2, 3, 5)],
    "alpha": [0.01, 0.02, 0.03, *_TWENTIETHS[1:]],
    "gamma": [*_TWENTIETHS[:-1], 0.97, 0.99, 1.0],
    "epsilon": _TWENTIETHS,
    "epsilon_end": [0.0, 0.01, 0.02, *_TWENTIETHS[1:]],
}
_NETWORK_RATES: Final = [0.0001, 0.0003, 0.001, 0.002, 0.003, 0.005, 0.01, 0.03, 0.1]
_SYMBOLS: Final = {"alpha": " (α)", "gamma": " (γ)", "epsilon": " (ε)"}  # noqa: RUF001
_BASIC: Final = ("alpha", "gamma", "epsilon")
_FIXED_ONCE_TRAINED: Final = ("symmetry", "width")
_LEARNERS: Final = phrases(
    {
        "qtable": "Q-table: a value for each move in each position that it has met.",
        "values": "Values: one value for each position that its moves have led to.",
        "neural": "Neural: a network that also judges positions it has never met.",
    }
)


class HasPlan(Protocol):
    """What the form changes."""

    plan: Plan


class Form:
    """Made for one frame. While a run is going it shows that run's settings, locked."""

    def __init__(
        self,
        ui: Ui,
        services: Services,
        rows: Area,
        owner: HasPlan,
        locked: bool,
        trainer: Trainer | None = None,
    ) -> None:
        """A `trainer` takes changes to its learning rate and exploration even so."""
        self._owner = owner
        self._locked = locked
        self._trainer = trainer
        self._ui = ui
        self._services = services
        self._rows = rows
        self._plan = owner.plan
        self.explanation = ""  # of the setting that is pointed at

    def draw(self, unfolded: bool, fold: Callable[[], object]) -> None:
        ui = self._ui
        rows = self._rows
        plan = self._plan
        if plan.start and plan.start in self._services.library:
            self._draw_start(self._services.library[plan.start].info.name)
        else:
            self._draw_kind()
        for index in range(len(plan.settings.stages)):
            self._draw_stage(index)
        for name in _BASIC:
            self._setting(OPTIONS[name])
        line = rows.cut_top(30, 8 * unfolded)
        button(ui, "train:advanced", line, "", fold)
        ui.icon("chevron", line.inset(10, 0).cut_left(12).center, 13, ui.theme.muted, int(unfolded))
        ui.text(tr("Advanced settings"), line.inset(30, 0), SMALL_STRONG)
        if unfolded:
            self._draw_advanced()

    def _draw_start(self, name: str) -> None:
        ui = self._ui
        plan = self._plan
        heading(ui, self._rows, tr("Goes on from"))
        line = self._rows.cut_top(34, 10)
        change = self._change(lambda _: replace(plan, start=None))
        button(
            ui,
            "train:afresh",
            line.cut_right(34, 8),
            "",
            change and partial(change, None),
            icon="close",
        )
        ui.text(name, line.inset(2, 0))
        self._explain("train:afresh", tr("Start from nothing instead."))

    def _draw_kind(self) -> None:
        ui = self._ui
        rows = self._rows
        plan = self._plan
        learner = plan.settings.learner
        choose = self._change(lambda name: PRESETS[name].plan())

        def presets() -> list[Item | str]:
            items: list[Item | str] = []
            for group, names in groupby(PRESETS, lambda name: PRESETS[name].group):
                titles = {name: PRESETS[name].title for name in names}
                items += [
                    tr(group),
                    *(
                        Item(name, tr(title), partial(choose, name), chosen=title == plan.title)
                        for name, title in titles.items()
                        if choose
                    ),
                ]
            return items

        menu_button(
            ui,
            "train:preset",
            rows.cut_top(34, 10),
            tr(plan.title) or tr("Presets and lessons"),
            choose and presets,
        )
        self._explain("train:preset", tr("Ready-made runs, each with something to watch for."))
        heading(ui, rows, tr("Game"))
        change = self._change(
            lambda name: plan if name == plan.rules.name else Plan.usual(rules_named(name))
        )
        dropdown(ui, "train:game", rows.cut_top(34, 10), game_titles(), plan.rules.name, change)
        heading(ui, rows, tr("Learner"))
        change = self._change(
            lambda name: plan if name == learner else Plan.usual(plan.rules, name)
        )
        segmented(
            ui,
            "train:learner",
            rows.cut_top(34, 10),
            {name: tr(title) for name, title in LEARNER_TITLES.items()},
            learner,
            change,
        )
        self._explain("train:learner", tr(_LEARNERS[learner]))
        for name, words in _LEARNERS.items():
            self._explain(f"train:learner:{name}", tr(words))

    def _opponents(self, *first: str) -> dict[str, str]:
        rules = self._plan.rules
        return {name: practice_label(name, rules) for name in (*first, *classic_opponents(rules))}

    def _draw_stage(self, index: int) -> None:
        ui = self._ui
        rows = self._rows
        plan = self._plan
        stages = plan.settings.stages
        tag = f"-{index + 1}" if index else ""
        stage = stages[index]
        heading(
            ui,
            rows,
            tr("Stage {number} is against", number=index + 1)
            if len(stages) > 1
            else tr("Practises against"),
        )
        line = rows.cut_top(34, 8)
        if len(stages) > 1:
            remove = self._change(partial(plan.with_stage, index))
            place = line.cut_right(34, 6)
            button(
                ui, f"train:remove{tag}", place, "", remove and partial(remove, None), icon="close"
            )
        change = self._change(partial(plan.with_opponent, index))
        dropdown(ui, f"train:against{tag}", line, self._opponents(SELF), stage.against, change)
        self._explain(
            f"train:against{tag}", tr("Whom it plays while it learns. It takes both seats in turn.")
        )
        change = self._change(lambda games: plan.with_stage(index, Stage(stage.against, games)))
        self._number(f"train:games{tag}", GAME_COUNT, stage.games, change)

    def _draw_advanced(self) -> None:
        ui = self._ui
        rows = self._rows
        plan = self._plan
        settings = plan.settings
        stages = plan.settings.stages
        add = (
            self._change(partial(plan.with_stage, len(stages)))
            if len(stages) < MOST_STAGES
            else None
        )
        place = rows.cut_top(32, 10)
        button(
            ui,
            "train:add",
            place,
            tr("Add a stage"),
            add and partial(add, stages[-1]),
            style=SMALL_STRONG,
        )
        self._explain(
            "train:add",
            tr("A run can go through several opponents, each for its own number of games."),
        )
        heading(ui, rows, tr("The graph tests it against"))
        change = self._change(partial(plan.with_setting, "measure"))
        dropdown(
            ui, "train:measure", rows.cut_top(34, 10), self._opponents(), settings.measure, change
        )
        self._explain(
            "train:measure", tr("The opponent in the test games, which it never learns from.")
        )
        hidden = {*_BASIC, "epsilon_end"} if settings.exploration == "constant" else set(_BASIC)
        for option in options(settings.learner):
            if option.name not in hidden:
                self._setting(option)
        change = self._change(lambda on: replace(plan, fresh_seed=on))
        place = rows.cut_top(30, 4).inset(2, 0)
        switch(ui, "train:fresh", place, tr("A new seed for each run"), plan.fresh_seed, change)
        self._explain(
            "train:fresh", tr("Off repeats the last run exactly, if nothing else has changed.")
        )

    def _setting(self, option: Option) -> None:
        ui = self._ui
        plan = self._plan
        name = f"train:{option.name}"
        value = getattr(plan.settings, option.name)
        locked = plan.start and option.name in _FIXED_ONCE_TRAINED
        change = None if locked else self._change(partial(plan.with_setting, option.name))
        if self._trainer and option.name in ADJUSTABLE:
            value = (
                round(self._trainer.epsilon, 3)
                if option.name == "epsilon"
                else self._trainer.live_settings.alpha
            )
            change = partial(self._trainer.adjust, option.name)
        if option.kind is bool:
            switch(ui, name, self._rows.cut_top(30, 4).inset(2, 0), tr(option.label), value, change)
        elif option.choices:
            ui.text(tr(option.label), self._rows.cut_top(24, 2).inset(2, 0))
            choices = (
                choice
                for choice in option.choices
                if choice != "natural" or plan.settings.learner in TABLES
            )
            labels = {choice: shown(choice) for choice in choices}
            segmented(ui, name, self._rows.cut_top(32, 8), labels, value, change)
        else:
            self._number(name, option, value, change)
        self._explain(name, tr(option.help))

    def _number(
        self, name: str, option: Option, value: float, change: Callable[[Any], None] | None
    ) -> None:
        ui = self._ui
        stops = _STOPS.get(option.name)
        if option.name == "alpha" and self._plan.settings.learner not in TABLES:
            stops = _NETWORK_RATES
        line = self._rows.cut_top(24 if stops else 28, 0 if stops else 5)
        box = line.cut_right(104 if option.high > 1000 else 66, 4)
        ui.text(tr(option.label) + _SYMBOLS.get(option.name, ""), line.inset(2, 0))

        def parse(typed: str) -> Any:
            return option.parse(without_grouping(typed) if option.kind is int else typed)

        if change:
            text = shown(value)
            quiet = bool(stops)
            field(ui, f"{name}:value", box, text, lambda typed: change(parse(typed)), quiet=quiet)
        else:
            ui.text(shown(value), box.inset(6, 0), BODY, ui.theme.muted, "right")
        if stops:
            slider(ui, name, self._rows.cut_top(22, 5).inset(2, 0), stops, value, change)
        self._explain(name, tr(option.help))

    def _change(self, make: Callable[[Any], Plan]) -> Callable[[Any], None] | None:
        def change(value: Any) -> None:
            try:
                self._owner.plan = make(value)
            except InputError as error:
                self._services.notices.refuse(error)

        return None if self._locked else change

    def _explain(self, name: str, words: str) -> None:
        controls = self._ui.controls
        attended = controls.focused if controls.by_keyboard else controls.held or controls.hovered
        if f"{attended}:".startswith(f"{name}:"):
            self.explanation = words
