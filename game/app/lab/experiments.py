"""An experiment in the window: its form, its runs in other processes, and their results."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Final

from ...bridge import OPTIONS, SELF, TABLES, AgentInfo, CancelToken, InputError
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

_USUAL_VALUES: Final = {
    "alpha": "0.02, 0.1, 0.5",
    "gamma": "0.5, 0.9, 1",
    "epsilon": "0.05, 0.3, 1",
    "epsilon-end": "0, 0.1, 0.5",
    "trace": "0, 0.5, 0.9",
    "initial": "-1, 0, 1",
    "games": "2000, 10000, 50000",
    "width": "32, 128",
}


class Experiments:
    """Runs one at a time. Each run goes into a CSV file in `folder` as it finishes."""

    def __init__(self, folder: Path, tasks: Tasks, saver: Saver, notices: Notices) -> None:
        self._folder = folder
        self._tasks = tasks
        self._saver = saver
        self._notices = notices
        usual = Plan.usual(GAMES["tictactoe"])
        self.plan = replace(
            usual.changed(stages=usual.settings.stretched(50_000)), fresh_seed=False
        )
        self.setting = "alpha"
        self.values = _USUAL_VALUES["alpha"]
        self.seeds = 5
        self.wanted = 0  # runs
        self._finished: dict[int, AgentInfo] = {}
        self._token = CancelToken()

    @property
    def running(self) -> bool:
        return self._tasks.busy("experiments")

    @property
    def results(self) -> list[AgentInfo]:
        return [self._finished[index] for index in sorted(self._finished)]

    def vary(self, setting: str) -> None:
        """Choose the setting, with some values that are worth trying."""
        self.setting = setting
        settings = self.plan.settings
        option = OPTIONS.get(setting.replace("-", "_"))
        if setting == "alpha" and settings.learner not in TABLES:
            self.values = "0.0003, 0.003, 0.03"
        elif setting == "against":
            easiest, _, minimax, _ = classic_opponents(self.plan.rules)
            self.values = ", ".join((SELF, easiest, minimax))
        elif option and setting not in _USUAL_VALUES:
            choices = ("on", "off") if option.kind is bool else option.choices
            self.values = ", ".join(choices) or str(getattr(settings, option.name))
        else:
            self.values = _USUAL_VALUES[setting]

    def start(self) -> None:
        try:
            values = split_values(self.setting, self.values)
            wanted = trials(self.plan.seeded(), [(self.setting, values)], self.seeds)
        except InputError as error:
            self._notices.refuse(error)
            return
        self.wanted = len(wanted)
        self._finished = {}
        self._token = CancelToken()
        path = self._folder / f"{new_id()}.csv"
        self._tasks.start(
            "experiments", partial(self._run, wanted, path), partial(self._ended, path)
        )

    def stop(self) -> None:
        self._token.cancel()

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

    def _ended(self, path: Path, _: None) -> None:
        def tell(kept: bool) -> None:
            if kept:
                self._notices.say(
                    lambda: tr("The curves are kept in {folder}", folder=path.parent), seconds=5
                )

        self._tasks.start("agents", lambda _: path.exists(), tell)  # after the last write
