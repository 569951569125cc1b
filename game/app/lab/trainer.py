"""A training run in the background, as the window sees it."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Final, Literal

from ...bridge import TABLES, Agent, AgentInfo, Message, Policy, Progress, Tally, Training, Update
from ...storage.atomic import new_id
from ...text.translation import tr
from ...training.insight import Opinions, opinions_of
from ...training.loop import TrainingLoop, TrainingNews, rated_run
from ...training.pace import Pace
from ...training.plan import Plan
from ..notices import Notices
from ..tasks import Task, Tasks
from .library import Library

_MOST_UPDATES: Final = 2000  # that Back can go through
_MOST_OPINIONS: Final = 400
_GAMES_TO_A_CHANGE: Final = 200  # after which "next change" gives up


class Trainer:
    """One run. Its attributes belong to the main thread, to which the job reports."""

    def __init__(
        self, plan: Plan, name: str, library: Library, tasks: Tasks, notices: Notices, paused: bool
    ) -> None:
        self.rules = plan.rules
        self.settings = plan.settings
        self.name = name
        self.id = new_id()
        self.pace = Pace(paused)
        self.policy: Policy | None = None
        self.training = Training(plan.settings, (), Tally())
        self.progress = Progress(0, 0.0, None, True)
        self.seconds_left: float | None = None
        self.full = self._testing = self._done = False
        self.updates: list[
            tuple[int, Update]
        ] = []  # since the pause began, each with its game's number
        self.shown_update = -1
        self.opinions: list[Opinions] = []
        self.live_settings = plan.settings  # with the changes that have been made in mid-run
        self.plan = plan
        self._library = library
        self._notices = notices
        start = library.loader(plan.start) if plan.start else lambda: None
        tasks.start("training", partial(self._train, start), self._finished, self._finished)

    @property
    def state(self) -> Literal["running", "paused", "saving", "done"]:
        if self._done or self._testing or self.pace.token.cancelled:
            return "done" if self._done else "saving"
        return "paused" if self.pace.paused else "running"

    @property
    def info(self) -> AgentInfo:
        """This run as far as it has got."""
        return AgentInfo(
            self.name,
            self.rules.name,
            self.rules.variant,
            self.settings.learner,
            runs=(self.training,),
        )

    @property
    def update(self) -> Update | None:
        return (
            self.updates[self.shown_update][1] if self.updates and self.state == "paused" else None
        )

    @property
    def epsilon(self) -> float:
        """As it is now."""
        settings = self.live_settings
        measured = self.training.diagnostics
        return (
            measured[-1].epsilon
            if measured and settings.epsilon != settings.epsilon_end
            else settings.epsilon
        )

    def pause(self, paused: bool) -> None:
        self.updates = []
        self.shown_update = -1
        self.pace.set(paused=paused)

    def step(self, to_change: bool = False) -> None:
        """Pause, and show a table's next update, or the next that changes a value."""
        if not self._show_next(to_change) and self.settings.learner in TABLES:
            self.pace.set(paused=True, stepping=True, to_change=to_change)

    def step_back(self) -> None:
        self.shown_update = max(0, self.shown_update - 1)

    def adjust(self, name: str, value: float) -> None:
        """Change the learning rate or the exploration from the next game on."""
        self.live_settings = self.live_settings.adjusted(name, value)
        self.pace.adjustments.append((name, value))

    def _show_next(self, to_change: bool) -> bool:
        for index in range(self.shown_update + 1, len(self.updates)):
            if self.updates[index][1].changed or not to_change:
                self.shown_update = index
                return True
        return False

    def _stepped(self, updates: list[tuple[int, Update]], to_change: bool) -> None:
        if self.pace.paused:
            kept = self.updates[-_MOST_UPDATES:]
            self.updates = kept + updates
            self.shown_update = len(kept) - 1
            if not self._show_next(to_change):
                self.shown_update = len(self.updates) - 1

    def _noted(self, opinions: Opinions) -> None:
        if len(self.opinions) >= _MOST_OPINIONS:
            del self.opinions[1::2]
        self.opinions.append(opinions)

    def stop(self, skip_report: bool = False) -> None:
        """End the run. What it has learned is kept."""
        self.pace.stop(skip_report)

    def _show(self, facts: dict[str, object]) -> None:
        vars(self).update(facts)

    def _begun(self, policy: Policy) -> None:
        self.policy = policy
        self._library.hold(self.id, Agent(replace(self.info, runs=()), policy))

    def _tell(self, news: Message) -> None:
        self.full |= news.reason is TrainingNews.TABLE_FULL
        (self._notices.refuse if news.reason is TrainingNews.TABLE_FULL else self._notices.warn)(
            news
        )

    def _failed(self, error: Exception) -> None:
        self._notices.fail(error, lambda: tr("Training has stopped."))

    def _finished(self, result: Agent | Exception) -> None:
        self._done = True
        if isinstance(result, Exception):
            self._failed(result)
        else:
            self.policy = result.policy
            self.training = result.info.runs[-1]
            self.progress = self.progress._replace(games=self.training.games)
            self._library.save(self.id, result)

    def _train(self, start: Callable[[], Agent | None], task: Task) -> Agent:
        """The job, on the training thread."""
        pace = self.pace
        run = rated_run(self.rules, self.settings, None, start(), pace.token)
        loop = TrainingLoop(
            run, self.name, self._library.path(self.id), partial(task.report, self._tell)
        )
        task.report(self._begun, run.learner.policy)
        began = time.perf_counter()
        games = 0
        seconds_per_game = 0.0

        def carry_on(progress: Progress) -> bool:
            nonlocal began, games, seconds_per_game
            worked = time.perf_counter() - began
            if run.games > games and not progress.early:
                rate = worked / (run.games - games)
                seconds_per_game += (rate - seconds_per_game) * (0.1 if seconds_per_game else 1)
            left = pace.seconds_left(run, seconds_per_game)
            task.report(
                self._show, {"progress": progress, "training": run.training, "seconds_left": left}
            )
            if progress.point:
                task.report(self._noted, opinions_of(run.learner.policy, self.rules, run.games))
            if progress.share < 1:
                pace.wait(progress, worked)
                self._obey_pause(loop, task)
                pace.adjust(run)
            began = time.perf_counter()
            games = run.games
            return not pace.token.cancelled

        try:
            loop.practise(carry_on)
        except Exception as error:  # what was learned is kept all the same
            task.report(self._failed, error)
        task.report(self._show, {"_testing": True})
        return loop.result(pace.report_token)

    def _obey_pause(self, loop: TrainingLoop, task: Task) -> None:
        run = loop.run
        pace = self.pace
        while pace.paused and not pace.token.cancelled:
            if not pace.stepping:
                loop.checkpoint()  # a pause may last for ever
                pace.wait_while_paused()
                continue
            pace.adjust(run)
            updates = list[tuple[int, Update]]()
            to_change = pace.to_change
            for _ in range(_GAMES_TO_A_CHANGE if to_change else 1):
                updates += [(run.games, update) for update in run.single_game()]
                if pace.token.cancelled or any(update.changed for _, update in updates):
                    break
            progress = Progress(run.games, run.games / run.settings.games, None, True)
            pace.set(stepping=False)
            if progress.share >= 1 and not updates:
                pace.stop()
            task.report(self._show, {"progress": progress, "training": run.training})
            task.report(self._stepped, updates, to_change)
