"""Training in the window: the plan on the form, the run that is going, and learning from people."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ...bridge import TABLES, after_lesson
from ...rules.catalogue import GAMES
from ...storage.policies import clean_name
from ...text.translation import tr
from ...training.plan import Plan
from ...training.report import Weakness, weakness
from ..notices import Notices
from ..play.session import Ended, SessionEvent
from ..tasks import Question, Tasks
from ..user_files import UserFiles
from .library import Library
from .trainer import Trainer


class Lab:
    """Starts runs, one at a time, and teaches agents the games that they play with people."""

    def __init__(self, files: UserFiles, library: Library, tasks: Tasks, notices: Notices) -> None:
        self._files = files
        self._library = library
        self._tasks = tasks
        self._notices = notices
        self.plan = files.plan
        self.trainer: Trainer | None = None
        self.shows_losses = False  # whether the graph shows them alone
        self._weakness = Question[Weakness](tasks)

    @property
    def training(self) -> bool:
        return self.trainer is not None and self.trainer.state != "done"

    def in_training(self, agent_id: str | None) -> bool:
        return self.training and self.trainer is not None and self.trainer.id == agent_id

    def usual_name(self) -> str:
        """For the agent that the plan would make."""
        stem, numbers = re.subn(r" \d+$", "", self._library.name_of(self.plan.start))
        stem = stem[:50] or tr(self.plan.title)
        return self._library.free_name(stem or tr("Agent"), numbered=bool(numbers) or not stem)

    def train(self, name: str, paused: bool = False) -> Trainer:
        self.stop()
        name = clean_name(name) or self.usual_name()
        start = self.plan.start
        self.plan = replace(self.plan.seeded(), start=start if start in self._library else None)
        self.trainer = Trainer(self.plan, name, self._library, self._tasks, self._notices, paused)
        self.shows_losses = self.plan.about_losses
        return self.trainer

    def weakness_of(self, agent_id: str) -> Weakness | None:
        """None until the search for a lost game has ended."""
        info = self._library[agent_id].info
        load = self._library.loader(agent_id)
        return self._weakness.ask(
            (agent_id, info.games, info.lessons),
            lambda task: weakness(GAMES[info.game], load().policy, task.limit),
        )

    def stop(self) -> None:
        if self.trainer:
            self.trainer.stop(skip_report=True)

    def delete_agent(self, agent_id: str) -> Callable[[], None]:
        """Returns what undoes it."""
        if self.plan.start == agent_id:
            self.plan = Plan.usual(self.plan.rules, self.plan.settings.learner)
        return self._library.delete(agent_id)

    def learn_from(self, event: SessionEvent) -> None:
        """If a game has ended between a person and an agent that is set to learn from such games."""
        session = event.session
        game = event.session.game
        agent_id = event.session.opponent.agent_id
        if not (isinstance(event, Ended) and game.outcome and game.ply and session.you is not None):
            return
        if agent_id in self._files.preferences.pupils and agent_id and agent_id in self._library:
            info = self._library[agent_id].info
            plies = list(zip(game.positions, game.moves, strict=False))
            if info.learner in TABLES and (info.game, info.variant) == (
                game.rules.name,
                game.rules.variant,
            ):
                settings = Plan.further(info).settings
                winner = game.outcome.winner
                teach = partial(after_lesson, settings=settings, plies=plies, winner=winner)
                self._library.revise(
                    agent_id,
                    teach,
                    lambda: tr("{name} has learned from that game.", name=info.name),
                )
