"""Making a run, and the loop that drives it for both the window and the `train` command."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..bridge import (
    CHECKPOINT_SECONDS,
    NEVER,
    Agent,
    CancelToken,
    InputError,
    MakePlayer,
    Message,
    Progress,
    Reason,
    Run,
    Settings,
)
from ..players.factory import practice_opponents
from ..rules import GAMES
from ..rules.catalogue import CATALOGUE
from ..rules.errors import RulesProblem
from ..rules.grid import GridRules
from ..storage.atomic import SaveError
from ..storage.policies import save_agent
from ..storage.solutions import solution_of
from .exam import exam_of
from .rating_tests import RatingTests
from .report import report_card


class TrainingNews(Reason):
    """What a run has to tell its user."""

    NO_CHECKPOINT = "A checkpoint could not be written, and will be tried again. {cause}"
    TABLE_FULL = (
        "The table is full: {size:,} positions in {memory:,} MB. "
        "It goes on learning those, and adds no more."
    )
    DIVERGED = (
        "Training diverged after {games:,} games. {cause} "
        "Its last good state was kept. Try a lower learning rate."
    )
    OPPONENT_FAILED = (
        "Training stopped after {games:,} games, and what it learned was kept. {cause}"
    )


def plain_run(
    rules: GridRules,
    settings: Settings,
    seconds: float | None = None,
    start: Agent | None = None,
    token: CancelToken = NEVER,
    rated: bool = False,
    make: MakePlayer | None = None,
) -> Run:
    """Return a run that is measured by `settings.test` and the exam. The caller closes it."""
    if settings.test_handicap and not rules.handicaps:
        raise InputError(RulesProblem.NO_HANDICAPS, game=rules.title)
    has_ratings = rated and CATALOGUE[rules.name].ratings
    rated_by = partial(RatingTests, rules, token) if has_ratings else None
    solution = solution_of(rules) if settings.teacher else None
    opponents = make or practice_opponents(rules, token)
    return Run(
        rules, settings, opponents, seconds, start, token, rated_by, solution, exam_of(rules)
    )


rated_run = partial(plain_run, rated=True)  # it is also measured against the characters


class TrainingLoop:
    """The driver of a run, which keeps a recent checkpoint of it at `path`, if one is given."""

    def __init__(
        self, run: Run, name: str, path: Path | None, tell: Callable[[Message], object]
    ) -> None:
        self.run = run
        self._name = name
        self._path = path
        self._tell = tell
        self._saved_games = 0
        self._saved_at = time.monotonic()
        self._failing = False

    def practise(self, carry_on: Callable[[Progress], bool]) -> None:
        """Train until the run ends, or `carry_on` says no. That is asked between batches."""
        run = self.run
        full = False
        for progress in run:
            if run.learner.full and not full:
                full = True
                size = run.learner.policy.size
                self._tell(Message(TrainingNews.TABLE_FULL, size=size, memory=run.settings.memory))
            if time.monotonic() - self._saved_at > CHECKPOINT_SECONDS:
                self.checkpoint()
            if not carry_on(progress):
                break
        if run.divergence:
            self._tell(Message(TrainingNews.DIVERGED, games=run.games, cause=run.divergence))
        if run.failure:
            self._tell(Message(TrainingNews.OPPONENT_FAILED, games=run.games, cause=run.failure))

    def checkpoint(self) -> None:
        """Save the agent as it stands. A failure is told once, until a save has succeeded."""
        if not self._path or self.run.games == self._saved_games:
            return
        self._saved_at = time.monotonic()
        try:
            save_agent(self.run.checkpoint(self._name), self._path)
            self._saved_games = self.run.games
            self._failing = False
        except SaveError as error:
            if not self._failing:
                self._tell(Message(TrainingNews.NO_CHECKPOINT, cause=error))
            self._failing = True

    def result(self, token: CancelToken = NEVER, report: bool = True) -> Agent:
        """Return the finished agent, with as much of its report card as the token allows."""
        agent = self.run.agent(self._name)
        if token.cancelled or not report:
            return agent
        self.checkpoint()  # the report card takes a few seconds
        card = tuple(report_card(GAMES[agent.info.game], agent.policy, token))
        return Agent(replace(agent.info, report=card), agent.policy)
