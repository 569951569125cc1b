"""Teaching a blank table by playing against it, as Michie taught MENACE."""

from dataclasses import replace

from numpy.random import default_rng

from ...bridge import (
    Agent,
    AgentInfo,
    Point,
    Reason,
    Tally,
    Training,
    Update,
    after_lesson,
    make_learner,
)
from ...rules.errors import RulesProblem
from ...rules.game import Game
from ...rules.grid import GridRules
from ...storage.atomic import new_id
from ...text.translation import tr
from ...training.defaults import TEACHING
from ..problems import AppProblem
from .library import Library


class Teaching:
    """A person's games with a table, which learns from the moves of both sides after each."""

    def __init__(self, rules: GridRules, library: Library) -> None:
        self._library = library
        self._rng = default_rng()
        self.id = new_id()
        untrained = Training(TEACHING, (Point(0, Tally()),), Tally())
        name = library.free_name(tr("Taught by hand"))
        info = AgentInfo(name, rules.name, rules.variant, TEACHING.learner, runs=(untrained,))
        self.agent = Agent(info, make_learner(rules, TEACHING, self._rng).policy.snapshot())
        self.game = Game(rules)
        self.you = 0  # the person's side; they start every other game
        self.changes: list[Update] = []  # from the last game, its last move first
        self.tally = Tally()  # the table's

    @property
    def its_turn(self) -> bool:
        return not self.game.outcome and self.game.position.side != self.you

    def refusal(self) -> Reason | None:
        """Return why the person cannot move, or None."""
        if self.game.outcome:
            return RulesProblem.GAME_OVER
        return AppProblem.COMPUTERS_TURN if self.its_turn else None

    def play(self, move: int) -> None:
        self.game.play(move)
        if self.game.outcome:
            self._learn(self.game.outcome.winner)

    def _learn(self, winner: int | None) -> None:
        updates: list[Update] = []
        plies = list(zip(self.game.positions, self.game.moves, strict=False))
        self.agent = after_lesson(self.agent, TEACHING, plies, winner, updates.append)
        self.changes = [update for update in updates if update.changed]
        self.tally = self.tally.plus(Tally.of(winner, 1 - self.you))
        # The agent may have been renamed in the library.
        name = self._library.name_of(self.id) or self.agent.info.name
        self._library.save(self.id, Agent(replace(self.agent.info, name=name), self.agent.policy))

    def reply(self) -> None:
        """Play the table's move."""
        [move] = self.agent.policy.choose(self.game.turn.batch(self.game.rules), self._rng)
        self.play(int(move))

    def next_game(self) -> None:
        self.game = Game(self.game.rules)
        self.you = 1 - self.you
