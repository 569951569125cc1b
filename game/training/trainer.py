"""A training run on a background thread, paced so that a person can watch it."""

import queue
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Final, Literal

from ai.agent import Agent, Card, Point, Training
from ai.learning.evaluation import Tally
from ai.learning.run import CHECKPOINT_SECONDS, Progress, Run
from ai.learning.settings import TABLES
from ai.learning.tabular import Update
from ai.models.policy import Policy
from game.notices import Notices
from game.roster import sparring_partners
from game.store.library import Library, new_id
from game.training.notices import diverged, table_full
from game.training.plan import Plan
from game.training.report import report_card

# The least seconds between points. The first ones come slowly, because most of the climb is there.
_EARLY_PACE: Final = 0.3
_PACE: Final = 0.1

State = Literal["running", "paused", "saving", "done"]


class Trainer:
    """Everything public belongs to the main thread, which learns what happened through `poll`."""

    def __init__(
        self, plan: Plan, name: str, library: Library, notices: Notices, paused: bool = False
    ) -> None:
        self.game, self.settings, self.watch = plan.game, plan.settings, plan.watch
        self.name = name
        self.id = new_id()
        self.paced = True
        self.policy: Policy | None = None
        self.curve: list[Point] = []
        self.chance = Tally()
        self.progress = Progress(0, 0.0, None, True)
        self.seconds_left: float | None = None
        self.full = False
        self.updates: list[Update] = []  # of the game that Step is going through
        self.shown_update = 0
        self._start = plan.start
        self._run: Run | None = None
        self._library = library
        self._notices = notices
        self._news: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._changed = threading.Condition()
        self._paused = paused
        self._stopping = self._stepping = self._closing = self._done = False
        self._work_per_game = self._saved_at = 0.0
        self._saved_games = 0
        self._thread = threading.Thread(target=self._train, name="trainer")
        self._thread.start()

    @property
    def state(self) -> State:
        if self._done:
            return "done"
        return "saving" if self._stopping else "paused" if self._paused else "running"

    @property
    def card(self) -> Card:
        """This run as far as it has got."""
        run = Training(self.settings, tuple(self.curve), self.chance)
        return Card(self.name, self.game.name, self.game.variant, self.settings.learner, runs=(run,))

    @property
    def update(self) -> Update | None:
        return self.updates[self.shown_update] if self.updates and self.state == "paused" else None

    def pause(self, paused: bool) -> None:
        self.updates = []
        with self._changed:
            self._paused = paused
            self._changed.notify()

    def step(self) -> None:
        """Pause, and show a table's next update."""
        if self.shown_update + 1 < len(self.updates):
            self.shown_update += 1
        elif self.settings.learner in TABLES:
            with self._changed:
                self._paused = self._stepping = True
                self._changed.notify()

    def stop(self) -> None:
        """End the run. What it has learned is kept."""
        with self._changed:
            self._stopping = True
            self._changed.notify()

    def close(self) -> None:
        self._closing = True
        self.stop()
        self._thread.join()
        self.poll()

    def poll(self) -> bool:
        """Take in what the thread has reported, and say whether there was anything."""
        heard = not self._news.empty()
        while not self._news.empty():
            self._news.get()()
        return heard

    def _begun(self, run: Run) -> None:
        self.policy, self.chance = run.learner.policy, run.chance
        self._library.hold(self.id, Agent(replace(self.card, runs=()), self.policy))

    def _note(self, run: Run, progress: Progress, work: float) -> None:
        played = progress.games - self.progress.games
        self.progress, self.curve = progress, list(run.curve)
        if played and work and not progress.early:
            rate = work / played
            self._work_per_game += (rate - self._work_per_game) * (0.1 if self._work_per_game else 1)
        early, regular, games = run.points_left()
        work = games * (self._work_per_game or run.nominal_seconds_per_game())
        self.seconds_left = max(work, regular * _PACE * self.paced) + early * _EARLY_PACE * self.paced
        if run.learner.full and not self.full:
            self.full = True
            self._notices.say(table_full(run))

    def _stepped(self, updates: list[Update]) -> None:
        self.updates, self.shown_update = updates, 0

    def _finished(self, agent: Agent) -> None:
        self.policy, self.curve = agent.policy, list(agent.card.runs[-1].curve)
        self._library.save(self.id, agent)

    def _ended(self) -> None:
        self._done, self._run = True, None

    # All that follows runs on the training thread.

    def _tell(self, news: Callable[..., object], *details: object) -> None:
        self._news.put(partial(news, *details))

    def _train(self) -> None:
        # Separately, so that what was learned is kept even if the practice fails.
        for part in (self._practise, self._hand_in):
            try:
                part()
            except Exception as error:
                self._tell(self._notices.fail, error, "Training has stopped.")
        self._tell(self._ended)

    def _practise(self) -> None:
        start = self._library.load(self._start) if self._start else None
        self._run = run = Run(self.game, self.settings, sparring_partners(self.game), start=start)
        self._tell(self._begun, run)
        began = self._saved_at = time.perf_counter()
        for progress in run:
            work = time.perf_counter() - began
            self._tell(self._note, run, progress, work)
            if time.perf_counter() - self._saved_at > CHECKPOINT_SECONDS:
                self._checkpoint(run)
            pace = 0 if not progress.point else _EARLY_PACE if progress.early else _PACE
            if progress.share < 1 and not self._rest(run, pace - work):
                break
            began = time.perf_counter()
        if run.divergence:
            self._tell(self._notices.warn, diverged(run))

    def _checkpoint(self, run: Run) -> None:
        if run.games > self._saved_games:
            self._saved_games, self._saved_at = run.games, time.perf_counter()
            self._library.checkpoint(self.id, run.checkpoint(self.name))

    def _hand_in(self) -> None:
        self._stopping = True
        if self._run:
            agent = self._run.agent(self.name)
            if not self._closing:
                self._library.checkpoint(self.id, agent)  # the report card takes a few seconds
            try:
                report = tuple(report_card(self.game, agent.policy, lambda: self._closing))
                agent = Agent(replace(agent.card, report=report), agent.policy)
            finally:
                self._tell(self._finished, agent)

    def _rest(self, run: Run, seconds: float) -> bool:
        """Wait out the pace and any pause. False means stop."""
        with self._changed:
            if self.paced and seconds > 0:
                self._changed.wait_for(lambda: self._stopping or self._stepping, seconds)
        while True:
            if self._paused and not (self._stopping or self._stepping):
                self._checkpoint(run)  # a pause may last for ever
            with self._changed:
                self._changed.wait_for(lambda: self._stopping or self._stepping or not self._paused)
                if self._stopping or not self._stepping:
                    return not self._stopping
            updates, self._stepping = run.single_game(), False
            self._tell(self._stepped, updates)
            self._tell(self._note, run, Progress(run.games, run.games / self.settings.games, None, True), 0)
            if run.games >= self.settings.games and not updates:
                return False
