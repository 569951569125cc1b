"""An agent's report card, and whether it can be beaten."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Final, NamedTuple

import numpy as np

from ..arena.match import Match, play_batched
from ..bridge import (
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
from ..players.factory import player_named, practice_opponents
from ..rules import CATALOGUE, GridRules
from ..rules.game import Game
from ..storage.solutions import solution_of
from .defaults import classic_opponents

_SECONDS_EACH: Final = 0.4
CHALLENGES: Final = 10  # games in which to look for a loss, on a board too large for a proof


def report_card(
    rules: GridRules, policy: Policy, token: CancelToken = NEVER
) -> Iterator[tuple[str, Tally]]:
    """Yield the policy's results against the classic opponents, and the character nearest it."""
    with suppress(CancelledError):
        yield from _results(rules, policy, token)


def _results(rules: GridRules, policy: Policy, token: CancelToken) -> Iterator[tuple[str, Tally]]:
    rng = np.random.default_rng(0)

    def against(opponent: Player, least: int) -> Tally:
        games = games_in(_SECONDS_EACH, rules, (policy.cost + opponent.cost) / 2)
        count = max(least, min(2000, games // 100 * 100))
        return play_batched(PolicyPlayer(policy, rng), opponent, count, token)

    for name in classic_opponents(rules):
        yield name, against(practice_opponents(rules)(name, rng), 200)
    climbed = []
    info = CATALOGUE[rules.name]
    for name in info.characters:
        if name in info.characters[-2:] and not info.solved:
            break  # their searches take too long
        opponent = player_named(name, rules, rng)
        tally = against(opponent, 200 if info.solved or opponent.search_depth < 3 else 30)
        climbed.append((name, tally))
        if tally.score < 0.5:
            break
    yield min(reversed(climbed), key=lambda result: abs(result[1].score - 0.5))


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
    if is_listable(rules):
        for seat in (0, 1):
            worst, moves = worst_line(policy, seat)
            if moves:
                first_wins = solution_of(rules).scores(Position().batch())[0] > 0
                return Weakness(True, Game(rules, moves=moves), seat, bool(seat and first_wins))
            if rules.slides and worst == 0:
                break  # it may go round in a circle, and then leaves the lines that were tried
        else:
            return Weakness(True)
    rng = np.random.default_rng(0)
    opponent = player_named(challenger(rules), rules, rng)
    match = Match(rules, PolicyPlayer(policy, rng), opponent, rng, opening=0)
    for played in match.play(CHALLENGES, token):
        if played.loser == 0:
            return Weakness(False, played.replayed(rules), played.side)
    return Weakness(False)
