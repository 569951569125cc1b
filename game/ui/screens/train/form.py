"""The settings of a training run."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Final, Protocol

import numpy as np

from ....app.lab.trainer import Trainer
from ....app.services import Services
from ....bridge import (
    ADJUSTABLE,
    GAME_COUNT,
    LEARNERS,
    MOST_STAGES,
    NEVER,
    OPTIONS,
    SELF,
    CancelToken,
    InputError,
    Option,
    Stage,
)
from ....players.factory import player_named, practice_opponents
from ....players.wording import practice_label
from ....rules import rules_named
from ....text.numbers import duration
from ....text.results import game_titles
from ....text.translation import phrases, tr, tr_n, without_grouping
from ....training.defaults import classic_opponents, default_settings, games_against, usual_seconds
from ....training.plan import Plan, is_guest
from ....training.request import opponent_name
from ....training.wording import shown
from ...blocks import line, place_top
from ...context import Ui
from ...layout import Area
from ...metrics import Height, Icon, Space
from ...theme import BODY, SMALL, SMALL_STRONG
from ...widgets.buttons import button, heading, segmented, switch
from ...widgets.field import field
from ...widgets.graph import SYMBOLS
from ...widgets.popups import dropdown
from ...widgets.slider import slider
from ..people import ask_for_name
from .controls import SLIDER_HEIGHT, icon_button

_TWENTIETHS: Final = [step / 20 for step in range(21)]
_STOPS: Final[dict[str, Sequence[float]]] = {
    "games": [digit * 10**power for power in range(3, 8) for digit in (1, 2, 3, 5)],
    "gamma": [*_TWENTIETHS[:-1], 0.97, 0.99, 1.0],
    "epsilon": _TWENTIETHS,
    "epsilon_end": [0.0, 0.01, 0.02, *_TWENTIETHS[1:]],
}
_BASIC: Final = ("alpha", "gamma", "epsilon")
_FIXED_ONCE_TRAINED: Final = ("symmetry", "width")
_LENGTHS: Final = phrases({False: "Quick", True: "Long"})
_EXPLANATIONS: Final = phrases(
    {
        "afresh": "Start from nothing instead.",
        "lessons": "Ready-made comparisons for a class. Each runs with one click.",
        "length": "A long run makes a stronger agent. Stopping early keeps what it has learned.",
        "against": "Whom it plays while it learns. It takes both seats in turn.",
        "add": "A run can go through several opponents, each for its own number of games.",
        "measure": "The opponent in the test games, which it never learns from.",
        "fresh": "Off repeats the last run exactly, if nothing else has changed.",
    }
)
_ANOTHER: Final = "another"  # in a menu of opponents
_HOW_TO_NAME: Final = phrases(
    "Type a name such as oak, policy:FILE, py:FILE or cmd:COMMAND. "
    "The last two run that program, so name only one that you trust."
)
_TIMING_TOPIC: Final = "timing"
_Change = Callable[..., None] | None  # None locks a control


class HasPlan(Protocol):
    """Whatever holds the plan that a form changes."""

    plan: Plan


@dataclass
class Form:
    """Edits its owner's plan."""

    services: Services
    owner: HasPlan
    brief: bool = False  # whether it offers Quick and Long, with every number folded away
    unfolded: bool = False  # whether the advanced settings show
    _locked: bool = False  # as it was last drawn

    def draw(self, ui: Ui, rows: Area, locked: bool, trainer: Trainer | None = None) -> None:
        """Cut the form off the top of the rows.

        A locked form still passes changes of the learning rate and exploration to a `trainer`.
        """
        self._locked = locked
        _Controls(self, ui, rows, self.owner.plan, locked, trainer if locked else None).draw()

    def choose_opponent(self, index: int, against: str) -> None:
        """Set a stage's opponent. A program is first run in the background, to learn its speed."""
        plan = self.owner.plan
        notices = self.services.notices

        def usual_games(token: CancelToken) -> int:
            usual = default_settings(plan.rules, plan.settings.learner)
            return games_against(plan.rules, usual, against, practice_opponents(plan.rules, token))

        def apply(games: int) -> None:
            notices.clear(_TIMING_TOPIC)
            now = self.owner.plan
            same = now.rules is plan.rules and now.settings.stages == plan.settings.stages
            if same and not self._locked:
                self.owner.plan = now.with_opponent(index, against, games)

        def fail(error: Exception) -> None:
            notices.clear(_TIMING_TOPIC)
            notices.fail(error)

        if not is_guest(against):
            apply(usual_games(NEVER))
            return
        name = practice_label(against, plan.rules)
        words = phrases("Trying {name}, to see how many games there is time for…")
        notices.say(lambda: tr(words, name=name), seconds=math.inf, topic=_TIMING_TOPIC)
        self.services.tasks.start("thinking", usual_games, apply, fail)


@dataclass
class _Controls:
    """The form during one frame."""

    form: Form
    ui: Ui
    rows: Area
    plan: Plan
    locked: bool
    trainer: Trainer | None

    def draw(self) -> None:
        ui = self.ui
        if start := self.form.services.library.name_of(self.plan.start):
            self._draw_start(start)
        else:
            self._draw_kind()
        brief = self.form.brief and not (start or self.locked)
        if brief:
            self._draw_length()
        else:
            self._draw_basics()
        unfolded = self.form.unfolded
        strip = self._row()
        button(
            ui, "train:advanced", strip, "", partial(setattr, self.form, "unfolded", not unfolded)
        )
        strip = strip.inset(Space.SMALL, 0)
        arrow = strip.cut_left(Icon.SMALL, Space.SMALL).center
        ui.icon("chevron", arrow, Icon.SMALL, ui.theme.muted, turns=1 if unfolded else 0)
        ui.text(tr("Advanced settings"), strip, SMALL_STRONG)
        if unfolded and brief:
            self._draw_basics()
        if unfolded:
            self._draw_advanced()

    def _draw_basics(self) -> None:
        for index, stage in enumerate(self.plan.settings.stages):
            self._draw_stage(index, stage)
        for name in _BASIC:
            self._draw_option(OPTIONS[name])

    def _draw_length(self) -> None:
        """Draw the choice of Quick or Long. Neither is lit once a setting has been changed."""
        plan = self.plan
        learner = plan.settings.learner
        labels = {long: tr(words) for long, words in _LENGTHS.items()}
        chosen = next((long for long in labels if plan.is_usual(long)), None)
        change = self._change(partial(Plan.usual, plan.rules, learner))
        segmented(self.ui, "train:length", self._row(tr("How long")), labels, chosen, change)
        words = tr_n("One game of practice", "{count:,} games of practice", plan.settings.games)
        if chosen is not None and (seconds := usual_seconds(plan.rules, learner, chosen)):
            words = tr("{games}, about {time}", games=words, time=duration(seconds))
        place_top(self.rows, line(self.ui, words, SMALL, self.ui.theme.muted), Space.MEDIUM)

    def _row(self, title: str = "") -> Area:
        """Return the place for the next control, below its heading if it has one."""
        if title:
            heading(self.ui, self.rows, title)
        return self.rows.cut_top(Height.ROW, Space.SMALL)

    def _draw_start(self, name: str) -> None:
        strip = self._row(tr("Goes on from"))
        afresh = self._change(lambda: replace(self.plan, start=None))
        icon_button(self.ui, "train:afresh", strip, "close", afresh)
        self.ui.text(name, strip)

    def _draw_kind(self) -> None:
        """Draw the choices of game and learner."""
        ui = self.ui
        plan = self.plan
        game = plan.rules.name
        learner = plan.settings.learner
        usual = partial(Plan.usual, long=plan.is_usual(long=True))
        change = self._change(lambda name: plan if name == game else usual(rules_named(name)))
        dropdown(ui, "train:game", self._row(tr("Game")), game_titles(), game, change)
        change = self._change(lambda name: plan if name == learner else usual(plan.rules, name))
        titles = {name: tr(spec.title) for name, spec in LEARNERS.items()}
        segmented(ui, "train:learner", self._row(tr("Learner")), titles, learner, change)

    def _draw_opponent(
        self, name: str, place: Area, first: str, chosen: str, choose: Callable[[str], None]
    ) -> None:
        """Draw a menu of opponents, whose last line asks for any other by its name."""
        ui = self.ui
        rules = self.plan.rules
        names = dict.fromkeys((first, *classic_opponents(rules), chosen))
        labels = {one: practice_label(one, rules) for one in names}
        labels[_ANOTHER] = tr("Another player…")

        def accept(typed: str) -> None:
            other = opponent_name(typed.strip())
            if other != first:
                player_named(other, rules, np.random.default_rng()).close()  # to refuse a wrong one
            choose(other)

        def pick(one: str) -> None:
            if one == _ANOTHER:
                ask_for_name(ui, tr("Another player"), "", accept, tr(_HOW_TO_NAME))
            elif one != chosen:
                choose(one)

        dropdown(ui, name, place, labels, chosen, None if self.locked else pick)

    def _draw_stage(self, index: int, stage: Stage) -> None:
        plan = self.plan
        tag = f"-{index + 1}" if index else ""
        if len(plan.settings.stages) > 1:
            strip = self._row(tr("Stage {number} is against", number=index + 1))
            remove = self._change(partial(plan.with_stage, index, None))
            icon_button(self.ui, f"train:remove{tag}", strip, "close", remove)
        else:
            strip = self._row(tr("Practises against"))
        choose = partial(self.form.choose_opponent, index)
        self._draw_opponent(f"train:against{tag}", strip, SELF, stage.against, choose)
        change = self._change(lambda games: plan.with_stage(index, Stage(stage.against, games)))
        self._draw_number(f"train:games{tag}", GAME_COUNT, stage.games, change)

    def _draw_advanced(self) -> None:
        ui = self.ui
        plan = self.plan
        settings = plan.settings
        count = len(settings.stages)
        add = self._change(partial(plan.with_stage, count, settings.stages[-1]))
        add = add if count < MOST_STAGES else None
        button(ui, "train:add", self._row(), tr("Add a stage"), add, style=SMALL_STRONG)
        place = self._row(tr("The graph tests it against"))
        choose = partial(self._apply, plan.with_setting, "measure")
        usual = default_settings(plan.rules, settings.learner).measure
        self._draw_opponent("train:measure", place, usual, settings.measure, choose)
        if plan.rules.handicaps:
            self._draw_option(OPTIONS["test_handicap"])
        hidden = [*_BASIC, "test_handicap"]
        if settings.exploration == "constant":
            hidden.append("epsilon_end")
        for option in settings.spec.options:
            if option.name not in hidden:
                self._draw_option(option)
        change = self._change(lambda on: replace(plan, fresh_seed=on))
        switch(
            ui, "train:fresh", self._row(), tr("A new seed for each run"), plan.fresh_seed, change
        )

    def _draw_option(self, option: Option) -> None:
        plan = self.plan
        name = f"train:{option.name}"
        value = getattr(plan.settings, option.name)
        change = self._change(partial(plan.with_setting, option.name))
        if plan.start and option.name in _FIXED_ONCE_TRAINED:
            change = None
        elif self.trainer and option.name in ADJUSTABLE:
            live = {
                "alpha": self.trainer.live_settings.alpha,
                "epsilon": round(self.trainer.epsilon, 3),
            }
            value = live[option.name]
            change = partial(self.trainer.adjust, option.name)
        if option.kind is bool:
            switch(self.ui, name, self._row(), tr(option.label), value, change)
        elif option.choices:
            place_top(self.rows, line(self.ui, tr(option.label)), Space.TIGHT)
            labels = {choice: shown(choice) for choice in plan.settings.spec.choices(option)}
            segmented(self.ui, name, self._row(), labels, value, change)
        else:
            self._draw_number(name, option, value, change)

    def _draw_number(self, name: str, option: Option, value: float, change: _Change) -> None:
        """Draw a label and a field, and below them a slider if the option has round values."""
        ui = self.ui
        stops = self.plan.settings.spec.rates if option.name == "alpha" else _STOPS.get(option.name)
        strip = self.rows.cut_top(ui.leading(BODY) + Space.TIGHT) if stops else self._row()
        widest = "000,000,000" if option.high > 1000 else "0.0000"
        box = strip.cut_right(ui.width(widest) + Space.WIDE, Space.TIGHT)
        symbol = f" ({SYMBOLS[option.name]})" if option.name in SYMBOLS else ""
        ui.text(tr(option.label) + symbol, strip)
        if change:
            commit = partial(_commit, option, change)
            field(ui, f"{name}:value", box, shown(value), commit, quiet=bool(stops))
        else:
            ui.text(shown(value), box.inset(Space.SMALL, 0), BODY, ui.theme.muted, "right")
        if stops:
            slider(ui, name, self.rows.cut_top(SLIDER_HEIGHT, Space.SMALL), stops, value, change)

    def _change(self, make: Callable[..., Plan]) -> _Change:
        """Return a control's callback, which replaces the plan by what `make` returns."""
        return None if self.locked else partial(self._apply, make)

    def _apply(self, make: Callable[..., Plan], *given: Any) -> None:
        try:
            self.form.owner.plan = make(*given)
        except InputError as error:
            self.form.services.notices.refuse(error)


def explanation(ui: Ui, plan: Plan) -> str:
    """Return what the form's setting that the user is at does, or an empty string."""
    controls = ui.controls
    attended = controls.focused if controls.by_keyboard else controls.held or controls.hovered
    # A control's id has the setting's name, and may go on with a stage's number and a part.
    found = re.fullmatch(r"train:(\w+)(?:-\d+)?(?::(.*))?", attended or "")
    if not found:
        return ""
    name, part = found.groups()
    if name == "learner":
        return tr(LEARNERS.get(part, plan.settings.spec).summary)
    option = GAME_COUNT if name == "games" else OPTIONS.get(name)
    return tr(_EXPLANATIONS.get(name, option.help if option else ""))


def _commit(option: Option, change: Callable[..., None], typed: str) -> None:
    change(option.parse(without_grouping(typed) if option.kind is int else typed))
