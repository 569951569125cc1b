"""Training in the window: the plan on the form, the run that is going, and learning from people."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Final

from ...bridge import after_lesson, is_listable
from ...rules.catalogue import GAMES
from ...rules.game import Game
from ...storage.policies import clean_name
from ...text.translation import tr
from ...training.plan import Plan
from ...training.report import Weakness, weakness
from ...training.wording import run_headline
from ..notices import Notices
from ..tasks import Question, Tasks
from ..user_files import UserFiles
from .library import Library
from .trainer import Trainer

_LONGEST_STEM: Final = 50  # letters of a name that is made up, which leaves room for a number


@dataclass
class ShownOpinion:
    """Which of a run's opinions the AI lab and Lecture screens show."""

    example: int = -2  # the position in which the agent has to block
    games: float = math.inf  # the moment of the run
    all_moves: bool = False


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
        self.shown_graphs: dict[frozenset[str], str] = {}  # the user's choice, by those on offer
        self.shown_opinion = ShownOpinion()
        self._weakness = Question[Weakness](tasks)

    @property
    def training(self) -> bool:
        return self.trainer is not None and self.trainer.state != "done"

    def in_training(self, agent_id: str | None) -> bool:
        return self.training and self.trainer is not None and self.trainer.id == agent_id

    def usual_name(self) -> str:
        """Return a free name for the agent that the plan would make."""
        stem, numbers = re.subn(r" \d+$", "", self._library.name_of(self.plan.start))
        stem = stem[:_LONGEST_STEM]
        return self._library.free_name(stem or tr("Agent"), numbered=bool(numbers) or not stem)

    def train(self, name: str, paused: bool = False) -> Trainer:
        """Start a run of the plan, in place of any that is going."""
        self.stop()
        name = clean_name(name) or self.usual_name()
        start = self.plan.start
        self.plan = replace(self.plan.seeded(), start=start if start in self._library else None)
        self.trainer = Trainer(self.plan, name, self._library, self._tasks, self._notices, paused)
        self.shows_losses = self.plan.about_losses
        return self.trainer

    def weakness_of(self, agent_id: str) -> Weakness | None:
        """Return what a search for a game that the agent loses found, or None until it ends."""
        info = self._library[agent_id].info
        load = self._library.loader(agent_id)
        return self._weakness.ask(
            (agent_id, info.games, info.lessons),
            lambda task: weakness(GAMES[info.game], load().policy, task.limit),
        )

    def headline(self, trainer: Trainer) -> tuple[str, bool]:
        """Return a run's headline, and whether it is news. On 3x3 it has the proof."""
        kept = trainer.state == "done" and trainer.id in self._library
        provable = kept and is_listable(trainer.rules)
        found = self.weakness_of(trainer.id) if provable else None
        return run_headline(trainer.name, trainer.rules, trainer.training, self.training, found)

    def stop(self) -> None:
        if self.trainer:
            self.trainer.stop(skip_report=True)

    def delete_agent(self, agent_id: str) -> Callable[[], None]:
        """Delete the agent, and return a function that brings it back."""
        if self.plan.start == agent_id:
            self.plan = Plan.usual(self.plan.rules, self.plan.settings.learner)
        return self._library.delete(agent_id)

    def teach(self, agent_id: str, game: Game) -> None:
        """Teach an agent a game that it has finished with a person, if it is set to learn."""
        is_pupil = agent_id in self._files.preferences.pupils and agent_id in self._library
        if not (is_pupil and game.outcome and game.ply):
            return
        info = self._library[agent_id].info
        same_rules = (info.game, info.variant) == (game.rules.name, game.rules.variant)
        if same_rules and info.spec.takes_lessons:
            plies = list(zip(game.positions, game.moves, strict=False))
            settings = Plan.further(info).settings
            teach = partial(
                after_lesson, settings=settings, plies=plies, winner=game.outcome.winner
            )
            self._library.revise(
                agent_id, teach, lambda: tr("{name} has learned from that game.", name=info.name)
            )
