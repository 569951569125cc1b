"""A training run in the background, as the window sees it."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Final, Literal

from ...bridge import Agent, AgentInfo, Message, Policy, Progress, Tally, Training, Update
from ...storage.atomic import new_id
from ...text.translation import tr
from ...training.insight import Opinions
from ...training.loop import TrainingLoop, TrainingNews, rated_run
from ...training.pace import Pace
from ...training.plan import Plan
from ..notices import Notices
from ..tasks import Task, Tasks
from .library import Library
from .training_job import Listeners, NumberedUpdate, TrainingJob

_MOST_STEPS: Final = 2000  # that Back can go through
_MOST_OPINIONS: Final = 400


class Trainer:
    """One run, as the main thread holds it. A `TrainingJob` does the work and reports here."""

    def __init__(
        self, plan: Plan, name: str, library: Library, tasks: Tasks, notices: Notices, paused: bool
    ) -> None:
        self.plan = plan
        self.rules = plan.rules
        self.settings = plan.settings
        self.live_settings = plan.settings  # with the changes that have been made in mid-run
        self.name = name
        self.id = new_id()
        self.pace = Pace(paused)
        self.policy: Policy | None = None
        self.training = Training(plan.settings, (), Tally())
        self.progress = Progress(0, 0.0, None, True)
        self.seconds_left: float | None = None
        self.full = False  # whether its table has no room for more positions
        self.opinions: list[Opinions] = []
        self.steps: list[NumberedUpdate] = []  # since the pause began
        self.shown_step = -1
        self._late_state: Literal["saving", "done"] | None = None  # once the practice is over
        self._library = library
        self._notices = notices
        start = library.loader(plan.start) if plan.start else lambda: None
        tasks.start("training", partial(self._job, start), self._finished, self._ended_in_error)

    @property
    def state(self) -> Literal["running", "paused", "saving", "done"]:
        if self._late_state:
            return self._late_state
        if self.pace.token.cancelled:
            return "saving"
        return "paused" if self.pace.paused else "running"

    @property
    def practising(self) -> bool:
        return self.state in ("running", "paused")

    @property
    def can_step(self) -> bool:
        return self.practising and self.settings.spec.shows_updates

    @property
    def info(self) -> AgentInfo:
        """Return a description of the agent, with this run as far as it has got."""
        rules = self.rules
        learner = self.settings.learner
        return AgentInfo(self.name, rules.name, rules.variant, learner, runs=(self.training,))

    @property
    def update(self) -> Update | None:
        """Return the update that is on show during a pause, or None."""
        return self.steps[self.shown_step].update if self.steps and self.state == "paused" else None

    @property
    def epsilon(self) -> float:
        """Return the present rate of exploration, which a schedule lowers as the run goes on."""
        settings = self.live_settings
        if self.training.diagnostics and settings.epsilon != settings.epsilon_end:
            return self.training.diagnostics[-1].epsilon
        return settings.epsilon

    def pause(self, paused: bool) -> None:
        self.steps = []
        self.shown_step = -1
        self.pace.set(paused=paused)

    def step(self, to_change: bool = False) -> None:
        """Pause, and show a table's next update, or the next that changes a value."""
        if not self._show_next(to_change) and self.can_step:
            self.pace.set(paused=True, stepping=True, to_change=to_change)

    def step_back(self) -> None:
        self.shown_step = max(0, self.shown_step - 1)

    def adjust(self, name: str, value: float) -> None:
        """Change the learning rate or the exploration from the next game on."""
        self.live_settings = self.live_settings.adjusted(name, value)
        self.pace.adjustments.append((name, value))

    def stop(self, skip_report: bool = False) -> None:
        """End the run. What it has learned is kept."""
        self.pace.stop(skip_report)

    def _show_next(self, to_change: bool) -> bool:
        """Go on among the steps that have been reported, and return whether there was one."""
        for index in range(self.shown_step + 1, len(self.steps)):
            if self.steps[index].update.changed or not to_change:
                self.shown_step = index
                return True
        return False

    def _job(self, start: Callable[[], Agent | None], task: Task) -> Agent:
        """Set up the job and run it. Only this method runs on the training thread."""
        run = rated_run(self.rules, self.settings, None, start(), self.pace.token)
        tell = partial(task.report, self._tell)
        loop = TrainingLoop(run, self.name, self._library.path(self.id), tell)
        task.report(self._begun, run.learner.policy)
        listeners = Listeners(
            self._progressed, self._measured, self._stepped, self._failed, self._practised
        )
        with closing(run):
            return TrainingJob(self.rules, loop, self.pace, task, listeners).train()

    def _begun(self, policy: Policy) -> None:
        self.policy = policy
        self._library.hold(self.id, Agent(replace(self.info, runs=()), policy))

    def _progressed(self, progress: Progress, training: Training, seconds_left: float) -> None:
        self.progress = progress
        self.training = training
        self.seconds_left = seconds_left

    def _measured(self, opinions: Opinions) -> None:
        if len(self.opinions) >= _MOST_OPINIONS:
            del self.opinions[1::2]
        self.opinions.append(opinions)

    def _stepped(self, steps: list[NumberedUpdate], to_change: bool) -> None:
        if self.pace.paused:
            kept = self.steps[-_MOST_STEPS:]
            self.steps = kept + steps
            self.shown_step = len(kept) - 1
            if not self._show_next(to_change):
                self.shown_step = len(self.steps) - 1

    def _tell(self, news: Message) -> None:
        if news.reason is TrainingNews.TABLE_FULL:
            self.full = True
            self._notices.refuse(news)
        else:
            self._notices.warn(news)

    def _failed(self, error: Exception) -> None:
        self._notices.fail(error, lambda: tr("Training has stopped."))

    def _practised(self) -> None:
        self._late_state = "saving"

    def _ended_in_error(self, error: Exception) -> None:
        self._late_state = "done"
        self._failed(error)

    def _finished(self, agent: Agent) -> None:
        self._late_state = "done"
        self.policy = agent.policy
        self.training = agent.info.runs[-1]
        self.progress = self.progress._replace(games=self.training.games)
        self._library.save(self.id, agent)
