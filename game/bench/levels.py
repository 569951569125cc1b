"""How the characters play, how the first suits a newcomer, and how promptly Master obeys its clock."""

import threading
import time
from collections.abc import Iterator

import numpy as np

from ..arena.match import MatchResult, play_game, play_match
from ..bridge import (
    HABIT_GAMES,
    SIGNATURES,
    Array,
    Budget,
    Habit,
    Player,
    Positions,
    Turn,
    best_of,
    lookahead,
    measure,
    measure_habits,
)
from ..players.factory import master_policy, player_named, team_search
from ..players.team_search import TEAM_LEVELS, TeamPlayer
from ..rules import GAMES
from ..rules.catalogue import ALL_GAMES
from ..rules.teams import PASS, SLIDES, TeamRules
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
        tally = measure(Beginner(rules, rng), player_named("balsa", rules, rng), 2000)
        yield Figure(
            f"{rules.name} beginner's score against Balsa, {tally.games:,} games",
            100 * tally.score,
            "%",
        )


class RandomDots(TeamPlayer):
    """Chooses its slide as Ebony does, and then points the dot at random."""

    def choose(self, turn: Turn, budget: Budget) -> int:
        move = super().choose(turn, budget)
        return move if move == PASS else move % SLIDES + SLIDES * int(self.rng.integers(2))


def dots() -> Iterator[Figure]:
    rules = ALL_GAMES["teams"]
    rng = np.random.default_rng(0)
    result = MatchResult(2)
    assert isinstance(rules, TeamRules)
    careless = RandomDots(rules, rng, team_search(rules), TEAM_LEVELS["ebony"])
    for game, side in play_match(
        rules, player_named("ebony", rules, rng), careless, 60, 2, None, rng
    ):
        result.add(game, side)
    yield Figure(
        f"teams, ebony against its copy with random dots, {result.tally}",
        100 * result.tally.score,
        "%",
    )


def habits() -> Iterator[Figure]:
    """The statistic that sets each character apart, beside the figures of the other nine."""
    rules = GAMES["quixo"]
    means = {
        name: measure_habits(name, rules, master_policy(rules), HABIT_GAMES[name])
        for name in SIGNATURES
    }
    for name, (habit, highest) in SIGNATURES.items():
        others = [
            found[habit] for other, found in means.items() if other != name and habit in found
        ]
        scale, unit = (1, "") if habit is Habit.MOVES_PER_WIN else (100, "%")
        label = f"{name}, {habit.replace('_', ' ')}"
        yield Figure(label, scale * means[name][habit], unit)
        yield Figure(f"{label}, median of the others", scale * float(np.median(others)), unit)
        yield Figure(
            f"{label}, nearest of the others", scale * (max if highest else min)(others), unit
        )


def master() -> Iterator[Figure]:
    rules = GAMES["quixo"]
    rng = np.random.default_rng(0)
    middling = player_named("maple", rules, rng)
    player = player_named("master", rules, rng)
    games = [play_game(rules, (middling, middling), [], None) for _ in range(4)]
    turns = [Turn(position) for game in games for position in game.positions[:24:2]]

    def seconds(who: Player, turn: Turn, budget: Budget) -> float:
        began = time.perf_counter()
        who.choose(turn, budget)
        return time.perf_counter() - began

    def delay(turn: Turn) -> float:
        budget = Budget(60_000)
        wait = rng.uniform(0, 0.3)
        threading.Timer(wait, budget.cancel).start()
        return seconds(player, turn, budget) - wait

    late = max(
        seconds(player, turn, Budget(ms)) - ms / 1000 for turn in turns for ms in (10, 100, 300)
    )
    yield Figure("master, worst overshoot of its time limit", 1000 * late, "ms")
    yield Figure("master, longest delay in stopping", 1000 * max(map(delay, turns)), "ms")
    times = [seconds(player_named("ebony", rules, rng), turn, Budget()) for turn in turns[:12]]
    yield Figure("ebony, median", float(np.median(times)), "s a move")
    late = seconds(player, turns[2], Budget(60_000)) - 60
    yield Figure("master, overshoot of a minute's thought", 1000 * late, "ms")
    yield from peak_memory()
