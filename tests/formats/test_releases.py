"""Files that an earlier Cubeline wrote must go on opening whole."""

import json
import re
import shutil
from contextlib import closing
from pathlib import Path

import msgspec
import numpy as np
import pytest

from ai.learning.evaluation import Tally
from game.app.people.achievements import Standing
from game.app.people.stars import Star
from game.arena.glicko import CHARACTER_RATINGS
from game.arena.journal import read_entries, stopped_in
from game.formats.curves import curves_csv, is_curves_csv, read_curves
from game.formats.notebook import StoredNotebook
from game.formats.reader import read_file, read_record
from game.formats.schemas import LearnProgress, Preferences, SavedGame, StoredPlan
from game.rules.catalogue import ALL_GAMES
from game.rules.game import Ending, Game, Outcome
from game.rules.notation import move_name, position_text
from game.storage.documents import Document
from game.storage.policies import load_agent, save_agent
from game.training.plan import Plan
from game.training.strength import character_ratings, strengths
from tests import oracle
from tests.driver import Program
from tests.examples import MINI, QUIXO, TICTACTOE, game_of, rng
from tests.window import Window

FORMATS = Path(__file__).parent
V1 = FORMATS / "v1"
RELEASES = sorted(FORMATS.glob("v[0-9]*"))
SCHEMAS = {
    "settings": Preferences,
    "progress": LearnProgress,
    "training": StoredPlan,
    "player-": StoredNotebook,
}


@pytest.fixture
def program(folder):
    shutil.copytree(V1, folder)
    with closing(Program(folder)) as program:
        assert program.notices == []
        yield program


def stored(name):
    return json.loads((V1 / name).read_bytes())


def check_document(path):
    document = Document(path, SCHEMAS.get(path.stem, SavedGame), pytest.fail)
    content = document.load(lambda content: content)
    before = json.loads(path.read_bytes())
    document.save(content)
    assert document.load(lambda content: content) == content
    if before["version"] == content.VERSION:
        assert before.keys() <= json.loads(path.read_bytes()).keys()


def check_record(path):
    text = path.read_text(encoding="utf-8")
    written = read_file(path, QUIXO).annotated_text()
    moves_and_comments = r"\b[a-e][1-5](?:-[a-e][1-5])?\b|\{[^}]*\}"
    header, _, body = text.partition("\n\n")
    new_header, _, new_body = written.partition("\n\n")
    assert re.findall(moves_and_comments, new_body) == re.findall(moves_and_comments, body) != []
    assert set(re.findall(r"(?m)^[^:]+", header)) <= set(re.findall(r"(?m)^[^:]+", new_header))
    assert read_record(written, QUIXO).annotated_text() == written


def check_agent(path):
    agent = load_agent(path)
    save_agent(agent, path.with_name("again.npz"))
    again = load_agent(path.with_name("again.npz"))
    start = Game(ALL_GAMES[agent.info.game]).position.batch()
    assert again.info == agent.info
    np.testing.assert_array_equal(again.policy.scores(start), agent.policy.scores(start))


def check_curves(path):
    curves = list(read_curves(path))
    path.write_bytes(curves_csv(curves))
    assert list(read_curves(path)) == curves


def check_journal(path):
    (header,) = stopped_in(path.parent)
    games = [game for entry in read_entries(path) for game in entry.batch.games]
    assert header.file_name == path.name
    assert len(games) == header.terms.games * (len(path.read_bytes().splitlines()) - 1) > 0
    assert all(game.replayed(ALL_GAMES[header.terms.game]).outcome for game in games)


CHECKS = {
    ".jsonl": check_journal,
    ".json": check_document,
    ".txt": check_record,
    ".npz": check_agent,
    ".csv": check_curves,
}


@pytest.mark.parametrize(
    "path",
    sorted(path for release in RELEASES for path in release.rglob("*") if path.is_file()),
    ids=lambda path: path.relative_to(FORMATS).as_posix(),
)
def test_every_real_file_opens_and_loses_nothing_when_saved_again(path, tmp_path):
    CHECKS[path.suffix](Path(shutil.copy(path, tmp_path)))


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_each_releases_folder_opens_with_all_its_games_and_no_complaint(release, folder):
    shutil.copytree(release, folder)
    for _ in range(2):
        with closing(Program(folder)) as program:
            names = {entry.path.name for entry in program.past_games}
            assert names == {path.name for path in release.glob("records/*.txt")}
            assert (program.messages, program.history.index.unreadable) == ([], [])


def test_every_setting_comes_back(program):
    settings = stored("settings.json")
    del settings["version"], settings["show_threats"]
    for name in ("starts", "setup_cubes", "fill_wins"):
        assert getattr(program.preferences.choices_of(""), name) == settings.pop(name)
    assert program.preferences.axis == ("log" if settings.pop("log_scale") else "auto")
    assert settings.items() <= json.loads(msgspec.json.encode(program.preferences)).items()
    assert (program.preferences.sound, program.preferences.window) == (False, (1000, 700))


def test_the_training_set_up_comes_back(program):
    settings = stored("training.json")["settings"]
    del settings["stages"]
    assert {name: getattr(program.plan.settings, name) for name in settings} == settings
    assert [(stage.against, stage.games) for stage in program.plan.settings.stages] == [
        ("random", 1000),
        ("self", 2000),
    ]
    assert program.plan.rules is MINI


@pytest.mark.parametrize(
    ("name", "position", "moves", "x", "o", "paused"),
    [
        ("tictactoe", "O.X/.X./O.. X", 4, "person", "agent:pupil", False),
        ("quixo3", ".../.../O.X X", 2, "minimax", "minimuddled:0.25", True),
        ("quixo", "...../...../X..../...../..... O", 3, "maple", "person", False),
    ],
)
def test_each_saved_game_comes_back_with_its_seats_and_its_undone_moves(
    program, name, position, moves, x, o, paused
):
    session = program.session_of(name)
    assert position_text(session.game.rules, session.game.position) == position
    assert (
        len(session.game.moves),
        str(session.seats.of(0).player),
        str(session.seats.of(1).player),
        session.paused,
    ) == (moves, x, o, paused)


def test_the_agent_comes_back_with_its_history(program):
    info = program.agent("pupil").info
    assert (info.name, info.game, info.games, info.runs[0].settings.seed) == (
        "Ученик 1",
        "tictactoe",
        20_000,
        5,
    )
    assert info.runs[0].curve[-1].tally.score > info.runs[0].curve[0].tally.score + 0.2


@pytest.mark.parametrize("symmetry", range(8))
def test_the_agents_keys_and_columns_still_mean_the_same_boards_and_moves(program, symmetry):
    board, win = oracle.image(
        oracle.read("XX./O../.O. X", slides=False), "c3", symmetry, swap=False
    )
    scores = program.agent("pupil").policy.scores(game_of(TICTACTOE, board).position.batch())[0]
    assert [move_name(TICTACTOE, move) for move in np.flatnonzero(scores == scores.max())] == [win]


@pytest.mark.parametrize("name", ["values", "neural"])
def test_the_other_learners_agents_still_block(program, name):
    scores = program.agent(name).policy.scores(
        game_of(TICTACTOE, "XX./.O./... O").position.batch()
    )[0]
    assert move_name(TICTACTOE, scores.argmax()) == "c3"


def test_an_imported_agent_keeps_the_order_of_its_ties(program):
    policy = program.agent("imported").policy
    assert move_name(QUIXO, policy.choose(game_of(QUIXO).turn.batch(QUIXO), rng())[0]) == "e3-a3"


def test_the_variant_the_progress_and_the_record_come_back(program):
    program.save()
    assert program.session_of("quixo").game.rules.variant == "fill"
    assert program.profiles.current.solved == stored("progress.json")["solved"] != []
    assert program.standing("tictactoe", "pine") == Standing(Tally(1, 0, 0), {Star.WIN})
    assert read_file(program.past_games[0].path, QUIXO).game.outcome.winner == 0


def test_results_against_a_level_are_shown_even_if_its_character_is_not_offered_on_that_board(
    folder,
):
    shutil.copytree(V1, folder)
    with closing(Window(folder)) as window:
        window.save()
        window.click("tab:player", "player:game", "menu:tictactoe")
        assert ("Pine" in window.words, "Walnut" in window.words) == (True, False)


@pytest.mark.parametrize(("old", "new"), [(True, "on"), (False, "auto")])
def test_the_old_switch_for_threats_carries_over(folder, old, new):
    folder.mkdir()
    (folder / "settings.json").write_text(
        json.dumps(stored("settings.json") | {"show_threats": old})
    )
    with closing(Program(folder)) as program:
        assert program.preferences.threats == new


def test_version_2_comes_back_with_its_players_friends_and_resignations(folder):
    shutil.copytree(V1.with_name("v2"), folder)
    with closing(Program(folder)) as program:
        assert (program.notices, program.preferences.volume, program.preferences.text_size) == (
            [],
            40,
            "large",
        )
        assert (program.profiles.current.name, program.standing("quixo", "pine").tally) == (
            "Zoë",
            (0, 0, 1),
        )
        friends = program.session_of("tictactoe")
        names = tuple(one.name for one in friends.seats)
        assert (names, tuple(seat.wins for seat in friends.seats), friends.seats.of(0).number) == (
            ("Ann", "Ben"),
            (1, 0),
            1,
        )
        assert program.session_of("quixo").game.outcome == Outcome(1, Ending.RESIGNATION)
        assert [entry.players for entry in program.past_games][-1] == ("Ann", "Ben")


def test_version_2_holds_an_adjusted_run_its_form_and_its_curves():
    folder = V1.with_name("v2")
    run = load_agent(folder / "agent.npz").info.runs[0]
    assert (run.settings.algorithm, run.adjustments[0][1:]) == ("sarsa", ("epsilon", 0.3))
    assert run.rating_points and run.diagnostics[-1].perfect
    assert is_curves_csv(folder / "curves.csv")
    form = msgspec.convert(json.loads((folder / "training.json").read_text()), StoredPlan)
    assert Plan.from_stored(form, pytest.fail).settings.trace == 0.5


def test_version_2_holds_a_game_for_four_with_its_clock_and_a_record_with_side_lines(folder):
    shutil.copytree(V1.with_name("v2"), folder)
    with closing(Program(folder)) as program:
        four = program.session_of("teams")
        assert (len(four.seats.players), four.clock.start, four.game.ply, four.paused) == (
            4,
            (180, 60),
            2,
            True,
        )
    game = read_file(folder / "analysis.txt", QUIXO).game
    assert (game.main_line[1].comment, len(game.main_line[1].children)) == ("A fine start", 2)


def test_an_old_report_does_not_credit_ebony_with_minimaxs_games():
    reports = [load_agent(path).info.report for path in (V1 / "agents").iterdir()]
    [report] = filter(None, reports)
    assert report[-1] == ("minimax", Tally(0, 2000, 0))


@pytest.mark.parametrize("release", ["v1", "v2"])
def test_stars_and_results_outlast_a_new_measuring_of_the_characters(release, folder, monkeypatch):
    shutil.copytree(FORMATS / release, folder)

    def earned():
        with closing(Program(folder)) as program:
            assert program.past_games
            standings = program.achievements.standings.items()
            played = {key: standing for key, standing in standings if standing.tally.games}
            return played, len(program.achievements.ratings)

    before = earned()
    for name, rating in CHARACTER_RATINGS.items():
        monkeypatch.setitem(CHARACTER_RATINGS, name, rating._replace(value=2 * rating.value))
    assert before[0]
    assert earned() == before


def test_a_stored_run_is_rated_by_the_characters_present_ratings():
    info = load_agent(FORMATS / "v2" / "agent.npz").info
    [run] = info.runs
    ratings = character_ratings(info.game)
    curve = strengths(info.game, run)
    assert len(curve) == len(run.rating_points)
    for one in curve:
        lead = one.rating - ratings[one.point.opponent]
        assert np.sign(lead) == np.sign(one.point.tally.score - 0.5)
