"""Players as functions, matches between them, and the doors to the environments."""

import weakref
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING, Any, Final, NamedTuple, TypeAlias

import numpy as np
from numpy.random import Generator

from .. import bridge as ai
from ..arena.match import play_match, usual_opening
from ..players.blas import one_blas_thread
from ..players.external.bot import Bot
from ..players.factory import make_player
from ..players.spec import PlayerSpec, parse_player
from ..rules.catalogue import DEFAULT_GAME, two_player_rules
from ..rules.grid import GridRules
from ..rules.notation import move_name
from .agents import Agent, plain_number
from .game import Game, at_turn, inner, number_of
from .problems import ApiProblem

if TYPE_CHECKING:
    from .gymnasium_env import SingleEnv

AnyPlayer: TypeAlias = str | Callable[[Game], str]
_OPENING: Final = ai.Option("opening", "opening", "", int, 0, 20)


class Result(NamedTuple):
    """Of a match, for its first player."""

    wins: int
    draws: int
    losses: int

    @property
    def score(self) -> float:
        """From 0 to 1, with a draw as a half."""
        return ai.Tally(*self).score


class _Named:
    """One of Cubeline's players, on whichever board it is handed."""

    def __init__(self, name: str, seed: int | None) -> None:
        self.spec = parse_player(name)
        self._rng = seeded(seed)
        self._players: dict[GridRules, ai.Player] = {}

    def __call__(self, game: Game) -> str:
        own = inner(game)
        if own.rules not in self._players:
            self._players[own.rules] = made = _make(self.spec, own.rules, self._rng)
            weakref.finalize(self, made.close)
        made = self._players[own.rules]
        with one_blas_thread():
            return move_name(own.rules, made.choose(own.turn, ai.Budget()))

    def __repr__(self) -> str:
        return f"player({str(self.spec)!r})"


class _Function(ai.Player):
    def __init__(self, rules: GridRules, rng: Generator, function: Callable[[Game], str]) -> None:
        super().__init__(rules, rng)
        self._rules = rules
        self._function = function

    def choose_many(self, positions: ai.Positions) -> ai.Array:
        return np.array(
            [
                self.choose(ai.Turn(positions.one(index)), ai.Budget())
                for index in range(positions.size)
            ]
        )

    def choose(self, turn: ai.Turn, budget: ai.Budget) -> int:
        # It gets a game of its own, and may leave that as it likes.
        return number_of(at_turn(self._rules, turn), self._function(at_turn(self._rules, turn)))


def _make(spec: PlayerSpec, rules: GridRules, rng: Generator) -> ai.Player:
    made = make_player(spec, rules, rng)
    if isinstance(made, Bot):
        made.logs = False
    return made


def seeded(seed: int | None) -> Generator:
    if seed is not None:
        ai.OPTIONS["seed"].check(plain_number(seed))
    return np.random.default_rng(seed)


def seated(one: AnyPlayer, rules: GridRules, rng: Generator) -> ai.Player:
    """Our own players take their chances from `rng`, so that a seed repeats them."""
    if isinstance(one, (str, _Named)):
        return _make(parse_player(one) if isinstance(one, str) else one.spec, rules, rng)
    if isinstance(one, Agent):
        return _Function(rules, rng, Agent(one._agent, int(rng.integers(2**32))))
    if not callable(one):
        raise ai.InputError(ApiProblem.NOT_A_PLAYER, value=one)
    return _Function(rules, rng, one)


def player(name: str, seed: int | None = None) -> Callable[[Game], str]:
    """By any name that the commands take, such as "oak" or "minimax:2"."""
    return _Named(str(name), seed)


def match(
    first: AnyPlayer,
    second: AnyPlayer,
    game: str = DEFAULT_GAME,
    games: int = 100,
    seed: int | None = None,
    *,
    opening: int | None = None,
) -> Result:
    """They take turns to start. `opening` random plies begin each pair of games: 2, or 0 against random."""
    rules = two_player_rules(game)
    tally = ai.Tally()
    (*streams, openings) = seeded(seed).spawn(3)
    ai.GAME_COUNT.check(games := plain_number(games))
    with ExitStack() as stack:
        stack.enter_context(one_blas_thread())
        hero, other = (
            stack.enter_context(closing(seated(one, rules, rng)))
            for one, rng in zip((first, second), streams, strict=True)
        )
        _OPENING.check(
            plies := usual_opening(hero, other) if opening is None else plain_number(opening)
        )
        for played, side in play_match(rules, hero, other, games, plies, None, openings):
            tally = tally.plus(ai.Tally.of(played.outcome.winner if played.outcome else None, side))
    return Result(*map(int, tally))


@contextmanager
def _rl_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            str(ai.Message(ApiProblem.NEEDS_EXTRA, name=error.name)), name=error.name
        ) from None


def pettingzoo_env(game: str = DEFAULT_GAME, render_mode: str | None = None) -> Any:
    """An AEC environment for both players."""
    with _rl_extra():
        from .pettingzoo_env import wrapped_env
    return wrapped_env(game, render_mode)


def gymnasium_env(
    game: str = DEFAULT_GAME, opponent: AnyPlayer = "random", render_mode: str | None = None
) -> "SingleEnv":
    """An environment for one player, whose seat is drawn for each episode."""
    with _rl_extra():
        from .gymnasium_env import SingleEnv
    return SingleEnv(game, opponent, render_mode)
