"""An experiment in the window: its form, its runs in other processes, and their results."""

import re
import threading
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Final

from ..bridge import OPTIONS, TABLES, AgentInfo, InputError
from ..formats.curves import curves_csv
from ..players.factory import practice_depth
from ..rules.catalogue import GAMES
from ..storage.atomic import new_id, write_file
from ..text.translation import tr
from ..training.experiment import Trial, run_trials, trials
from ..training.plan import Plan
from .notices import Notices
from .tasks import Task, Tasks

_USUAL_VALUES: Final = {
    "alpha": "0.02, 0.1, 0.5",
    "gamma": "0.5, 0.9, 1",
    "epsilon": "0.05, 0.3, 1",
    "epsilon-end": "0, 0.1, 0.5",
    "trace": "0, 0.5, 0.9",
    "initial": "-1, 0, 1",
    "games": "2000, 10000, 50000",
    "against": "self, random, minimax",
    "width": "32, 128",
}


def split_values(text: str) -> list[str]:
    """With spaces or semicolons between the values, and no point, a comma may be a decimal mark."""
    decimal_comma = re.search(r"[;\s]", text.strip()) and "." not in text
    return list(filter(None, re.split(r",?[;\s]+" if decimal_comma else r"[,;\s]+", text)))


class Experiments:
    """Runs one at a time. Its curves are kept as a CSV file in `folder`, even if it is stopped."""

    def __init__(self, folder: Path, tasks: Tasks, notices: Notices) -> None:
        self._folder, self._tasks, self._notices = folder, tasks, notices
        usual = Plan.usual(GAMES["tictactoe"])
        self.plan = replace(usual.changed(stages=usual.settings.stretched(50_000)), fresh_seed=False)
        self.setting, self.values, self.seeds = "alpha", _USUAL_VALUES["alpha"], 5
        self.wanted = 0  # runs
        self._finished: dict[int, AgentInfo] = {}
        self._stopping = threading.Event()

    @property
    def running(self) -> bool:
        return self._tasks.busy("experiments")

    @property
    def results(self) -> list[AgentInfo]:
        return [self._finished[index] for index in sorted(self._finished)]

    def vary(self, setting: str) -> None:
        """Choose the setting, with some values that are worth trying."""
        self.setting, settings = setting, self.plan.settings
        option = OPTIONS.get(setting.replace("-", "_"))
        if setting == "alpha" and settings.learner not in TABLES:
            self.values = "0.0003, 0.003, 0.03"
        elif option and setting not in _USUAL_VALUES:
            choices = ("on", "off") if option.kind is bool else option.choices
            self.values = ", ".join(choices) or str(getattr(settings, option.name))
        else:
            self.values = _USUAL_VALUES[setting]

    def start(self) -> None:
        try:
            wanted = trials(self.plan.seeded(), [(self.setting, split_values(self.values))], self.seeds)
        except InputError as error:
            self._notices.refuse(error)
            return
        self.wanted, self._finished = len(wanted), {}
        self._stopping.clear()
        self._tasks.start("experiments", partial(self._run, wanted), self._kept)

    def stop(self) -> None:
        self._stopping.set()

    def _run(self, wanted: list[Trial], task: Task) -> Path | None:
        finished = {}
        for index, result in run_trials(wanted, self._stopping.is_set):
            finished[index] = result.info
            task.report(self._finished.__setitem__, index, result.info)
            if result.diverged:
                words = tr("A run with {values} diverged, and stopped early.", values=result.info.name)
                task.report(self._notices.say, words)
        if not finished:
            return None
        infos, path = [finished[index] for index in sorted(finished)], self._folder / f"{new_id()}.csv"
        write_file(path, curves_csv(infos, practice_depth))
        return path

    def _kept(self, path: Path | None) -> None:
        if path:
            self._notices.say(tr("The curves are kept in {folder}", folder=path.parent), seconds=5)
