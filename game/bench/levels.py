"""How the first character suits a newcomer, what the dots are worth, and Master's timekeeping."""

import threading
import time
from collections.abc import Iterator

import numpy as np

from ..arena.match import Match, play_batched, play_game
from ..bridge import NO_MOVE, PROVEN, Array, Budget, Player, Turn, Turns, best_of, lookahead
from ..players.factory import player_named
from ..rules import GAMES, GridRules
from ..rules.catalogue import ALL_GAMES
from .figure import Figure, peak_memory


class Beginner(Player):
    """Takes a win in one, blocks half the time, and is otherwise random."""

    def choose_many(self, turns: Turns) -> Array:
        positions = turns.positions
        scores = lookahead.move_scores(self.rules, positions, 2)
        threatened = self.rules.can_win(positions.theirs, positions.mine)
        alert = threatened & (self.rng.random(positions.size) < 0.5)
        blocks = alert[:, None] & (scores > -PROVEN)
        wins = lookahead.move_scores(self.rules, positions, 1) > PROVEN
        return best_of(np.select([wins, blocks, scores != NO_MOVE], [3, 2, 1]), self.rng)


def beginner() -> Iterator[Figure]:
    for rules in GAMES.values():
        rng = np.random.default_rng(0)
        tally = play_batched(Beginner(rules, rng), player_named("balsa", rules, rng), 2000)
        label = f"{rules.name} beginner's score against Balsa, {tally.games:,} games"
        yield Figure(label, 100 * tally.score, "%")


class RandomDots(Player):
    """Chooses its slide as Ebony does, and then points the dot at random."""

    def __init__(self, rules: GridRules, rng: np.random.Generator) -> None:
        super().__init__(rules, rng)
        self._rules = rules
        self._ebony = player_named("ebony", rules, rng)

    def choose_many(self, turns: Turns) -> Array:
        return self.choose_each(turns)

    def choose(self, turn: Turn, budget: Budget) -> int:
        move = self._ebony.choose(turn, budget)
        if move == self._rules.pass_move:
            return move
        return sorted((move, self._rules.with_other_dot(move)))[self.rng.integers(2)]


def dots() -> Iterator[Figure]:
    rules = ALL_GAMES["teams"]
    rng = np.random.default_rng(0)
    match = Match(rules, player_named("ebony", rules, rng), RandomDots(rules, rng), rng, opening=2)
    tally = match.result(60).tally
    yield Figure(f"teams, ebony against its copy with random dots, {tally}", 100 * tally.score, "%")


def _seconds(player: Player, turn: Turn, budget: Budget) -> float:
    began = time.perf_counter()
    player.choose(turn, budget)
    return time.perf_counter() - began


def _delay_in_stopping(player: Player, turn: Turn, wait: float) -> float:
    budget = Budget(60_000)
    threading.Timer(wait, budget.cancel).start()
    return _seconds(player, turn, budget) - wait


def master() -> Iterator[Figure]:
    rules = GAMES["quixo"]
    rng = np.random.default_rng(0)
    middling = player_named("maple", rules, rng)
    player = player_named("master", rules, rng)
    games = [play_game(rules, (middling, middling)) for _ in range(4)]
    turns = [Turn(position) for game in games for position in game.positions[:24:2]]

    late = max(
        _seconds(player, turn, Budget(ms)) - ms / 1000 for turn in turns for ms in (10, 100, 300)
    )
    yield Figure("master, worst overshoot of its time limit", 1000 * late, "ms")
    delay = max(_delay_in_stopping(player, turn, rng.uniform(0, 0.3)) for turn in turns)
    yield Figure("master, longest delay in stopping", 1000 * delay, "ms")
    times = [_seconds(player_named("ebony", rules, rng), turn, Budget()) for turn in turns[:12]]
    yield Figure("ebony, median", float(np.median(times)), "s a move")
    late = _seconds(player, turns[2], Budget(60_000)) - 60
    yield Figure("master, overshoot of a minute's thought", 1000 * late, "ms")
    yield from peak_memory()
