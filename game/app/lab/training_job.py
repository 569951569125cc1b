"""The part of a training run that works on the training thread."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from ...bridge import Agent, Progress, Training, Update
from ...rules.grid import GridRules
from ...training.insight import Opinions, opinions_of
from ...training.loop import TrainingLoop
from ...training.pace import Pace
from ..tasks import Task

_GAMES_TO_A_CHANGE: Final = 200  # after which "next change" gives up
_SMOOTHING: Final = 0.1  # the weight of the latest batch in the estimate of the speed


class NumberedUpdate(NamedTuple):
    """One update of a table, and the number of the game that it came from."""

    game: int
    update: Update


class Listeners(NamedTuple):
    """The functions that receive the job's reports, on the main thread."""

    progressed: Callable[[Progress, Training, float], object]  # with the seconds that are left
    measured: Callable[[Opinions], object]
    stepped: Callable[[list[NumberedUpdate], bool], object]  # with whether a change was asked for
    failed: Callable[[Exception], object]
    practised: Callable[[], object]  # only the report card is still to come


@dataclass
class TrainingJob:
    """Drives a run at the pace that the window sets, and reports how it goes."""

    _rules: GridRules
    _loop: TrainingLoop
    _pace: Pace
    _task: Task
    _listeners: Listeners
    _batch_began: float = field(default_factory=time.perf_counter)
    _games_before_batch: int = 0
    _seconds_per_game: float = 0.0

    def train(self) -> Agent:
        """Return the agent with what it has learned, even if its practice ended in an error."""
        try:
            self._loop.practise(self._after_batch)
        except Exception as error:
            self._task.report(self._listeners.failed, error)
        self._task.report(self._listeners.practised)
        return self._loop.result(self._pace.report_token)

    def _report(self, progress: Progress) -> None:
        left = self._pace.seconds_left(self._loop.run, self._seconds_per_game)
        self._task.report(self._listeners.progressed, progress, self._loop.run.training, left)

    def _after_batch(self, progress: Progress) -> bool:
        """Report, wait for as long as the pace asks, and return whether to carry on."""
        run = self._loop.run
        worked = time.perf_counter() - self._batch_began
        if run.games > self._games_before_batch and not progress.early:
            latest = worked / (run.games - self._games_before_batch)
            weight = _SMOOTHING if self._seconds_per_game else 1
            self._seconds_per_game += weight * (latest - self._seconds_per_game)
        self._report(progress)
        if progress.point:
            opinions = opinions_of(run.learner.policy, self._rules, run.games)
            self._task.report(self._listeners.measured, opinions)
        if progress.share < 1:
            self._pace.wait(progress, worked)
            self._obey_pause()
            self._pace.adjust(run)
        self._batch_began = time.perf_counter()
        self._games_before_batch = run.games
        return not self._pace.token.cancelled

    def _obey_pause(self) -> None:
        while self._pace.paused and not self._pace.token.cancelled:
            if self._pace.stepping:
                self._step()
            else:
                self._loop.checkpoint()  # a pause may last for ever
                self._pace.wait_while_paused()

    def _step(self) -> None:
        """Practise one game, or as many as it takes to change a value, and report the updates."""
        run = self._loop.run
        pace = self._pace
        pace.adjust(run)
        steps: list[NumberedUpdate] = []
        to_change = pace.to_change
        for _ in range(_GAMES_TO_A_CHANGE if to_change else 1):
            steps += [NumberedUpdate(run.games, update) for update in run.single_game()]
            if pace.token.cancelled or any(step.update.changed for step in steps):
                break
        share = run.games / run.settings.games
        pace.set(stepping=False)
        if share >= 1 and not steps:
            pace.stop()
        self._report(Progress(run.games, share, None, True))
        self._task.report(self._listeners.stepped, steps, to_change)
