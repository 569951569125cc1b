"""An agent's report card, and whether it can be beaten."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Final, NamedTuple

import numpy as np

from ..bridge import (
    NEVER,
    Budget,
    Cancellable,
    CancelledError,
    CancelToken,
    Player,
    Policy,
    PolicyPlayer,
    Position,
    Tally,
    games_in,
    is_listable,
    measure,
    worst_line,
)
from ..players.factory import player_named, practice_opponents
from ..rules import CATALOGUE, GridRules
from ..rules.game import Game
from ..storage.solutions import solution_of
from .defaults import classic_opponents

_SECONDS_EACH: Final = 0.4
CHALLENGES: Final = (
    10  # games in which to look for a loss, on a board that is too large for a proof
)


def report_card(
    rules: GridRules, policy: Policy, token: CancelToken = NEVER
) -> Iterator[tuple[str, Tally]]:
    """Its results against the classic opponents, and last against the character that it is nearest."""
    with suppress(CancelledError):
        yield from _results(rules, policy, token)


def _results(rules: GridRules, policy: Policy, token: CancelToken) -> Iterator[tuple[str, Tally]]:
    rng = np.random.default_rng(0)

    def against(opponent: Player, least: int) -> Tally:
        games = games_in(_SECONDS_EACH, rules, (policy.cost + opponent.cost) / 2)
        hero = Cancellable(PolicyPlayer(policy, rng), token)
        return measure(
            hero, Cancellable(opponent, token), max(least, min(2000, games // 100 * 100))
        )

    for name in classic_opponents(rules):
        yield name, against(practice_opponents(rules)(name, rng), 200)
    climbed = []
    info = CATALOGUE[rules.name]
    for name in info.characters:
        if name in info.characters[-2:] and not info.solved:
            break  # their searches take too long
        opponent = player_named(name, rules, rng)
        climbed.append(
            (name, against(opponent, 200 if info.solved or opponent.search_depth < 3 else 30))
        )
        if climbed[-1][1].score < 0.5:
            break
    yield min(reversed(climbed), key=lambda result: abs(result[1].score - 0.5))


class Weakness(NamedTuple):
    """The result of looking for a game that an agent loses."""

    proven: bool  # whether every line of play was tried
    loss: Game | None = None
    seat: int = 0  # the agent's, in that game
    unavoidable: bool = (
        False  # whether perfect play loses from that seat too, and it holds the other
    )


def challenger(rules: GridRules) -> str:
    return "master" if CATALOGUE[rules.name].solved else "minimax"


def weakness(rules: GridRules, policy: Policy, token: CancelToken = NEVER) -> Weakness:
    if is_listable(rules):
        for seat in (0, 1):
            if moves := worst_line(policy, seat)[1]:
                first_wins = solution_of(rules).scores(Position().batch())[0] > 0
                return Weakness(True, Game(rules, moves=moves), seat, bool(seat and first_wins))
        return Weakness(True)
    rng = np.random.default_rng(0)
    players = PolicyPlayer(policy, rng), player_named(challenger(rules), rules, rng)
    for number in range(CHALLENGES):
        game = Game(rules)
        seat = number % 2
        while not (game.outcome or token.cancelled):
            game.play(players[game.position.side != seat].choose(game.turn, Budget()))
        if game.outcome and game.outcome.winner == 1 - seat:
            return Weakness(False, game, seat)
    return Weakness(False)
