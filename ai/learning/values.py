"""Value learning: one value for each position after the learner's own move.

It plays the move that leads to the best value. When a game ends it goes backwards through its
positions, V += alpha * (gamma * target - V), the target being first the reward and then the value
just updated.
"""

from functools import partial
from typing import Final

import numpy as np

from ..choice import best_of, random_moves, row_max
from ..models.policy import only_legal
from ..models.tabular import ValueTable
from ..rules import Array, Positions, children
from .learner import LearnerSetup
from .settings import SELF, Stage
from .spec import LearnerSpec
from .tabular import TABLE_SETTINGS, Episodes, Ply, TableLearner, table_lesson
from .updates import Update


class ValuesLearner(TableLearner):
    """A learner of a value for each position that its moves lead to."""

    large_board_step = 2000

    def __init__(self, setup: LearnerSetup) -> None:
        super().__init__(setup, ValueTable)
        self.cost = 0.4 + 0.04 * len(self.rules.moves)

    def keys_and_frames(self, positions: Positions, moves: Array) -> tuple[Array, Array]:
        after = Positions(
            *self.rules.after(positions.mine, positions.theirs, moves), 1 - positions.side
        )
        return self.folding.keys(after), np.zeros(positions.size, np.uint8)

    def decide(self, positions: Positions, epsilon: float) -> Ply:
        legal, after = children(self.rules, positions)
        keys = np.zeros(legal.shape, np.uint64)
        rows = np.zeros(legal.shape, np.int64)
        found = self.folding.keys(after)
        keys[legal] = found
        rows[legal] = self.table.find(found)
        values = only_legal(self.known(self.table.values.take(rows)), legal)

        moves = best_of(values, self.rng)
        starts = np.arange(0, legal.size, legal.shape[1])
        exploring = self.exploring(epsilon, rows.take(starts + moves))
        moves[exploring] = random_moves(self.rules, positions.take(exploring), self.rng)
        at = starts + moves
        best = row_max(values)
        frames = np.zeros(positions.size, np.uint8)
        return Ply(
            positions,
            moves,
            keys.take(at),
            rows.take(at),
            frames,
            values.take(at) < best,
            exploring,
            best,
        )

    def update(self, episodes: Episodes) -> None:
        settings = self.settings
        # By side and game. A game that was cut off has no reward, and so no last target.
        targets = [
            np.where(episodes.finished, self.rewards(episodes, side), np.nan) for side in (0, 1)
        ]
        # Where the record stops short of a game's end, the plies between are still discounted.
        first = episodes.plies[0].positions.side
        last_turn = [(episodes.length - 1 - int(side != first)) // 2 for side in (0, 1)]
        for number, ply in reversed(list(enumerate(episodes.plies))):
            side = ply.positions.side
            skipped = (last_turn[side][ply.games] - number // 2).clip(min=0)
            target = targets[side][ply.games] * settings.gamma**skipped
            passed = np.where(
                np.isnan(target),
                self.known(self.table.values.take(ply.rows)),
                settings.gamma * target,
            )
            held = ((ply.rows != 0) & ~np.isnan(target)).nonzero()[0]
            options = self.options(ply) if self.on_update and ply.games.size else None
            passed[held] = self.nudge(
                ply.rows.take(held), np.zeros_like(held), settings.gamma * target[held]
            )
            if self.on_update and options is not None:
                update = self.described(ply, options, settings.gamma * float(target[0]))
                self.on_update(self._with_source(update, episodes, number, float(target[0])))
            if settings.discount_slips:
                # What it could have had, and not what its own random move led to.
                passed = np.where(ply.slipped, ply.best, passed)
            targets[side][ply.games] = passed
            last_turn[side][ply.games] = number // 2 - 1

    def _with_source(
        self, update: Update, episodes: Episodes, number: int, source: float
    ) -> Update:
        """Return the update, with the reward or the next value that its target came from."""
        if episodes.length[0] <= number + 2:
            return update._replace(reward=source)
        update = update._replace(next_value=source)
        turn = episodes.next_turn(number)
        if not turn:
            return update
        slipped = self.settings.discount_slips and turn.slipped[0]
        move = self.policy.scores(turn.positions)[0].argmax() if slipped else turn.moves[0]
        return update._replace(next_position=turn.positions.one(0), next_move=int(move))


SPEC: Final = LearnerSpec(
    "values",
    "Values",
    "Values: one value for each position that its moves have led to.",
    "It keeps a value for each position that its moves lead to. After a game the reward is passed "
    "backwards through those positions, fading as it goes.",
    make=ValuesLearner,
    model=ValueTable,
    settings=TABLE_SETTINGS,
    small_board={"stages": (Stage(SELF, 500_000),), "batch": 2000},
    large_board={
        "stages": (Stage("random", 400_000),),
        "epsilon": 0.3,
        "epsilon_end": 0.02,
        "batch": 4000,
    },
    has_table=True,
    shows_updates=True,
    learn_lesson=partial(table_lesson, ValuesLearner),
)
