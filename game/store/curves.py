"""Learning curves as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path

from ai.agent import Card
from game.store.atomic import replacing

_COLUMNS = (
    "agent",
    "game",
    "learner",
    "run",
    "practice_opponent",
    "test_opponent",
    "games_practised",
    "test_games",
    "won",
    "drawn",
    "lost",
)


def _text(words: str) -> str:
    """A spreadsheet must not take a name for a formula."""
    return f"'{words}" if words.lstrip()[:1] in ("=", "+", "-", "@") else words


def _rows(card: Card) -> Iterator[tuple[object, ...]]:
    for number, run in enumerate(card.runs, 1):
        stages = run.settings.stages
        ends = list(accumulate(stage.games for stage in stages))
        for games, tally in run.curve:
            against = stages[min(sum(games > end for end in ends), len(stages) - 1)].against
            names = _text(against), _text(run.settings.measure)
            yield _text(card.name), card.game, card.learner, number, *names, games, tally.games, *tally


def save_curves(cards: Iterable[Card], path: Path) -> None:
    text = io.StringIO()
    csv.writer(text).writerows([_COLUMNS, *(row for card in cards for row in _rows(card))])
    with replacing(path) as stream:
        stream.write(text.getvalue().encode("utf-8-sig", "replace"))  # the mark tells Excel the encoding
