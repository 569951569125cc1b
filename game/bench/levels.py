"""How the lowest level suits a newcomer, and how promptly Master obeys its clock."""

import threading
import time
from collections.abc import Iterator

import numpy as np

from ai.choice import best_of
from ai.learning.evaluation import measure
from ai.players.base import Budget, Player, Turn
from ai.rules import Array, Positions
from ai.search.lookahead import ILLEGAL, PROVEN, move_scores
from game.arena import play_game
from game.bench.figure import Figure, peak_memory
from game.roster import make_player
from game.rules import GAMES


class Beginner(Player):
    """Takes a win in one, blocks half the time, and is otherwise random."""

    def choose_many(self, positions: Positions) -> Array:
        scores = move_scores(self.rules, positions, 2)
        threatened = self.rules.can_win(positions.theirs, positions.mine)
        blocking = (threatened & (self.rng.random(positions.size) < 0.5))[:, None] & (scores > -PROVEN)
        wins = move_scores(self.rules, positions, 1) > PROVEN
        return best_of(4 * wins + 2 * blocking + (scores != ILLEGAL), self.rng)


def beginner() -> Iterator[Figure]:
    for game in GAMES.values():
        rng = np.random.default_rng(0)
        tally = measure(Beginner(game, rng), make_player("level:1", game, rng), 2000)
        yield Figure(
            f"{game.name} beginner's score against level 1, {tally.games:,} games", 100 * tally.score, "%"
        )


def master() -> Iterator[Figure]:
    game, rng = GAMES["quixo"], np.random.default_rng(0)
    middling, player = make_player("level:5", game, rng), make_player("master", game, rng)
    turns = [
        Turn(position)
        for _ in range(4)
        for position in play_game(game, (middling, middling), [], None).positions[:24:2]
    ]

    def seconds(who: Player, turn: Turn, budget: Budget) -> float:
        began = time.perf_counter()
        who.choose(turn, budget)
        return time.perf_counter() - began

    def delay(turn: Turn) -> float:
        budget, wait = Budget(60_000), rng.uniform(0, 0.3)
        threading.Timer(wait, budget.cancel).start()
        return seconds(player, turn, budget) - wait

    late = max(seconds(player, turn, Budget(ms)) - ms / 1000 for turn in turns for ms in (10, 100, 300))
    yield Figure("master, worst overshoot of its time limit", 1000 * late, "ms")
    yield Figure("master, longest delay in stopping", 1000 * max(map(delay, turns)), "ms")
    times = [seconds(make_player("level:7", game, rng), turn, Budget()) for turn in turns[:12]]
    yield Figure("level 7, median", float(np.median(times)), "s a move")
    yield Figure(
        "master, overshoot of a minute's thought",
        1000 * (seconds(player, turns[2], Budget(60_000)) - 60),
        "ms",
    )
    yield from peak_memory()
