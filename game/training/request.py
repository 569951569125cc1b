"""A run as somebody asks for it, by the flags of a command or by the arguments of `train`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Final

from ..bridge import (
    GAME_COUNT,
    MOST_GAMES,
    OPTIONS,
    SELF,
    Agent,
    InputError,
    MakePlayer,
    Option,
    Reason,
    Settings,
    Stage,
    require,
)
from ..players.factory import practice_opponents
from ..players.spec import parse_player
from ..rules import DEFAULT_GAME, GAMES, GridRules
from .defaults import default_settings, games_against
from .plan import Plan, is_guest
from .presets import PRESETS

SECONDS: Final = Option("seconds", "seconds", "", float, 0.01, 10**7)
LENGTH: Final = Option("length", "length", "", str, choices=("quick", "long"))
_PRESET: Final = Option("preset", "preset", "", str, choices=tuple(PRESETS))


class RequestProblem(Reason):
    """Why a request is refused. The window makes none, so these are not translated."""

    CONFLICT = "{one} cannot go with {other}, which settles that itself."
    MADE_FOR = "It was made for the game {game} and the learner {learner}."
    OTHER_LEARNER = "{name} does not apply to the {learner} learner. It takes {names}."
    NAME_AGAIN = (
        "Its last run had the opponent {name!r}, which a file cannot bring back. "
        "Name that opponent or another with {how}."
    )


def opponent_name(text: str) -> str:
    """Return the one spelling of an opponent's name, by which curves are compared."""
    return SELF if text.strip().lower() == SELF else str(parse_player(text))


@dataclass(frozen=True)
class Request:
    """What was asked for. Whatever is None or empty was not."""

    spell: Callable[[str], str]  # gives a field's or a setting's name as the user writes it
    rules: GridRules | None = None
    learner: str | None = None
    length: str | None = None
    preset: str | None = None
    start: Agent | None = None
    against: str | None = None
    games: int | None = None
    seconds: float | None = None
    stages: Sequence[Stage] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)  # `measure`, and those in OPTIONS

    def plan(self, opponents: Callable[[GridRules], MakePlayer] = practice_opponents) -> Plan:
        """Return the run, or raise InputError. An opponent may be made, to learn its speed."""
        self._check()
        plan = self._basis()
        stages = self._stages(plan, opponents(plan.rules))
        return replace(plan, settings=self._settings(replace(plan.settings, stages=stages)))

    def _check(self) -> None:
        for option in (LENGTH, _PRESET, GAME_COUNT, SECONDS):
            if (value := getattr(self, option.name)) is not None:
                option.check(value)
        for one, other in (
            ("preset", "start"),
            ("length", "start"),
            ("length", "preset"),
            ("against", "stages"),
            ("games", "stages"),
        ):
            if getattr(self, one) and getattr(self, other):
                raise InputError(
                    RequestProblem.CONFLICT, one=self.spell(one), other=self.spell(other)
                )
        for run in self.start.info.runs[-1:] if self.start else ():
            for name, given, how in (
                (run.settings.stages[-1].against, self.against or self.stages, "against"),
                (run.settings.measure, "measure" in self.settings, "measure"),
            ):
                known = given or not is_guest(name)
                require(known, RequestProblem.NAME_AGAIN, name=name, how=self.spell(how))

    def _basis(self) -> Plan:
        """Return the run that the rest of the request changes."""
        if self.start:
            plan = Plan.further(self.start.info)
        elif self.preset:
            plan = PRESETS[self.preset].plan()
        else:
            rules = self.rules or GAMES[DEFAULT_GAME]
            return Plan(rules, default_settings(rules, self.learner, long=self.length == "long"))
        learner = plan.settings.learner
        same = self.rules in (None, plan.rules) and self.learner in (None, learner)
        require(same, RequestProblem.MADE_FOR, game=plan.rules.name, learner=learner)
        return plan

    def _stages(self, plan: Plan, make: MakePlayer) -> tuple[Stage, ...]:
        settings = plan.settings
        if self.stages:
            return tuple(self.stages)
        if self.games or self.seconds:
            games = self.games or MOST_GAMES
            return (Stage(self.against, games),) if self.against else settings.stretched(games)
        if not self.against or [self.against] == [stage.against for stage in settings.stages]:
            return settings.stages
        long = self.length == "long"
        own_length = bool(self.start or self.preset)
        games = games_against(plan.rules, settings, self.against, make, long, own_length)
        return (Stage(self.against, games),)

    def _settings(self, settings: Settings) -> Settings:
        given = dict(self.settings)
        names = ["measure", *(option.name for option in settings.spec.options)]
        for name, value in given.items():
            require(
                name in names,
                RequestProblem.OTHER_LEARNER,
                name=self.spell(name),
                learner=settings.learner,
                names=", ".join(map(self.spell, names)),
            )
            if name in OPTIONS:
                OPTIONS[name].check(value)
        if "epsilon" in given:
            given.setdefault("epsilon_end", min(settings.epsilon_end, given["epsilon"]))
        if "measure" in given:
            given.setdefault("test_handicap", 0)
        return replace(settings, **given)
