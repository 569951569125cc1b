"""A training run on a background thread, paced so that a person can watch it."""

import queue
import threading
import time
from typing import Final, Literal

from ai.agent import Agent, Card, Point
from ai.learning.run import Progress, Run
from ai.learning.settings import Settings
from game.notices import Notices
from game.roster import sparring_partners
from game.rules.grid import GridGame
from game.store.library import Library, new_id
from game.training.notices import table_full

# The least seconds between points. The first ones come slowly, because most of the climb is there.
_EARLY_PACE: Final = 0.3
_PACE: Final = 0.1

State = Literal["running", "paused", "saving", "done"]


class Trainer:
    """Everything public belongs to the main thread, which learns what happened through `poll`."""

    def __init__(
        self, game: GridGame, settings: Settings, name: str, library: Library, notices: Notices
    ) -> None:
        self.game = game
        self.settings = settings
        self.name = name
        self.id = new_id()
        self.paced = True
        self.curve: list[Point] = []
        self.progress = Progress(0, 0.0, None, True)
        self.seconds_left: float | None = None
        self.full = False
        self._run = Run(game, settings, sparring_partners(game))
        self._library = library
        self._notices = notices
        self._news: queue.SimpleQueue[tuple[Progress, float] | Agent | BaseException | None] = (
            queue.SimpleQueue()
        )
        self._changed = threading.Condition()
        self._paused = self._stopping = self._done = False
        self._work_per_game = 0.0
        library.hold(
            self.id, Agent(Card(name, game.name, game.variant, settings.learner), self._run.learner.policy)
        )
        self._thread = threading.Thread(target=self._train, name="trainer")
        self._thread.start()

    @property
    def state(self) -> State:
        if self._done:
            return "done"
        return "saving" if self._stopping else "paused" if self._paused else "running"

    def pause(self, paused: bool) -> None:
        with self._changed:
            self._paused = paused
            self._changed.notify()

    def stop(self) -> None:
        """End the run. What it has learned is kept."""
        with self._changed:
            self._stopping = True
            self._changed.notify()

    def close(self) -> None:
        self.stop()
        self._thread.join()
        self.poll()

    def poll(self) -> bool:
        """Take in what the thread has reported, and say whether there was anything."""
        heard = not self._news.empty()
        while not self._news.empty():
            match self._news.get():
                case (Progress() as progress, float() as work):
                    self._note(progress, work)
                case Agent() as agent:
                    self.curve = list(agent.card.runs[-1].curve)
                    self._library.save(self.id, agent)
                case BaseException() as error:
                    self._notices.fail(error, "Training has stopped.")
                case None:
                    self._done = True
        return heard

    def _note(self, progress: Progress, work: float) -> None:
        played = progress.games - self.progress.games
        self.progress, self.curve = progress, list(self._run.curve)
        if played and not progress.early:
            rate = work / played
            self._work_per_game += (rate - self._work_per_game) * (0.1 if self._work_per_game else 1)
        self.seconds_left = self._estimate()
        if self._run.learner.full and not self.full:
            self.full = True
            self._notices.say(table_full(self._run))

    def _estimate(self) -> float:
        early, regular, games = self._run.points_left()
        work = games * (self._work_per_game or self._run.nominal_seconds_per_game())
        return max(work, regular * _PACE * self.paced) + early * _EARLY_PACE * self.paced

    def _train(self) -> None:
        # Separately, so that what was learned is kept even if the practice fails.
        for part in (self._practise, self._hand_in):
            try:
                part()
            except Exception as error:
                self._news.put(error)
        self._news.put(None)

    def _practise(self) -> None:
        began = time.perf_counter()
        for progress in self._run:
            work = time.perf_counter() - began
            self._news.put((progress, work))
            if progress.share < 1 and not self._rest((_EARLY_PACE if progress.early else _PACE) - work):
                break
            began = time.perf_counter()

    def _hand_in(self) -> None:
        self._stopping = True
        self._news.put(self._run.agent(self.name))

    def _rest(self, seconds: float) -> bool:
        """Wait out the pace and any pause. False means stop."""
        with self._changed:
            if self.paced and seconds > 0:
                self._changed.wait_for(lambda: self._stopping, seconds)
            self._changed.wait_for(lambda: self._stopping or not self._paused)
            return not self._stopping
