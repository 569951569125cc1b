"""Learning curves as CSV."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import Final

from ..bridge import OPTIONS, AgentInfo, Training
from ..rules.catalogue import GAMES
from ..rules.grid import GridRules
from .spreadsheet import csv_bytes, has_columns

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


_VERSION: Final = 2  # version 1 had the columns above and no more
_SETTINGS: Final = ("seed", *(name for name in OPTIONS if name != "seed"))
_SWITCH: Final = {True: "on", False: "off"}
_ADDED: Final = ("format", "practice_depth", "test_depth", "games", "against")

# How many plies a named opponent searches, if it is a minimax that does not solve the game.
Depth = Callable[[str, GridRules], int | None]
is_curves_csv = partial(has_columns, _COLUMNS)


def _settings_at(run: Training, games: int) -> Iterator[object]:
    """Yield the settings under which that point was reached; None for an unused one."""
    before = tuple(change for change in run.adjustments if change.games < games)
    used = replace(run, adjustments=before).final_settings.to_json()
    for value in map(used.get, _SETTINGS):
        yield _SWITCH[value] if isinstance(value, bool) else value


def _rows(info: AgentInfo, depth: Depth) -> Iterator[tuple[object, ...]]:
    for number, run in enumerate(info.runs, 1):
        stages = run.settings.stages
        ends = list(accumulate(stage.games for stage in stages))
        for games, tally in run.curve:
            stage = stages[min(bisect_left(ends, games), len(stages) - 1)]
            names = (stage.against, run.settings.measure)
            added = (
                _VERSION,
                *(depth(name, GAMES[info.game]) for name in names),
                run.settings.games,
                stage.against,
            )
            point = info.name, info.game, info.learner, number, *names, games, tally.games, *tally
            yield *point, *added, *_settings_at(run, games)


def curves_csv(infos: Iterable[AgentInfo], depth: Depth) -> bytes:
    """Return a CSV with a row for each point of each run of those agents."""
    heading = *_COLUMNS, *_ADDED, *(name.replace("_", "-") for name in _SETTINGS)
    return csv_bytes([heading, *(row for info in infos for row in _rows(info, depth))])


class GrowingCurves:
    """An experiment's CSV, to which runs are added in any order. Each is spelled out only once."""

    def __init__(self, depth: Depth) -> None:
        self._depth = depth
        self._runs: dict[int, bytes] = {}

    def add(self, index: int, info: AgentInfo) -> None:
        self._runs[index] = csv_bytes(_rows(info, self._depth), first=False)

    def csv(self) -> bytes:
        """Return the runs so far, in order. Another thread may be adding one."""
        runs = self._runs.copy()
        return b"".join([curves_csv([], self._depth), *(runs[index] for index in sorted(runs))])
