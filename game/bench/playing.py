"""The rules and the opponents."""

import time
from collections.abc import Iterator

import numpy as np

from ai.learning.evaluation import measure, worst_result
from ai.models.folding import pack, unpack
from ai.players.policy import PolicyPlayer
from ai.players.random import RandomPlayer
from ai.rules import GOING, Position, Rules, children, is_small
from game.arena import play_game
from game.bench.figure import Figure
from game.roster import SHIPPED, make_player
from game.rules import GAMES
from game.store.policies import load_agent, shipped_path


def sequences(rules: Rules, plies: int) -> Iterator[int]:
    """The number of move sequences of each length. Those that meet go on as one, with a weight."""
    positions, weights = Position().batch(), np.ones(1, np.int64)
    for ply in range(1, plies + 1):
        legal, after = children(rules, positions)
        weights = np.repeat(weights, legal.sum(axis=1))
        yield int(weights.sum())
        if ply < plies:
            going = rules.verdict(after.mine, after.theirs) == GOING
            keys, which = np.unique(pack(rules, after.take(going)), return_inverse=True)
            positions, weights = (
                unpack(rules, keys, after.side),
                np.bincount(which, weights[going]).astype(np.int64),
            )


def rules() -> Iterator[Figure]:
    for game in (GAMES["quixo3"], GAMES["quixo"]):
        for plies, count in enumerate(sequences(game, 5), 1):
            yield Figure(f"{game.name} move sequences of length {plies}", count)


def minimax() -> Iterator[Figure]:
    game, rng = GAMES["quixo"], np.random.default_rng(0)
    for depth, games in ((3, 10), (4, 3)):
        player, began = make_player(f"minimax:{depth}", game, rng), time.perf_counter()
        plies = sum(play_game(game, (player, player), [], None).ply for _ in range(games))
        yield Figure(
            f"quixo minimax at depth {depth}", (time.perf_counter() - began) * 1000 / plies, "ms a move"
        )


def shipped() -> Iterator[Figure]:
    for kind in SHIPPED:
        for game in GAMES.values():
            path, (mine, theirs) = shipped_path(game, kind), np.random.default_rng(0).spawn(2)
            policy, name = load_agent(path).policy, f"{game.name} {kind}"
            yield Figure(f"{name} file", path.stat().st_size / 1e6, "MB")
            tally = measure(PolicyPlayer(policy, mine), RandomPlayer(game, theirs), 20_000)
            yield Figure(f"{name} won of {tally.games:,} against random", 100 * tally.shares[0], "%")
            for seat, place in enumerate(("first", "second") if is_small(game) else ()):
                yield Figure(
                    f"{name} worst result moving {place} (1 win, 0 draw, -1 loss)", worst_result(policy, seat)
                )
