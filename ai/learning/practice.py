"""The practice of a run: a learner, its opponents, and the games that they have played."""

from collections.abc import Callable

from numpy.random import Generator

from ..players.base import Player
from ..players.cancellable import Cancellable
from .agent import Adjustment
from .learner import Learner, LearnerSetup
from .settings import SELF
from .updates import Update

# Makes the named opponent, fit for play in batches.
MakePlayer = Callable[[str, Generator], Player]


class Practice:
    """A learner and its opponent for each stage."""

    def __init__(self, setup: LearnerSetup, make_player: MakePlayer) -> None:
        self.learner: Learner = setup.settings.spec.make(setup)
        self.games = 0
        self.adjustments: list[Adjustment] = []
        self._opponents = [
            None
            if stage.against == SELF
            else Cancellable(make_player(stage.against, setup.rng), setup.token)
            for stage in setup.settings.stages
        ]

    def cost(self, stage: int) -> float:
        """Return the cost of a ply in that stage, in the unit of `Player.cost`."""
        return self.learner.cost_against(self._opponents[stage])

    def play(self, count: int, stage: int, share: float) -> None:
        """Practise one batch of games. `share` is how much of the run is over."""
        self.learner.practise(count, self._opponents[stage], share)
        self.games += count

    def play_one(self, stage: int, share: float) -> list[Update]:
        """Practise one game, and return its updates."""
        updates: list[Update] = []
        self.learner.on_update = updates.append
        self.play(1, stage, share)
        self.learner.on_update = None
        return updates

    def adjust(self, name: str, value: float) -> None:
        """Change a setting from the next game on, and record the change."""
        self.learner.settings = self.learner.settings.adjusted(name, value)
        # Of a slider's many values during a pause, only the last has any effect.
        kept = [one for one in self.adjustments if (one.games, one.name) != (self.games, name)]
        self.adjustments = [*kept, Adjustment(self.games, name, value)]
