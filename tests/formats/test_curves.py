"""Curves as CSV."""

import csv
from dataclasses import replace
from pathlib import Path

import pytest

from ai import InputError
from ai.learning.settings import Stage
from game.formats.curves import RunCurve, curves_csv, read_curves
from game.training.curves import agents_csv, curve_of
from game.training.loop import rated_run
from game.training.plan import Plan
from game.training.strength import strengths
from tests.examples import TICTACTOE

RELEASED = Path(__file__).with_name("v2") / "curves.csv"


@pytest.fixture(scope="module")
def info():
    settings = Plan.usual(TICTACTOE).changed(stages=(Stage("self", 40),)).settings
    info = rated_run(TICTACTOE, settings).finish().agent("=1+1, Ёж").info
    return replace(info, report=(("minimax", info.runs[0].chance),))


def test_what_is_written_reads_back_equal(info, tmp_path):
    path = tmp_path / "curves.csv"
    path.write_bytes(agents_csv([info, info]))
    assert list(read_curves(path)) == [curve_of(info)] * 2
    assert curve_of(info).report == dict(info.report)


def test_it_has_every_curve_that_is_drawn_in_one_row_for_each_point(info):
    rows = list(csv.DictReader(agents_csv([info]).decode("utf-8-sig").splitlines()))
    run = info.runs[0]

    def column(name):
        return [float(row[name]) for row in rows if row[name]]

    assert column("games_practised") == [point.games for point in run.curve]
    assert column("exam") == [right / run.exam.positions for _, right in run.exam.points]
    assert set(column("exam_random")) == {run.exam.chance}
    assert set(column("random_won")) == {run.chance.won}
    assert column("table_size") == [one.size for one in run.diagnostics]
    ratings = strengths(info.game, run)
    assert column("rating") == [round(one.rating, 1) for one in ratings] != []
    assert column("rating_games") == [one.point.games for one in ratings]


def test_the_released_columns_keep_their_places_and_their_values():
    before = list(csv.reader(RELEASED.read_text("utf-8-sig").splitlines()))
    after = list(csv.reader(curves_csv(read_curves(RELEASED)).decode("utf-8-sig").splitlines()))
    version = before[0].index("format")
    for old, new in zip(before, after, strict=True):
        del old[version], new[version]
        assert new[: len(old)] == old


def test_a_released_opponent_keeps_the_depth_that_it_played_at(tmp_path):
    path = tmp_path / "old.csv"
    text = RELEASED.read_text("utf-8").replace("tictactoe", "quixo")
    path.write_text(text.replace("minimax,random", "minimax,minimax"), "utf-8")
    assert next(read_curves(path)).test.opponent == "minimax:1"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (",426,", ",many,", "line 2.*won.*many"),
        (",426,", ",-1,", "line 2.*won"),
        (",426,", ",,", "line 2.*won"),
        (",426,", ",1.000,", "line 2.*won"),
        (",0.2,", ",nan,", "alpha"),
        ("454,2,", "454,9,", "9"),
        ("tictactoe", "chess", "chess"),
        ("agent,game", "rank,name", "learning curves"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(old, new, said, tmp_path):
    path = tmp_path / "bad.csv"
    path.write_text(RELEASED.read_text("utf-8").replace(old, new, 1), "utf-8")
    with pytest.raises(InputError, match=f"bad.csv.*{said}"):
        list(read_curves(path))


def test_a_handicap_that_no_game_has_is_refused(info, tmp_path):
    first, *_ = curve_of(info).rows
    path = tmp_path / "bad.csv"
    path.write_bytes(curves_csv([RunCurve((first | {"test-handicap": 99},))]))
    with pytest.raises(InputError, match="Test handicap"):
        list(read_curves(path))


@pytest.mark.parametrize(
    ("encoding", "delimiter", "decimal"),
    [("cp1252", ";", ","), ("utf-16", "\t", "."), ("utf-8", ",", ".")],
)
def test_a_file_that_a_spreadsheet_has_sorted_and_saved_reads_the_same(
    info, encoding, delimiter, decimal, tmp_path
):
    curve = curve_of(replace(info, name="Zoë à l'été"))
    heading, *rows = csv.reader(curves_csv([curve]).decode("utf-8-sig").splitlines())
    rows = [[cell.replace(".", decimal) for cell in row] for row in reversed(rows)]
    path = tmp_path / "saved.csv"
    with path.open("w", encoding=encoding, newline="") as stream:
        writer = csv.writer(stream, delimiter=delimiter, quoting=csv.QUOTE_ALL)
        writer.writerows(row[::-1] for row in [["My runs"], heading, *rows, ["", ""]])
    assert list(read_curves(path)) == [curve]
