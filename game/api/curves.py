"""The learning curve of somebody's own learner."""

import os
import subprocess
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Final

from numpy.random import Generator

from .. import bridge as ai
from ..formats.curves import RunCurve, curves_csv, read_curves, without_copies
from ..installation import own_command
from ..players.blas import one_blas_thread
from ..rules.catalogue import DEFAULT_GAME, two_player_rules
from ..storage.atomic import write_file
from ..storage.folders import user_path
from ..storage.outputs import CURVES_OUTPUT, PICTURE_OUTPUT, check_outputs
from ..storage.policies import checked_name, name_from_file
from ..storage.programs import outside_environment
from ..training.comparison import Comparison
from ..training.curves import outside_curve
from ..training.exam import exam_of
from ..training.request import Request
from .agents import FilePath, plain_number, points_of
from .guests import Opponents, batched
from .players import AnyPlayer, seeded

_PRACTISED: Final = ai.Option("games", "games", "", int, 0, 10**12)
_TEST_GAMES: Final = ai.Option("test_games", "test_games", "", int, 2, 1_000_000)


class CurveProblem(ai.Reason):
    """Why a call of a Curve is refused."""

    NOT_FURTHER = "games counts all the practice so far, so it must be more than the last {last:,}."
    EMPTY = "The curve has no points yet. Call add first."
    NOT_PNG = "The figure is a PNG, so its name ends in .png, not {text!r}."
    OTHER_TEST = (
        "{name!r} had another game, test opponent or test handicap, so it cannot go beside."
    )
    NOT_DRAWN = "The figure could not be drawn. {cause}"


class Curve:
    """Measures a player as it learns, by the test games and the exam of Cubeline's own runs."""

    def __init__(
        self,
        game: str = DEFAULT_GAME,
        against: AnyPlayer | None = None,
        seed: int | None = None,
        *,
        name: str = "",
        test_handicap: int | None = None,
        test_games: int | None = None,
        exam: bool = True,
    ) -> None:
        """Without `against`, the test is that of the game's default run."""
        self._rules = rules = two_player_rules(game)
        self._name = checked_name(str(name))
        self._seed = plain_number(seed)
        rng = seeded(seed)
        opponents = Opponents()
        test = {
            "measure": None if against is None else opponents.add(against),
            "test_handicap": plain_number(test_handicap),
        }
        given = {key: value for key, value in test.items() if value is not None}
        self._settings = Request(str, rules, settings=given).plan().settings
        measure, handicap = self._settings.test
        rules.start_with(handicap)  # to refuse it on a board that has none
        if test_games is not None:
            _TEST_GAMES.check(plain_number(test_games))
        with one_blas_thread(), closing(opponents.maker(rules)(measure, rng)) as self._examiner:
            exam_paper = exam_of(rules) if exam else None
            self._tests = ai.Evaluator(self._examiner, handicap, rng, exam_paper)
            self._tests.games_per_point = int(test_games or self._tests.games_per_point)
            self._chance = self._tests.chance(ai.NEVER)

    def add(self, player: AnyPlayer, games: int) -> dict[str, float]:
        """Test the player, which has practised `games` in all, and return the new point."""
        games = plain_number(games)
        _PRACTISED.check(games)
        tests = self._tests
        for last, _ in tests.curve[-1:]:
            ai.require(games > last, CurveProblem.NOT_FURTHER, last=last)
        # A program that is closed starts again when it is next asked, so none is left waiting.
        with one_blas_thread(), closing(self._examiner), ExitStack() as made:

            def make(rng: Generator) -> ai.Player:
                return made.enter_context(closing(batched(player, self._rules, rng)))

            tests.add(games, make, tests.games_per_point, ai.NEVER)
            return self.points[-1]

    @property
    def points(self) -> list[dict[str, float]]:
        """Return the points so far, in the form of `Agent.curve`."""
        with one_blas_thread():
            return points_of(self._tests.curve, self._tests.exam)

    def save(self, path: FilePath) -> None:
        """Write the CSV file, which may replace only an empty file or other curves."""
        file = user_path(os.fspath(path))
        check_outputs((file, CURVES_OUTPUT))
        write_file(file, curves_csv([self._run(name_from_file(file))]))

    def plot(
        self, path: FilePath, metric: str = "score", beside: Iterable["Curve | FilePath"] = ()
    ) -> None:
        """Write the figure as a PNG file, with other curves or CSV files `beside` this one."""
        file = user_path(os.fspath(path))
        ai.require(file.suffix.lower() in (".png", ""), CurveProblem.NOT_PNG, text=file.suffix)
        check_outputs((file, PICTURE_OUTPUT))
        runs = [self._run(name_from_file(file))]
        others = [beside] if isinstance(beside, Curve | str | os.PathLike) else beside
        for number, other in enumerate(others, 2):
            if isinstance(other, Curve):
                runs.append(other._run(f"Curve {number}"))
            else:
                runs += read_curves(user_path(os.fspath(other)))
        for run in runs:
            ai.require(run.test == runs[0].test, CurveProblem.OTHER_TEST, name=run.fact("agent"))
        views = tuple(Comparison.of(runs).views)
        ai.Option("metric", "metric", "", str, choices=views).check(metric)
        write_file(file, _figure(without_copies(runs), metric))

    def __repr__(self) -> str:
        points = len(self._tests.curve)
        return f"<Curve: {self._rules.name} against {self._settings.measure}, {points} points>"

    def _run(self, otherwise: str) -> RunCurve:
        """Return its rows. They have the name `otherwise`, unless the curve was given one."""
        tests = self._tests
        ai.require(tests.curve, CurveProblem.EMPTY)
        with one_blas_thread():
            run = ai.Training(self._settings, tuple(tests.curve), self._chance, exam=tests.exam)
        return outside_curve(self._name or otherwise, self._rules.name, run, self._seed)


def _figure(runs: list[RunCurve], metric: str) -> bytes:
    """Return the PNG file. Another process draws it, so that pygame stays out of the user's."""
    with tempfile.TemporaryDirectory() as folder:
        csv = Path(folder, "curves.csv")
        png = Path(folder, "figure.png")
        csv.write_bytes(curves_csv(runs))
        done = subprocess.run(
            own_command("plot", str(csv), str(png), metric),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            env=outside_environment(),
        )
        cause = done.stderr.strip().removeprefix("cubeline: ")
        ai.require(done.returncode == 0, CurveProblem.NOT_DRAWN, cause=cause)
        return png.read_bytes()
