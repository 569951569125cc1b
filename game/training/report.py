"""An agent's report card, and whether it can be beaten."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Final, NamedTuple

import numpy as np

from ..arena.match import Match, play_batched
from ..bridge import (
    FEWEST_TEST_GAMES,
    NEVER,
    CancelledError,
    CancelToken,
    Player,
    Policy,
    PolicyPlayer,
    Position,
    Tally,
    games_in,
    is_listable,
    worst_line,
)
from ..players.factory import player_named
from ..rules import CATALOGUE, GridRules
from ..rules.game import Game
from ..storage.solutions import solution_of
from .defaults import classic_opponents

_SECONDS_EACH: Final = 0.4
_MOST_SECONDS_EACH: Final = 20  # of a slow player's own thinking
CHALLENGES: Final = 10  # games in which to look for a loss, on a board too large for a proof


def report_card(
    rules: GridRules, policy: Policy, token: CancelToken = NEVER
) -> Iterator[tuple[str, Tally]]:
    """Yield the policy's results against the classic opponents, and the character nearest it."""
    player = PolicyPlayer(policy, np.random.default_rng(0))
    with suppress(CancelledError):
        yield from classic_results(rules, player, token)
        yield nearest(character_results(rules, player, token))


def _tally(player: Player, opponent: Player, least: int, token: CancelToken) -> Tally:
    rules = player.rules
    games = games_in(_SECONDS_EACH, rules, (player.cost + opponent.cost) / 2)
    most = max(FEWEST_TEST_GAMES, games_in(_MOST_SECONDS_EACH, rules, player.cost / 2) // 10 * 10)
    count = min(most, max(least, min(2000, games // 100 * 100)))
    return play_batched(player, opponent, count, token)


def classic_results(
    rules: GridRules, player: Player, token: CancelToken = NEVER
) -> Iterator[tuple[str, Tally]]:
    for name in classic_opponents(rules):
        yield name, _tally(player, player_named(name, rules, player.rng), 200, token)


def character_results(
    rules: GridRules, player: Player, token: CancelToken = NEVER
) -> dict[str, Tally]:
    """Return the player's results against each character, up to the first that beats it."""
    climbed = {}
    info = CATALOGUE[rules.name]
    for name in info.characters:
        if name in info.characters[-2:] and not info.solved:
            break  # their searches take too long
        opponent = player_named(name, rules, player.rng)
        least = 200 if info.solved or opponent.search_depth < 3 else 30
        climbed[name] = _tally(player, opponent, least, token)
        if climbed[name].score < 0.5:
            break
    return climbed


def nearest(results: dict[str, Tally]) -> tuple[str, Tally]:
    """Return the most even of the matches, and of equal ones the last."""
    return min(reversed(results.items()), key=lambda result: abs(result[1].score - 0.5))


class Weakness(NamedTuple):
    """The result of looking for a game that an agent loses."""

    proven: bool  # whether every line of play was tried
    loss: Game | None = None
    seat: int = 0  # the agent's, in that game
    unavoidable: bool = False  # perfect play loses from that seat too, and it holds the other


def challenger(rules: GridRules) -> str:
    """Return the opponent that looks for a loss, on a board too large for a proof."""
    return "master" if CATALOGUE[rules.name].solved else "minimax"


def weakness(rules: GridRules, policy: Policy, token: CancelToken = NEVER) -> Weakness:
    """Look for a game that the policy loses: on every line of a small board, or else in a match."""
    player = PolicyPlayer(policy, np.random.default_rng(0))
    return weakness_of(rules, player, partial(worst_line, policy), token)


def weakness_of(
    rules: GridRules,
    player: Player,
    worst_in_seat: Callable[[int], tuple[int, list[int]]],
    token: CancelToken = NEVER,
) -> Weakness:
    """Do the same for any player. A proof is only as good as the lines of `worst_in_seat`."""
    if is_listable(rules):
        for seat in (0, 1):
            worst, moves = worst_in_seat(seat)
            if moves:
                first_wins = solution_of(rules).scores(Position().batch())[0] > 0
                return Weakness(True, Game(rules, moves=moves), seat, bool(seat and first_wins))
            if rules.slides and worst == 0:
                break  # it may go round in a circle, and then leaves the lines that were tried
        else:
            return Weakness(True)
    opponent = player_named(challenger(rules), rules, player.rng)
    match = Match(rules, player, opponent, player.rng, opening=0)
    for played in match.play(CHALLENGES, token):
        if played.loser == 0:
            return Weakness(False, played.replayed(rules), played.side)
    return Weakness(False)
