"""The rules and the opponents."""

import random
import time
from collections.abc import Iterator

import numpy as np

from .. import bridge as ai
from ..api.game import Game as PublicGame
from ..arena.match import play_batched, play_game
from ..players.factory import player_named
from ..players.spec import SHIPPED
from ..rules import CATALOGUE, GAMES
from ..storage.policies import load_agent, shipped_path
from .figure import Figure


def sequences(rules: ai.Rules, plies: int) -> Iterator[int]:
    """Yield the number of move sequences of each length. Those that meet go on as one."""
    positions = ai.Position().batch()
    weights = np.ones(1, np.int64)
    for ply in range(1, plies + 1):
        legal, after = ai.children(rules, positions)
        weights = np.repeat(weights, legal.sum(axis=1))
        yield int(weights.sum())
        if ply < plies:
            going = rules.verdict(after.mine, after.theirs) == ai.GOING
            keys, which = np.unique(ai.pack(rules, after.take(going)), return_inverse=True)
            positions = ai.unpack(rules, keys, after.side)
            weights = np.bincount(which, weights[going]).astype(np.int64)


def move_counts() -> Iterator[Figure]:
    for rules in (GAMES["quixo3"], GAMES["quixo"]):
        for plies, count in enumerate(sequences(rules, 5), 1):
            yield Figure(f"{rules.name} move sequences of length {plies}", count)


def python_interface() -> Iterator[Figure]:
    rng = random.Random(0)
    moves = 0
    began = time.perf_counter()
    while (seconds := time.perf_counter() - began) < 3:
        game = PublicGame("quixo")
        while not game.outcome:
            game.play(rng.choice(game.legal_moves))
            moves += 1
    yield Figure("random playouts through Game", moves / seconds, "moves a second")


def minimax() -> Iterator[Figure]:
    rules = GAMES["quixo"]
    rng = np.random.default_rng(0)
    for depth, games in ((3, 10), (4, 3)):
        player = player_named(f"minimax:{depth}", rules, rng)
        began = time.perf_counter()
        plies = sum(play_game(rules, (player, player)).ply for _ in range(games))
        yield Figure(
            f"quixo minimax at depth {depth}",
            (time.perf_counter() - began) * 1000 / plies,
            "ms a move",
        )


def shipped() -> Iterator[Figure]:
    for kind in SHIPPED:
        for rules in GAMES.values():
            if kind not in CATALOGUE[rules.name].shipped:
                continue
            path = shipped_path(rules, kind)
            mine, theirs = np.random.default_rng(0).spawn(2)
            policy = load_agent(path).policy
            name = f"{rules.name} {kind}"
            yield Figure(f"{name} file", path.stat().st_size / 1e6, "MB")
            tally = play_batched(
                ai.PolicyPlayer(policy, mine), ai.RandomPlayer(rules, theirs), 20_000
            )
            yield Figure(
                f"{name} won of {tally.games:,} against random", 100 * tally.shares[0], "%"
            )
            for seat, place in enumerate(("first", "second") if ai.is_listable(rules) else ()):
                yield Figure(
                    f"{name} worst result moving {place} (1 win, 0 draw, -1 loss)",
                    ai.worst_result(policy, seat),
                )
