"""The run that the Train screen is set up for."""

import secrets
from dataclasses import dataclass, replace
from typing import Any, Final

from ai.agent import Card
from ai.learning.settings import MOST_GAMES, SELF, Settings, Stage
from game.roster import parse_player
from game.rules import DEFAULT_GAME, GAMES, game_named
from game.rules.grid import GridGame
from game.store.documents import field
from game.training.defaults import default_settings

VERSION: Final = 1


@dataclass(frozen=True)
class Plan:
    game: GridGame
    settings: Settings
    fresh_seed: bool = True  # whether each run draws a seed of its own
    start: str | None = None  # the id of the agent to go on from
    title: str = ""  # of the preset that it is, until a setting is changed
    watch: str = ""  # what that preset shows

    @classmethod
    def usual(cls, game: GridGame = GAMES[DEFAULT_GAME], learner: str | None = None) -> "Plan":
        return cls(game, default_settings(game, learner))

    @classmethod
    def further(cls, card: Card, agent_id: str | None = None) -> "Plan":
        """More of an agent's last run, exploring as little as it did at the end, and with new games."""
        game = game_named(card.game)
        if not card.runs:  # it was imported
            return replace(cls.usual(game, card.learner).changed(symmetry=False), start=agent_id)
        last = card.runs[-1].settings
        games = last.games if last.games < MOST_GAMES * 0.99 else max(1, card.runs[-1].games)
        return cls(game, last, start=agent_id).changed(
            stages=(Stage(last.stages[-1].against, min(games, MOST_GAMES)),),
            epsilon=last.epsilon_end if last.exploration == "schedule" else last.epsilon,
            seed=(last.seed + 1) % 2**32,
        )

    def changed(self, **changes: Any) -> "Plan":
        return replace(self, settings=replace(self.settings, **changes), title="", watch="")

    def seeded(self) -> "Plan":
        seed = secrets.randbelow(1_000_000) if self.fresh_seed else self.settings.seed
        return replace(self, settings=replace(self.settings, seed=seed))

    def with_setting(self, name: str, value: Any) -> "Plan":
        changes = {name: value}
        if name == "epsilon":  # exploration does not rise unless it is asked to
            changes["epsilon_end"] = min(value, self.settings.epsilon_end)
        return replace(self.changed(**changes), fresh_seed=self.fresh_seed and name != "seed")

    def with_stage(self, index: int, stage: Stage | None) -> "Plan":
        """None removes it, and an index past the end adds one."""
        stages = self.settings.stages
        return self.changed(stages=(*stages[:index], *filter(None, [stage]), *stages[index + 1 :]))

    def with_opponent(self, index: int, against: str) -> "Plan":
        """A number of games that was left at its default follows the opponent, as some are slow."""
        stage = self.settings.stages[index]
        was, now = (
            default_settings(self.game, self.settings.learner, name).games
            for name in (stage.against, against)
        )
        return self.with_stage(index, Stage(against, now if stage.games == was else stage.games))

    def to_json(self) -> dict[str, Any]:
        return {"game": self.game.name, "settings": self.settings.to_json(), "fresh_seed": self.fresh_seed}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Plan":
        settings = Settings.from_json(data["settings"])
        for name in ({stage.against for stage in settings.stages} - {SELF}) | {settings.measure}:
            parse_player(name)
        return cls(game_named(field(data, "game", str)), settings, field(data, "fresh_seed", bool))
