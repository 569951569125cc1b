"""An experiment in the window: its form, its runs in other processes, and their results."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Final

from ...bridge import OPTIONS, SELF, AgentInfo, InputError
from ...formats.curves import GrowingCurves
from ...players.factory import practice_depth
from ...rules.catalogue import GAMES
from ...storage.atomic import new_id, write_file
from ...text.translation import tr
from ...training.defaults import classic_opponents
from ...training.experiment import Trial, TrialResult, run_trials, trials
from ...training.plan import Plan
from ...training.values import split_values
from ..notices import Notices
from ..saver import Saver
from ..tasks import Task, Tasks
from .series import Series

_USUAL_GAMES: Final = 50_000
_USUAL_VALUES: Final = {
    "gamma": "0.5, 0.9, 1",
    "epsilon": "0.05, 0.3, 1",
    "epsilon-end": "0, 0.1, 0.5",
    "trace": "0, 0.5, 0.9",
    "initial": "-1, 0, 1",
    "games": "2000, 10000, 50000",
    "width": "32, 128",
}


class Experiments(Series):
    """Runs one experiment at a time. Each run goes into a CSV file in `folder` as it finishes."""

    lane = "experiments"

    def __init__(self, folder: Path, tasks: Tasks, saver: Saver, notices: Notices) -> None:
        super().__init__(folder, tasks, saver, notices)
        usual = Plan.usual(GAMES["tictactoe"])
        stages = usual.settings.stretched(_USUAL_GAMES)
        self.plan = replace(usual.changed(stages=stages), fresh_seed=False)
        self.setting = "alpha"
        self.values = self._usual_values()
        self.seeds = 5
        self.wanted = 0  # runs
        self._finished: dict[int, AgentInfo] = {}

    @property
    def results(self) -> list[AgentInfo]:
        return [self._finished[index] for index in sorted(self._finished)]

    def vary(self, setting: str) -> None:
        """Choose the setting, with some values that are worth trying."""
        self.setting = setting
        self.values = self._usual_values()

    def _usual_values(self) -> str:
        settings = self.plan.settings
        if self.setting in _USUAL_VALUES:
            return _USUAL_VALUES[self.setting]
        if self.setting == "alpha":
            return ", ".join(map(str, settings.spec.trial_rates))
        if self.setting == "against":
            easiest, _, minimax, _ = classic_opponents(self.plan.rules)
            return f"{SELF}, {easiest}, {minimax}"
        option = OPTIONS[self.setting.replace("-", "_")]
        return ", ".join(option.words) or str(getattr(settings, option.name))

    def start(self) -> None:
        try:
            values = split_values(self.setting, self.values)
            wanted = trials(self.plan.seeded(), [(self.setting, values)], self.seeds)
        except InputError as error:
            self._notices.refuse(error)
            return
        self.wanted = len(wanted)
        self._finished = {}
        path = self._folder / f"{new_id()}.csv"
        self._begin(
            partial(self._run, wanted, path),
            path,
            lambda: tr("The curves are kept in {folder}", folder=self._folder),
        )

    def _run(self, wanted: list[Trial], path: Path, task: Task) -> None:
        curves = GrowingCurves(practice_depth)

        def save() -> None:
            write_file(path, curves.csv())

        for index, result in run_trials(wanted, self._token):
            curves.add(index, result.info)
            task.report(self._add, index, result)
            task.report(partial(self._saver.write, path, save, lane="agents"))

    def _add(self, index: int, result: TrialResult) -> None:
        self._finished[index] = result.info
        if result.diverged:
            self._notices.say(
                lambda: tr(
                    "A run with {values} diverged, and stopped early.", values=result.info.name
                )
            )
