"""The reasons that a review gives, and how often a teaching game stops a beginner."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import mean
from typing import Final

import numpy as np

from ..arena.match import play_game
from ..bridge import Budget, Player
from ..coach.facts import coach_analysis
from ..coach.reasons import Fault
from ..coach.review import Review
from ..coach.teaching import Patience, correction_of
from ..players.factory import player_named
from ..rules import GAMES, Game
from .figure import Figure
from .levels import Beginner

_RULES: Final = GAMES["quixo"]
_REVIEWED: Final = ("pine", "cherry", "walnut", "birch", "oak", "maple")  # each plays the next
_ROUNDS: Final = 2
_TEACHERS: Final = ("balsa", "pine", "cherry")
_TAUGHT: Final = 4  # games with each


def reasons() -> Iterator[Figure]:
    rng = np.random.default_rng(0)
    faults = Counter[Fault]()
    linked = 0
    for names in list(pairwise(_REVIEWED)) * _ROUNDS:
        first, second = (player_named(name, _RULES, rng) for name in names)
        review = Review(play_game(_RULES, (first, second)))
        review.update(lambda turn: coach_analysis(_RULES, turn, Budget()))
        mistakes = list(filter(None, map(review.mistake, review.judgements)))
        faults.update(mistake.fault for mistake in mistakes)
        linked += sum(mistake.idea is not None for mistake in mistakes)
    yield Figure("marks in the reviews", faults.total())
    for fault, count in faults.most_common():
        name = fault.name.lower().replace("_", " ")
        yield Figure(f"marks with the reason '{name}'", 100 * count / faults.total(), "%")
    yield Figure("marks that link to a chapter", 100 * linked / faults.total(), "%")


def _taught(pupil: Player, teacher: Player) -> tuple[Game, int]:
    """Return a teaching game and its stops. After each, the pupil finds the better move."""
    game = Game(_RULES)
    patience = Patience()
    stops = 0
    while not game.outcome:
        game.play(pupil.choose(game.turn, Budget()))
        correction = None if game.outcome else correction_of(_RULES, game.node, Budget())
        if correction and patience.stops_for(correction):
            stops += 1
            game.go_to(correction.ply)
            game.play(correction.mistake.better)
        if not game.outcome:
            game.play(teacher.choose(game.turn, Budget()))
    return game, stops


def teaching() -> Iterator[Figure]:
    rng = np.random.default_rng(0)
    pupil = Beginner(_RULES, rng)
    teachers = [player_named(name, _RULES, rng) for name in _TEACHERS]
    games, stops = zip(*(_taught(pupil, one) for one in teachers * _TAUGHT), strict=True)
    moves = sum((game.ply + 1) // 2 for game in games)
    yield Figure(f"stops in a teaching game, mean of {len(games)}", float(mean(stops)))
    yield Figure("stops in a teaching game, most", max(stops))
    yield Figure("the beginner's moves for each stop", moves / max(1, sum(stops)))
