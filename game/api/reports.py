"""The report card of any player."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import Final, Literal, NamedTuple, TypeAlias

import numpy as np

from .. import bridge as ai
from ..players.blas import one_blas_thread
from ..rules.catalogue import DEFAULT_GAME, GAMES, two_player_rules
from ..rules.grid import GridRules
from ..rules.notation import MARKS, move_name
from ..training.exam import exam_of
from ..training.report import Weakness, character_results, classic_results, nearest, weakness_of
from ..training.strength import beatable, strength_of
from ..training.wording import exam_line, result_line, weakness_words
from .agents import Agent
from .guests import batched, label_of, timed
from .matches import Result
from .players import AnyPlayer, seeded

Verdict: TypeAlias = Literal["beaten", "proven", "proven if deterministic", "not beaten"]

_MICROSECONDS_PER_POSITION: Final = 20_000  # for asking a player about it again and again
_FEWEST_ASKS: Final = 2
_MOST_ASKS: Final = 16


class Rating(NamedTuple):
    """A rating with its 95% interval, and the character whose games it rests on."""

    value: float
    low: float
    high: float
    against: str


class Mark(NamedTuple):
    """A mark in the exam."""

    right: int
    positions: int
    share: float
    random_share: float
    master_network_share: float | None


@dataclass(frozen=True, repr=False)
class Report:
    """A player's report card. Print it, or read its parts."""

    player: str
    game: str
    results: dict[str, Result]  # by opponent
    rating: Rating
    exam: Mark
    verdict: Verdict
    losing_line: list[str] | None  # the moves of a game that it loses
    losing_side: str | None  # its own in that game, "X" or "O"
    _verdict_words: str = field(compare=False)

    def __repr__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        rules = GAMES[self.game]
        yield f"{self.player} at {rules.title}"
        for name, result in self.results.items():
            yield result_line(rules, name, ai.Tally(*result))
        value, low, high, against = self.rating
        yield f"rating: {value:.0f} ({low:.0f} to {high:.0f}), by its games with {against.title()}"
        mark = self.exam
        yield exam_line(mark.share, mark.positions, mark.random_share, mark.master_network_share)
        yield self._verdict_words


class _Answers:
    """The moves that a player has been seen to choose, when asked several times in a position."""

    def __init__(self, player: ai.Player) -> None:
        self._player = player
        self._seen: dict[ai.Position, ai.Array] = {}
        self.asks = int(np.clip(_MICROSECONDS_PER_POSITION / player.cost, _FEWEST_ASKS, _MOST_ASKS))

    @property
    def varied(self) -> bool:
        return any(moves.sum() > 1 for moves in self._seen.values())

    def __call__(self, positions: ai.Positions) -> ai.Array:
        each = [positions.one(index) for index in range(positions.size)]
        new = [index for index, position in enumerate(each) if position not in self._seen]
        chosen = np.zeros((len(new), len(self._player.rules.moves)), np.bool_)
        for _ in range(self.asks if new else 0):
            turns = ai.Turns.of(positions.take(np.array(new)))
            chosen[np.arange(len(new)), self._player.choose_many(turns)] = True
        self._seen.update(zip((each[index] for index in new), chosen, strict=True))
        return np.array([self._seen[position] for position in each])


def _judged(rules: GridRules, player: ai.Player, lost: int) -> tuple[Weakness, Verdict, str]:
    """Look for a game that the player loses, and say no more of it than is known.

    It has `lost` so many of its other games.
    """
    answers = _Answers(player)
    exact = isinstance(player, ai.PolicyPlayer)
    if isinstance(player, ai.PolicyPlayer):
        found = weakness_of(rules, player, partial(ai.worst_line, player.policy))
    else:
        found = weakness_of(rules, player, partial(ai.worst_line_of, rules, answers))
    if found.loss and (exact or not found.unavoidable):
        return found, "beaten", weakness_words(rules, found)
    if not found.loss and lost:
        words = f"It can be beaten: it lost {lost:,} of the games above."
        if found.proven:
            words += " No line beats its usual moves, so chance or some state changes them."
        return found, "beaten", words
    if exact or not found.proven:
        return found, "proven" if found.proven else "not beaten", weakness_words(rules, found)
    seats = "Moving first, no line beats" if found.loss else "In both seats, no line beats"
    words = f"{seats} the moves that it gave when asked {answers.asks} times in each position. "
    if answers.varied:
        words += "They varied, so it may have others, and that is no proof."
    else:
        words += "That is a proof if its move depends on the position alone."
    if found.loss:
        return found, "beaten", f"{words} Moving second, even perfect play can be beaten."
    return found, "not beaten" if answers.varied else "proven if deterministic", words


def report(player: AnyPlayer, game: str | None = None, seed: int | None = 0) -> Report:
    """Return a player's results, rating and exam, and whether it can be beaten.

    The game is by default an agent's own, or else Quixo.
    """
    own = player._agent.info.game if isinstance(player, Agent) else DEFAULT_GAME
    rules = two_player_rules(own if game is None else game)
    with one_blas_thread(), closing(timed(batched(player, rules, seeded(seed)))) as tested:
        results = dict(classic_results(rules, tested))
        characters = character_results(rules, tested)
        results |= characters
        rated = {name: characters[name] for name in beatable(rules.name) if name in characters}
        strength = strength_of(rules.name, ai.RatingPoint(0, *nearest(rated)))
        exam = exam_of(rules)
        right = exam.sit(tested)
        found, verdict, words = _judged(rules, tested, sum(one.lost for one in results.values()))
        master = exam.master_share
    return Report(
        label_of(player),
        rules.name,
        {name: Result(*tally) for name, tally in results.items()},
        Rating(strength.rating, strength.low, strength.high, strength.point.opponent),
        Mark(right, exam.size, right / exam.size, exam.chance, master),
        verdict,
        [move_name(rules, move) for move in found.loss.moves] if found.loss else None,
        MARKS[found.seat] if found.loss else None,
        words,
    )
