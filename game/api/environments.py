"""The reinforcement-learning environments, whose libraries are optional."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from ..bridge import Message
from ..rules.catalogue import DEFAULT_GAME
from .players import AnyPlayer
from .problems import ApiProblem

if TYPE_CHECKING:
    from .gymnasium_env import SingleEnv


@contextmanager
def _rl_extra() -> Iterator[None]:
    """Have a failed import say what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = Message(ApiProblem.NEEDS_EXTRA, name=error.name)
        raise ModuleNotFoundError(str(advice), name=error.name) from None


def pettingzoo_env(game: str = DEFAULT_GAME, render_mode: str | None = None) -> Any:
    """Return an AEC environment for both players."""
    with _rl_extra():
        from .pettingzoo_env import wrapped_env
    return wrapped_env(game, render_mode)


def gymnasium_env(
    game: str = DEFAULT_GAME, opponent: AnyPlayer = "random", render_mode: str | None = None
) -> "SingleEnv":
    """Return an environment for one player, whose seat is drawn for each episode."""
    with _rl_extra():
        from .gymnasium_env import SingleEnv
    return SingleEnv(game, opponent, render_mode)
