"""Learning curves as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path

from ..bridge import AgentInfo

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


def _rows(info: AgentInfo) -> Iterator[tuple[object, ...]]:
    for number, run in enumerate(info.runs, 1):
        stages = run.settings.stages
        ends = list(accumulate(stage.games for stage in stages))
        for games, tally in run.curve:
            against = stages[min(sum(games > end for end in ends), len(stages) - 1)].against
            names = _text(against), _text(run.settings.measure)
            yield _text(info.name), info.game, info.learner, number, *names, games, tally.games, *tally


def is_curves_csv(path: Path) -> bool:
    with path.open(encoding="utf-8-sig", errors="replace") as stream:
        return stream.readline(1000).startswith(",".join(_COLUMNS))


def curves_csv(infos: Iterable[AgentInfo]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_COLUMNS, *(row for info in infos for row in _rows(info))])
    return text.getvalue().encode("utf-8-sig", "replace")  # the mark tells Excel the encoding
