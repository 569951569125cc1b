"""The run that the Train screen is set up for."""

from dataclasses import dataclass, replace
from typing import Any, Final

from ai.learning.settings import SELF, Settings, Stage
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

    @classmethod
    def usual(cls, game: GridGame = GAMES[DEFAULT_GAME], learner: str | None = None) -> "Plan":
        return cls(game, default_settings(game, learner))

    def changed(self, **changes: Any) -> "Plan":
        return replace(self, settings=replace(self.settings, **changes))

    def with_setting(self, name: str, value: Any) -> "Plan":
        return self.changed(**{name: value})

    def with_stage(self, index: int, stage: Stage) -> "Plan":
        stages = self.settings.stages
        return self.changed(stages=(*stages[:index], stage, *stages[index + 1 :]))

    def with_opponent(self, index: int, against: str) -> "Plan":
        """A number of games that was left at its default follows the opponent, as some are slow."""
        stage = self.settings.stages[index]
        was, now = (
            default_settings(self.game, self.settings.learner, name).games
            for name in (stage.against, against)
        )
        return self.with_stage(index, Stage(against, now if stage.games == was else stage.games))

    def to_json(self) -> dict[str, Any]:
        return {"game": self.game.name, "settings": self.settings.to_json()}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Plan":
        settings = Settings.from_json(data["settings"])
        for name in ({stage.against for stage in settings.stages} - {SELF}) | {settings.measure}:
            parse_player(name)
        return cls(game_named(field(data, "game", str)), settings)
