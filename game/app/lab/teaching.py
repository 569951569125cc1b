"""Teaching a blank table by playing against it, as Michie taught MENACE."""

from dataclasses import replace
from typing import Final

from numpy.random import default_rng

from ...bridge import (
    Agent,
    AgentInfo,
    Point,
    Reason,
    Settings,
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
from ..problems import AppProblem
from .library import Library

_SETTINGS: Final = Settings("qtable", alpha=0.5, exploration="constant", epsilon=0.0)


class Teaching:
    """The person starts every other game. After each, the table learns from the moves of both sides."""

    def __init__(self, rules: GridRules, library: Library) -> None:
        self._library = library
        self._rng = default_rng()
        self.id = new_id()
        untrained = Training(_SETTINGS, (Point(0, Tally()),), Tally())
        name = library.free_name(tr("Taught by hand"))
        info = AgentInfo(name, rules.name, rules.variant, _SETTINGS.learner, runs=(untrained,))
        self.agent = Agent(info, make_learner(rules, _SETTINGS, self._rng).policy.snapshot())
        self.game = Game(rules)
        self.you = 0
        self.changes: list[Update] = []  # from the last game, its last move first
        self.tally = Tally()  # the table's

    @property
    def its_turn(self) -> bool:
        return not self.game.outcome and self.game.position.side != self.you

    def refusal(self) -> Reason | None:
        return (
            RulesProblem.GAME_OVER
            if self.game.outcome
            else AppProblem.COMPUTERS_TURN
            if self.its_turn
            else None
        )

    def play(self, move: int) -> None:
        game = self.game
        game.play(move)
        if game.outcome:
            updates: list[Update] = []
            plies = list(zip(game.positions, game.moves, strict=False))
            self.agent = after_lesson(
                self.agent, _SETTINGS, plies, game.outcome.winner, updates.append
            )
            self.changes = [update for update in updates if update.changed]
            self.tally = self.tally.plus(Tally.of(game.outcome.winner, 1 - self.you))
            name = (
                self._library.name_of(self.id) or self.agent.info.name
            )  # it may have been renamed
            self._library.save(
                self.id, replace(self.agent, info=replace(self.agent.info, name=name))
            )

    def reply(self) -> None:
        self.play(int(self.agent.policy.choose(self.game.position.batch(), self._rng)[0]))

    def next_game(self) -> None:
        self.game = Game(self.game.rules)
        self.you = 1 - self.you
