"""Deep Q-learning: a network learns V(s) = max Q(s, a), where Q(s, a) = -gamma * V(s after a).

It plays a batch of games, stores each position with its target, and then learns from replayed
positions.
"""

import math
from dataclasses import replace
from typing import Final, NamedTuple, cast

import numpy as np

from ..batch import Games
from ..choice import best_of, random_moves, row_max
from ..errors import LearningProblem, require
from ..models.folding import images
from ..models.inputs import Inputs
from ..models.network import Network, NetworkPolicy
from ..players.base import Player
from ..rules import Array, Positions, is_listable, pack
from .descent import Average, Muon
from .learner import DivergedError, Learner, LearnerSetup
from .replay import Replay
from .starts import Starts

_REPLAYS: Final = 4  # how often a position is learned from, on average
_TRACE: Final = 0.5  # the share of a target that comes from how the game went on
# Moves about this near the best are played too, or it would practise only a few lines.
_WAVER: Final = 0.02
# A step learns from a sixteenth of the positions met so far, but within these limits.
_SAMPLE_SIZES: Final = (128, 1024)
_AVERAGED_STEPS: Final = 100


class Choice(NamedTuple):
    """The learner's decision in each of a batch of positions."""

    moves: Array
    best: Array  # max Q
    trusted: Array  # whether what follows the move says anything about the position


class _Ply(NamedTuple):
    playing: Array  # the numbers of the games that were still going
    packed: Array
    choice: Choice


class NeuralLearner(Learner):
    """A learner that trains a network on replayed positions."""

    batch = 256
    least_step = 2  # on 5x5 most of its climb is over within fifty games
    opponent_turns = 1.0  # it learns from the positions of both sides

    def __init__(self, setup: LearnerSetup) -> None:
        super().__init__(setup)
        settings = setup.settings
        width = settings.width
        inputs = Inputs(self.rules, settings.inputs == "lines", settings.symmetry)
        if setup.start:
            start = cast(NetworkPolicy, setup.start).network
            had = start.weights[0].shape[1]
            require(had == width, LearningProblem.OTHER_WIDTH, width=had)
            require(inputs.count >= start.inputs.count, LearningProblem.FEWER_INPUTS)
            self._network = start.with_inputs(replace(inputs, oriented=start.inputs.oriented))
        else:
            self._network = Network.fresh(inputs, (width, max(32, width // 4), 32), self.rng)
        # It plays from a copy that changes only between batches, which keeps its targets steady.
        self._policy = NetworkPolicy(
            self.rules, self._network.copy(), settings.gamma, settings.search > 0
        )
        self._descent = Muon(self._network.arrays)
        self._replay = Replay(setup.held_out)
        self._starts = None if is_listable(self.rules) else Starts(self.rules, self.rng)
        # The weights jitter from step to step, and their average plays more steadily.
        self._average = Average(self._network, _AVERAGED_STEPS)
        self.cost = (self._policy.cost + _REPLAYS * self._network.size / 11_000) * max(
            1, settings.search
        )

    @property
    def policy(self) -> NetworkPolicy:
        return self._policy

    def practise(self, count: int, opponent: Player | None, progress: float) -> None:
        known = self._replay.added
        games = self._begin(count)
        from_empty = pack(self.rules, games.positions) == 0
        plies = []
        while games.playing.size and games.ply < self.settings.cutoff:
            self.token.check()
            choice = self._choose(games.positions, self.epsilon(progress))
            theirs = games.turns()[1]
            if opponent and theirs.start < theirs.stop:
                moves = opponent.choose_many(games.take(theirs))
                choice.trusted[theirs] &= moves == choice.moves[theirs]
                choice.moves[theirs] = moves
            plies.append(_Ply(games.playing, pack(self.rules, games.positions), choice))
            games.play(choice.moves)

        self._remember(*self._targets(plies, count))
        games.finished &= from_empty  # other starts say nothing of how it does in each seat
        self.log.add_games(games, both_seats=opponent is None)
        self._learn(self._replay.added - known, progress)

    def _targets(self, plies: list[_Ply], count: int) -> tuple[Array, Array]:
        """Return the packed positions of a batch's games, and what each should be worth."""
        # A game that was drawn by rule or cut off ends on the network's own guess.
        later = np.full(count, np.nan, np.float32)
        positions = []
        worths = []
        for playing, packed, choice in reversed(plies):
            surprise = np.nan_to_num(-self.settings.gamma * later[playing] - choice.best)
            targets = choice.best + _TRACE * surprise * choice.trusted
            later[playing] = targets
            positions.append(packed)
            worths.append(np.where(choice.best == 1, 1, targets))
            self.log.errors += float(abs(surprise[choice.trusted]).sum())
            self.log.updates += int(choice.trusted.sum())
        return np.concatenate(positions), np.concatenate(worths)

    def _begin(self, count: int) -> Games:
        start = self._starts.draw(count) if self._starts else None
        return Games(self.rules, count, int(self.rng.integers(2)), start)

    def _choose(self, positions: Positions, epsilon: float) -> Choice:
        scores = self._policy.scores(positions)
        moves = self._near_best(scores)
        exploring = self.rng.random(positions.size) < epsilon
        moves[exploring] = random_moves(self.rules, positions.take(exploring), self.rng)
        return Choice(moves, row_max(scores), ~exploring)

    def _near_best(self, scores: Array) -> Array:
        return best_of(scores + _WAVER * self.rng.gumbel(size=scores.shape), self.rng)

    def _remember(self, packed: Array, targets: Array) -> None:
        self._replay.add(packed, targets)
        if self._starts:
            self._starts.note_errors(packed, targets - self._policy.network.values(packed))

    def _learn(self, added: int, progress: float) -> None:
        """Take steps of descent on samples of the replay, in proportion to what was added."""
        size = int(np.clip(self._replay.added // 16, *_SAMPLE_SIZES))
        steps = math.ceil(added * _REPLAYS / size)
        # Small steps at the end let the weights settle.
        rate = self.settings.alpha * min(1, max(0.02, 1.5 * (1 - progress)))
        with np.errstate(over="ignore", invalid="ignore"):
            for _ in range(steps):
                packed, targets = self._replay.sample(size, self.rng)
                # A network that began without the standard view has to learn each image.
                if self.settings.symmetry and not self._network.inputs.oriented:
                    every = images(self.rules, packed)
                    drawn = self.rng.integers(len(every), size=len(packed))
                    packed = every[drawn, np.arange(len(packed))]
                _, gradients = self._network.gradients(packed, targets)
                self._descent.step(gradients, rate)
                self._average.step()
                if self.token.cancelled:
                    break
            if steps:
                self._check(packed, targets)
        self._policy.network = self._average.network.copy()

    def _check(self, packed: Array, targets: Array) -> None:
        """Raise DivergedError if the network has become useless on that sample."""
        loss, _ = self._network.gradients(packed, targets)
        values = self._network.values(packed)
        # Having no opinion at all gives a loss of 0.69.
        if not (loss < 2 and np.isfinite(values).all()):
            raise DivergedError(LearningProblem.ERRORS_GREW)
        if values.min() == values.max():
            raise DivergedError(LearningProblem.VALUES_ALIKE)
