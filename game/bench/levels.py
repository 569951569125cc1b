"""How the lowest level suits a newcomer, and how promptly Master obeys its clock."""

import threading
import time
from collections.abc import Iterator

import numpy as np

from ..bridge import Array, Budget, Player, Positions, Turn, best_of, lookahead, measure
from ..players.factory import player_named
from ..players.tournament import play_game
from ..rules import GAMES
from .figure import Figure, peak_memory


class Beginner(Player):
    """Takes a win in one, blocks half the time, and is otherwise random."""

    def choose_many(self, positions: Positions) -> Array:
        scores = lookahead.move_scores(self.rules, positions, 2)
        threatened = self.rules.can_win(positions.theirs, positions.mine)
        blocking = (threatened & (self.rng.random(positions.size) < 0.5))[:, None] & (
            scores > -lookahead.PROVEN
        )
        wins = lookahead.move_scores(self.rules, positions, 1) > lookahead.PROVEN
        return best_of(4 * wins + 2 * blocking + (scores != lookahead.ILLEGAL), self.rng)


def beginner() -> Iterator[Figure]:
    for rules in GAMES.values():
        rng = np.random.default_rng(0)
        tally = measure(Beginner(rules, rng), player_named("level:1", rules, rng), 2000)
        yield Figure(
            f"{rules.name} beginner's score against level 1, {tally.games:,} games", 100 * tally.score, "%"
        )


def master() -> Iterator[Figure]:
    rules, rng = GAMES["quixo"], np.random.default_rng(0)
    middling, player = player_named("level:5", rules, rng), player_named("master", rules, rng)
    games = [play_game(rules, (middling, middling), [], None) for _ in range(4)]
    turns = [Turn(position) for game in games for position in game.positions[:24:2]]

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
    times = [seconds(player_named("level:7", rules, rng), turn, Budget()) for turn in turns[:12]]
    yield Figure("level 7, median", float(np.median(times)), "s a move")
    late = seconds(player, turns[2], Budget(60_000)) - 60
    yield Figure("master, overshoot of a minute's thought", 1000 * late, "ms")
    yield from peak_memory()
