"""Experiments in the window: the form, runs in other processes, and the comparison on show."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Final, NamedTuple

from ...bridge import LEARNERS, OPTIONS, SELF, CancelToken, InputError
from ...formats.curves import GrowingCurves, RunCurve, Test, read_curves, without_copies
from ...rules.catalogue import GAMES
from ...storage.atomic import new_id, write_file
from ...text.translation import tr
from ...training.comparison import Comparison, Group
from ...training.defaults import classic_opponents
from ...training.experiment import Trial, TrialResult, lesson_trials, run_trials, trials
from ...training.legends import experiment_title, legend
from ...training.plan import Plan
from ...training.presets import LESSONS
from ...training.values import split_values
from ..notices import Notices
from ..saver import Saver
from ..tasks import Task, Tasks
from .library import Listing
from .series import Series

_USUAL_GAMES: Final = 50_000
_MOST_LISTED: Final = 100  # of the stored experiments; each has to be opened for its title
_USUAL_VALUES: Final = {
    "gamma": "0.5, 0.9, 1",
    "epsilon": "0.05, 0.3, 1",
    "epsilon-end": "0, 0.1, 0.5",
    "trace": "0, 0.5, 0.9",
    "initial": "-1, 0, 1",
    "games": "2000, 10000, 50000",
    "width": "32, 128",
}


class StoredExperiment(NamedTuple):
    """An experiment that can be opened again."""

    path: Path
    title: str
    written: datetime


def last_test(agent: Listing) -> Test | None:
    """Return how an agent's last run was measured, or None if it has not practised."""
    info = agent.info
    return Test(info.game, *info.runs[-1].settings.test) if info.games else None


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
        # What is on show.
        self.comparison: Comparison | None = None
        self._own: Comparison | None = None  # the part of it that is not from `files`
        self.files: dict[Path, list[RunCurve]] = {}  # that were opened, to go beside our runs
        self.shown_files: list[Path] = []
        self.lesson = ""  # its name, if it is one
        self.agents: list[str] = []  # by their ids, if it is made of saved runs
        self.wanted = 0  # runs, if it was started here
        self.chosen_view = "score"
        self._finished: dict[int, RunCurve] = {}

    @property
    def view(self) -> str | None:
        """The chosen view, or another if the comparison lacks it; None if it has none."""
        views = self.comparison.views if self.comparison else []
        return self.chosen_view if self.chosen_view in views else next(iter(views), None)

    @property
    def done(self) -> int:
        return len(self._finished)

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
        if self.setting == "learner":
            return ", ".join(LEARNERS)
        if self.setting == "against":
            easiest, _, minimax, _ = classic_opponents(self.plan.rules)
            return f"{SELF}, {easiest}, {minimax}"
        option = OPTIONS[self.setting.replace("-", "_")]
        return ", ".join(option.words) or str(getattr(settings, option.name))

    def start(self) -> None:
        """Run the experiment that the form describes."""
        try:
            values = split_values(self.setting, self.values)
            wanted = trials(self.plan.seeded(), [(self.setting, values)], self.seeds)
        except InputError as error:
            self._notices.refuse(error)
            return
        # Whom a run practises against shows best in its results against the others.
        self._start([trial._replace(report=self.setting == "against") for trial in wanted])

    def start_lesson(self, name: str) -> None:
        """Run a lesson, in place of any experiment that is going."""
        self._start(lesson_trials(name))

    def stored(self) -> list[StoredExperiment]:
        """Return the latest experiments, the newest first. A damaged one has its file's name."""
        found = []
        with suppress(OSError):
            for path in sorted(self._folder.glob("[!.]*.csv"), reverse=True)[:_MOST_LISTED]:
                title = path.name
                with suppress(InputError):
                    title = experiment_title(next(read_curves(path, most_rows=1)))
                written = datetime.fromtimestamp(path.stat().st_mtime)
                found.append(StoredExperiment(path, title, written))
        return found

    def reopen(self, path: Path) -> None:
        """Show the runs in a CSV file."""

        def show(comparison: Comparison) -> None:
            self._show(comparison, comparison.curves[0].fact("lesson"))

        self._tasks.start(self.lane, lambda _: Comparison.of(read_curves(path)), show)

    def compare(self, agents: Sequence[Listing]) -> None:
        """Show the last runs of saved agents."""
        view = self.chosen_view
        self._show(Comparison.of_agents(one.info for one in agents) if agents else None)
        self.agents = [one.id for one in agents]
        self.chosen_view = view

    def open_file(self, path: Path, agents: Sequence[Listing], then: Callable[[], object]) -> None:
        """Show a CSV file's runs beside those on show, or else the latest agent tested alike."""

        def show(curves: list[RunCurve]) -> None:
            self.files[path] = curves
            self.show_file(path, True)
            alike = [one for one in agents if last_test(one) == curves[0].test]
            ours = curves[0].fact("learner") in LEARNERS
            if alike and not (self._own or self.wanted or ours):
                self.compare(alike[:1])
            then()

        self._tasks.start("transfers", lambda _: list(read_curves(path)), show)

    def show_file(self, path: Path, on: bool) -> None:
        """Add or remove an opened file. Runs that were tested in another way make room for it."""
        test = self.files[path][0].test
        kept = [one for one in self.shown_files if one != path and self.files[one][0].test == test]
        self.shown_files = [*kept, path] if on else kept
        if self._own and self._own.test != test and not self.running:
            self._show(None)
        self._combine()

    def _combine(self) -> None:
        own = self._own
        self.shown_files = [
            path for path in self.shown_files if not own or self.files[path][0].test == own.test
        ]
        curves = without_copies(curve for path in self.shown_files for curve in self.files[path])
        opened = Comparison.of(curves) if curves else None
        self.comparison = own.beside(opened) if own and opened else own or opened

    def _show(self, comparison: Comparison | None, lesson: str = "") -> None:
        self._own = comparison
        self._combine()
        self.lesson = lesson if lesson in LESSONS else ""
        self.chosen_view = LESSONS[lesson].view if self.lesson else "score"
        self.agents = []
        self.wanted = 0
        self._finished = {}

    def _start(self, wanted: list[Trial]) -> None:
        self.stop()
        self.shown_files = []
        self._show(None, wanted[0].lesson)
        self.wanted = len(wanted)
        self._token = CancelToken()
        self._tasks.start(self.lane, partial(self._run, wanted, self._token), lambda _: None)

    def _run(self, wanted: list[Trial], token: CancelToken, task: Task) -> None:
        path = self._folder / f"{new_id()}.csv"
        curves = GrowingCurves()

        def save() -> None:
            write_file(path, curves.csv())

        for index, result in run_trials(wanted, token):
            curves.add(index, result.curve)
            task.report(self._add, token, index, result)
            task.report(partial(self._saver.write, path, save, lane="agents"))

    def _add(self, token: CancelToken, index: int, result: TrialResult) -> None:
        if token is not self._token:  # another experiment has taken its place
            return
        self._finished[index] = result.curve
        self._own = Comparison.of(self._finished[index] for index in sorted(self._finished))
        self._combine()
        if result.failure:
            self._notices.warn(result.failure)
        if result.diverged:
            group = Group((result.curve,))
            self._notices.say(
                lambda: tr("A run with {values} diverged, and stopped early.", values=legend(group))
            )
