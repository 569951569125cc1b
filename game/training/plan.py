"""The run that the AI lab is set up for."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

from ..bridge import LEARNERS, MOST_GAMES, SELF, AgentInfo, InputError, Settings, Stage
from ..formats.schemas import StoredPlan
from ..players.spec import parse_player, recognised
from ..rules import DEFAULT_GAME, GAMES, GridRules, rules_named
from ..rules.catalogue import two_player_rules
from .defaults import default_settings


def is_guest(name: str) -> bool:
    """Return whether an opponent is a program or a Python object. No stored file may bring one."""
    spec = recognised(name)
    return name != SELF and (spec is None or spec.runs_code)


def guests_of(settings: Settings) -> list[str]:
    names = (*(stage.against for stage in settings.stages), settings.measure)
    return list(filter(is_guest, names))


@dataclass(frozen=True)
class Plan:
    """A game and the settings for a run on it."""

    rules: GridRules
    settings: Settings
    fresh_seed: bool = True  # whether each run draws a seed of its own
    start: str | None = None  # the id of the agent to go on from
    title: str = ""  # of the run of a lesson that it is, until a setting is changed
    watch: str = ""  # that lesson's caption
    about_losses: bool = False  # whether that is best seen in a graph of the losses alone

    @classmethod
    def usual(
        cls, rules: GridRules = GAMES[DEFAULT_GAME], learner: str | None = None, long: bool = False
    ) -> "Plan":
        """Return the quick run for a game and a learner, which is the default, or the long one."""
        return cls(rules, default_settings(rules, learner, long=long))

    def is_usual(self, long: bool) -> bool:
        """Return whether it is the quick or the long run, whatever its seed."""
        usual = default_settings(self.rules, self.settings.learner, long=long)
        return replace(self.settings, seed=usual.seed) == usual

    @classmethod
    def further(cls, info: AgentInfo, agent_id: str | None = None) -> "Plan":
        """Return more of an agent's last run, with a new seed and its final exploration.

        The usual opponents take the place of any guests.
        """
        rules = rules_named(info.game)
        if not info.runs:  # it was imported
            return replace(cls.usual(rules, info.learner).changed(symmetry=False), start=agent_id)
        last = info.runs[-1].final_settings
        games = last.games if last.games < MOST_GAMES * 0.99 else max(1, info.runs[-1].games)
        against = last.stages[-1].against
        if is_guest(last.measure):
            measure, handicap = default_settings(rules, info.learner).test
            last = replace(last, measure=measure, test_handicap=handicap)
        return cls(rules, last, start=agent_id).changed(
            stages=(Stage(SELF if is_guest(against) else against, min(games, MOST_GAMES)),),
            epsilon=last.epsilon_end if last.exploration == "schedule" else last.epsilon,
            seed=(last.seed + 1) % 2**32,
        )

    def changed(self, **changes: Any) -> "Plan":
        """Return the plan with other settings. It then stops being part of a lesson."""
        return replace(self, settings=replace(self.settings, **changes), title="", watch="")

    def seeded(self) -> "Plan":
        """Return the plan with the seed for one run."""
        seed = secrets.randbelow(1_000_000) if self.fresh_seed else self.settings.seed
        return replace(self, settings=replace(self.settings, seed=seed))

    def with_setting(self, name: str, value: Any) -> "Plan":
        changes = {name: value}
        if name == "epsilon":  # exploration does not rise unless it is asked to
            changes["epsilon_end"] = min(value, self.settings.epsilon_end)
        if name == "measure":  # the default handicap suits only the default opponent
            changes["test_handicap"] = 0
        return replace(self.changed(**changes), fresh_seed=self.fresh_seed and name != "seed")

    def with_stage(self, index: int, stage: Stage | None) -> "Plan":
        """Return the plan with that stage replaced. None removes it; an index past the end adds."""
        stages = self.settings.stages
        return self.changed(stages=(*stages[:index], *filter(None, [stage]), *stages[index + 1 :]))

    def with_opponent(self, index: int, against: str, games: int) -> "Plan":
        """Return the plan with another opponent. A default number of games becomes `games`."""
        stage = self.settings.stages[index]
        was_default = self._has_default_games(stage)
        if is_guest(against):
            games = games if was_default else min(games, stage.games)
        elif not was_default:
            games = stage.games
        return self.with_stage(index, Stage(against, games))

    def _has_default_games(self, stage: Stage) -> bool:
        # A guest is not run just to learn that, and a policy file may have gone.
        if not is_guest(stage.against):
            with suppress(InputError):
                usual = default_settings(self.rules, self.settings.learner, stage.against)
                return stage.games == usual.games
        return True

    def stored(self) -> StoredPlan:
        return StoredPlan(self.rules.name, self.settings.to_json(), self.fresh_seed)

    @classmethod
    def from_stored(cls, stored: StoredPlan, refuse: Callable[[str, object], None]) -> "Plan":
        """Return a stored plan. A setting that is not allowed stays default; `refuse` is told."""
        rules = two_player_rules(stored.game)
        learner = stored.settings.get("learner")
        settings = default_settings(rules, learner if learner in list(LEARNERS) else None)
        if "measure" in stored.settings:
            settings = replace(settings, test_handicap=0)
        for key, value in stored.settings.items():
            try:
                changed = Settings.from_json(asdict(settings) | {key: value})
                practised = {stage.against for stage in changed.stages} - {SELF}
                for name in (changed.measure, *practised):
                    parse_player(name)
                if guests_of(changed):
                    refuse(key, value)
                else:
                    settings = changed
            except ValueError:
                refuse(key, value)
        return cls(rules, settings, stored.fresh_seed)
