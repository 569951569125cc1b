"""An agent's runs as curves: the rows that a CSV holds, and that a comparison draws."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any, Final

from ..bridge import OPTIONS, AgentInfo, Point, Training
from ..formats.curves import VERSION, Row, RunCurve, column_of, curves_csv, report_cell
from ..players.factory import practice_depth
from ..rules.catalogue import GAMES
from .strength import strengths

_SWITCH: Final = {True: "on", False: "off"}
_Cells = dict[str, Any]


def _settings_at(run: Training, games: int) -> _Cells:
    """Return the settings under which that point was reached, of those that the learner uses."""
    before = tuple(change for change in run.adjustments if change.games < games)
    used = replace(run, adjustments=before).final_settings.to_json()
    return {
        column_of(name): _SWITCH[value] if isinstance(value, bool) else value
        for name, value in used.items()
        if name in OPTIONS
    }


def _test_cells(game: str, run: Training, point: Point) -> _Cells:
    settings = run.settings
    return {
        "format": VERSION,
        "game": game,
        "test_opponent": settings.measure,
        "test_depth": practice_depth(settings.measure, GAMES[game]),
        "test-handicap": settings.test_handicap,
        "games_practised": point.games,
        "test_games": point.tally.games,
        **point.tally._asdict(),
        **{f"random_{name}": count for name, count in run.chance._asdict().items()},
    }


def _practice_cells(game: str, run: Training, point: Point) -> _Cells:
    settings = run.settings
    ends = list(accumulate(stage.games for stage in settings.stages))
    stage = settings.stages[min(bisect_left(ends, point.games), len(ends) - 1)]
    return {
        "practice_opponent": stage.against,
        "practice_depth": practice_depth(stage.against, GAMES[game]),
        "against": stage.against,
        "games": settings.games,
        **_settings_at(run, point.games),
    }


def _exam_cells(run: Training) -> dict[int, _Cells]:
    if not (exam := run.exam):
        return {}
    same = {
        "exam_positions": exam.positions,
        "exam_random": exam.chance,
        "exam_master": exam.master,
    }
    return {games: {"exam": right / exam.positions, **same} for games, right in exam.points}


def _diagnostic_cells(run: Training) -> dict[int, _Cells]:
    return {
        one.games: {
            "td_error": one.error,
            "explored": one.epsilon,
            "table_size": one.size if run.settings.spec.has_table else None,
            "perfect": one.perfect,
        }
        for one in run.diagnostics
    }


def _rating_cells(game: str, run: Training, column: str) -> dict[int, _Cells]:
    """Return each rating by the games of its row: the first at or after it that is free."""
    free = [point.games for point in run.curve]
    cells = {}
    for one in strengths(game, run, thinking=column == "thinking")[-len(free) :]:
        games = free.pop(min(bisect_left(free, one.point.games), len(free) - 1))
        cells[games] = {
            column: round(one.rating, 1),
            f"{column}_low": round(one.low, 1),
            f"{column}_high": round(one.high, 1),
            f"{column}_games": one.point.games,
        }
    return cells


def curve_of(info: AgentInfo, index: int = -1, extra: Mapping[int, Row] | None = None) -> RunCurve:
    """Return the agent's run at `index`. `extra` has further cells, by the games practised."""
    run = info.runs[index]
    number = index % len(info.runs) + 1
    whose = {"agent": info.name, "learner": info.learner, "run": number}
    by_games: list[Mapping[int, Row]] = [
        {point.games: _practice_cells(info.game, run, point) for point in run.curve},
        _exam_cells(run),
        _diagnostic_cells(run),
        _rating_cells(info.game, run, "rating"),
        _rating_cells(info.game, run, "thinking"),
        {run.games: {"report": report_cell(info.report)}} if number == len(info.runs) else {},
        extra or {},
    ]
    return _curve(info.game, run, whose, by_games)


def outside_curve(name: str, game: str, run: Training, seed: int | None) -> RunCurve:
    """Return a run of somebody's own learner, of which only the tests are known."""
    return _curve(game, run, {"agent": name, "run": 1, "seed": seed}, [_exam_cells(run)])


def _curve(
    game: str, run: Training, whose: _Cells, by_games: Sequence[Mapping[int, Row]]
) -> RunCurve:
    rows = []
    for point in run.curve:
        row = whose | _test_cells(game, run, point)
        for cells in by_games:
            row.update(cells.get(point.games, {}))
        rows.append({name: value for name, value in row.items() if value not in (None, "")})
    return RunCurve(tuple(rows))


def agents_csv(infos: Iterable[AgentInfo]) -> bytes:
    """Return a CSV of every run of those agents."""
    return curves_csv(curve_of(info, index) for info in infos for index in range(len(info.runs)))
