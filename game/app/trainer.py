"""A training run in the background, as the window sees it."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal

from ..bridge import TABLES, Agent, AgentInfo, Message, Policy, Progress, Run, Tally, Training, Update
from ..players.factory import practice_opponents
from ..storage.atomic import new_id
from ..text.translation import tr
from ..training.loop import TrainingLoop, TrainingNews
from ..training.pace import Pace
from ..training.plan import Plan
from .library import Library
from .notices import Notices
from .tasks import Task, Tasks


class Trainer:
    """One run. Its attributes belong to the main thread, to which the job reports."""

    def __init__(
        self, plan: Plan, name: str, library: Library, tasks: Tasks, notices: Notices, paused: bool
    ) -> None:
        self.rules, self.settings, self.name, self.id = plan.rules, plan.settings, name, new_id()
        self.pace = Pace(paused)
        self.policy: Policy | None = None
        self.training = Training(plan.settings, (), Tally())
        self.progress = Progress(0, 0.0, None, True)
        self.seconds_left: float | None = None
        self.full = self._testing = self._done = False
        self.updates: list[Update] = []  # of the game that Step is going through
        self.shown_update = 0
        self._library, self._notices = library, notices
        start = library.loader(plan.start) if plan.start else lambda: None
        tasks.start("training", partial(self._train, start), self._finished, self._finished)

    @property
    def state(self) -> Literal["running", "paused", "saving", "done"]:
        if self._done or self._testing or self.pace.stopping:
            return "done" if self._done else "saving"
        return "paused" if self.pace.paused else "running"

    @property
    def info(self) -> AgentInfo:
        """This run as far as it has got."""
        return AgentInfo(
            self.name, self.rules.name, self.rules.variant, self.settings.learner, runs=(self.training,)
        )

    @property
    def update(self) -> Update | None:
        return self.updates[self.shown_update] if self.updates and self.state == "paused" else None

    def pause(self, paused: bool) -> None:
        self.updates = []
        self.pace.set(paused=paused)

    def step(self) -> None:
        """Pause, and show a table's next update."""
        if self.shown_update + 1 < len(self.updates):
            self.shown_update += 1
        elif self.settings.learner in TABLES:
            self.pace.set(paused=True, stepping=True)

    def stop(self, skip_report: bool = False) -> None:
        """End the run. What it has learned is kept."""
        self.pace.set(stopping=True, closing=skip_report)

    def _show(self, facts: dict[str, object]) -> None:
        vars(self).update(facts)

    def _begun(self, policy: Policy) -> None:
        self.policy = policy
        self._library.hold(self.id, Agent(replace(self.info, runs=()), policy))

    def _tell(self, news: Message) -> None:
        self.full |= news.reason is TrainingNews.TABLE_FULL
        (self._notices.refuse if news.reason is TrainingNews.TABLE_FULL else self._notices.warn)(news)

    def _failed(self, error: Exception) -> None:
        self._notices.fail(error, tr("Training has stopped."))

    def _finished(self, result: Agent | Exception) -> None:
        self._done = True
        if isinstance(result, Exception):
            self._failed(result)
        else:
            self.policy, self.training = result.policy, result.info.runs[-1]
            self._library.save(self.id, result)

    def _train(self, start: Callable[[], Agent | None], task: Task) -> Agent:
        """The job, on the training thread."""
        pace = self.pace
        run = Run(
            self.rules, self.settings, practice_opponents(self.rules), None, start(), lambda: pace.stopping
        )
        loop = TrainingLoop(run, self.name, self._library.path(self.id), partial(task.report, self._tell))
        task.report(self._begun, run.learner.policy)
        began, games, seconds_per_game = time.perf_counter(), 0, 0.0

        def carry_on(progress: Progress) -> bool:
            nonlocal began, games, seconds_per_game
            worked = time.perf_counter() - began
            if run.games > games and not progress.early:
                rate = worked / (run.games - games)
                seconds_per_game += (rate - seconds_per_game) * (0.1 if seconds_per_game else 1)
            training, left = (
                Training(run.settings, tuple(run.curve), run.chance),
                pace.seconds_left(run, seconds_per_game),
            )
            task.report(self._show, {"progress": progress, "training": training, "seconds_left": left})
            if progress.share < 1:
                pace.wait(progress, worked)
                self._obey_pause(loop, task)
            began, games = time.perf_counter(), run.games
            return not pace.stopping

        try:
            loop.practise(carry_on)
        except Exception as error:  # what was learned is kept all the same
            task.report(self._failed, error)
        task.report(self._show, {"_testing": True})
        return loop.result(lambda: pace.closing)

    def _obey_pause(self, loop: TrainingLoop, task: Task) -> None:
        run, pace = loop.run, self.pace
        while pace.paused and not pace.stopping:
            if not pace.stepping:
                loop.checkpoint()  # a pause may last for ever
                pace.wait_while_paused()
                continue
            updates = run.single_game()
            progress = Progress(run.games, run.games / run.settings.games, None, True)
            pace.set(stepping=False)
            if progress.share >= 1 and not updates:
                pace.set(stopping=True)
            task.report(self._show, {"updates": updates, "shown_update": 0, "progress": progress})
