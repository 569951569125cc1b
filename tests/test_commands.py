"""The commands, as a script or a person at a terminal meets them."""

import io
import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from ai.learning.run import Run
from game import cli
from game.storage.policies import load_agent, save_agent
from tests import oracle
from tests.examples import OPENING, SHUFFLE, VECTORS, small_agent

MAIN = Path(__file__).parents[1] / "main.py"
EMPTY = str(oracle.empty(5))
TRAIN = "train --game tictactoe --games 10 --out new.npz"


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_agent(small_agent(), Path("agent.npz"))


@pytest.fixture
def command(capsys, monkeypatch):
    """Runs the words of `line`, then any others, and gives the output of a command that succeeded."""

    def run(line, *words, given=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(given))
        status = cli.main([*line.split(), *words])
        out, error = capsys.readouterr()
        assert status == 0, error
        return out

    return run


def test_show_draws_the_board_and_says_why_the_game_ended(command):
    assert command("show --game tictactoe a1 b1 a2 b2 a3").splitlines() == [
        "3 X . .",
        "2 X O .",
        "1 X O .",
        "  a b c",
        "X../XO./XO. O",
        "X wins. X made a line on column a.",
    ]
    rows, move, *_ = VECTORS[0]
    assert command("show --from", f"{rows} X", move).endswith(
        "O wins. X completed O's line on row 4.\n"
    )


def test_show_gives_json_and_plays_quixo_unless_told_otherwise(command):
    shown, board = json.loads(command("show e3-a3 --json")), oracle.after(oracle.empty(5), "e3-a3")
    assert sorted(shown.pop("legal")) == sorted(oracle.moves(board))
    assert shown == {"position": str(board), "over": False, "winner": None, "reason": None}


@pytest.mark.parametrize(
    ("words", "winner", "reason"),
    [
        (["--from", f"{VECTORS[0][0]} X", VECTORS[0][1]], "O", "opponent's line"),
        (OPENING + SHUFFLE * 2, None, "repetition"),
        (["--game", "tictactoe", "a1 b1 a2 b2 a3"], "X", "line"),
    ],
)
def test_show_gives_the_end_of_a_game_as_json(command, words, winner, reason):
    shown = json.loads(command("show --json", *words))
    assert [shown[key] for key in ("over", "legal", "winner", "reason")] == [
        True,
        [],
        winner,
        reason,
    ]


@pytest.mark.parametrize(
    "line", ["--game tictactoe show a1 b2 --json", "show A1 --game tictactoe B2 --json"]
)
def test_flags_may_come_before_the_command_or_between_the_moves(command, line):
    assert json.loads(command(line))["position"] == ".../.O./X.. X"


def test_the_engine_answers_every_line_and_carries_on_after_an_error(command):
    exchange = [
        ("\ufeffXX./OO./... X 1000\r", "c3"),
        ("", "error Expected"),
        (".../.../... X soon", "error The time limit"),
        (".../... X 100", "error '.../... X'"),
        (".../.../... X 100 a1 a1", "error The move 'a1' is illegal"),
        ("XXX/OO./... O 100", "error The game is over"),
        (".../.../... X 1000 a1", "b2"),
        (".../.../... X 1000 a1 b2 a2", "a3"),
        (".../.../... X 1000 a1 b2 b1", "c1"),
        (".../.../... X 1000 a1", "b2"),
    ]
    answers = command(
        "engine --game tictactoe --player minimax", given="\n".join(line for line, _ in exchange)
    )
    for answer, (_, expected) in zip(answers.splitlines(), exchange, strict=True):
        assert answer.startswith(expected)


def test_the_engine_knows_the_draw_rules_and_keeps_to_no_time_at_all(command):
    moves = " ".join(OPENING + SHUFFLE * 2)
    over, move = command(
        "engine --player minimax:12", given=f"{EMPTY} 0 {moves}\n{EMPTY} 0\n"
    ).splitlines()
    assert over == "error The game is over."
    assert move in oracle.moves(oracle.empty(5))


def test_a_seeded_engine_repeats(command):
    one, again, other = (
        command("engine --player random --seed", seed, given=f"{EMPTY} 9\n" * 9) for seed in "112"
    )
    assert one == again != other


def test_a_match_counts_for_the_first_player_and_repeats_from_a_seed(command):
    line = "match --game tictactoe --games 30 --seed 1 --json"
    result = json.loads(command(line, "minimax", "random"))
    assert result == json.loads(command(line, "minimax", "random"))
    assert (result["wins"] + result["draws"], result["losses"]) == (30, 0)
    assert result["wins"] > 20
    assert json.loads(command(line, "policy:agent.npz", "minimax"))["wins"] == 0


def test_a_match_plays_both_colours(command):
    out = command("match --game quixo3 minimax minimax-fixed --games 6 --seed 1")
    assert (
        out == "minimax against minimax-fixed: 3 won, 0 drawn, 3 lost, score 50.0% "
        "(95%: 13.9% to 86.1%), Elo +0 (-316 to +316)\n"
        "distinct games: 6 of 6; random opening plies: 2\n"
    )


def test_train_saves_an_agent_with_the_settings_that_were_given(command):
    out = command(
        f"{TRAIN} --against minimax --alpha 0,5 --loss -2e0 --win 3 --symmetry off --epsilon 0.05 --seed 7"
    )
    info = load_agent(Path("new.npz")).info
    used = info.runs[0].settings
    assert (info.name, info.game, info.games, used.stages[0].against) == (
        "new",
        "tictactoe",
        10,
        "minimax",
    )
    assert (used.alpha, used.loss, used.win, used.symmetry, used.seed) == (0.5, -2, 3, False, 7)
    assert used.epsilon_end <= used.epsilon == 0.05
    assert out.startswith("10 games in")
    assert "against Random" in out


def test_train_takes_names_and_paths_as_people_type_them(command, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "user"))
    command("train --game tictactoe --games 1 --against Self --out=~/new.npz --name", " Big\nBlue ")
    assert load_agent(tmp_path / "user/new.npz").info.name == "Big Blue"


def test_train_with_only_a_time_limit_ends_and_saves(command):
    command("train --game tictactoe --seconds 0.2 --out new.npz")
    info = load_agent(Path("new.npz")).info
    assert info.games < info.runs[0].settings.games


def test_train_says_once_that_the_table_is_full(capsys):
    line = "train --learner qtable --games 1500 --memory 1 --cutoff 16 --against self --out new.npz"
    assert cli.main(line.split()) == 0
    assert capsys.readouterr().err.count("The table is full") == 1


def test_interrupting_train_keeps_what_was_learned(command, monkeypatch):
    steps, handler = Run.__iter__, signal.getsignal(signal.SIGINT)

    def interrupted(run):
        for progress in steps(run):
            if progress.games:
                signal.raise_signal(signal.SIGINT)
            yield progress

    monkeypatch.setattr(Run, "__iter__", interrupted)
    command("train --game tictactoe --out new.npz")
    info = load_agent(Path("new.npz")).info
    assert 0 < info.games < info.runs[0].settings.games
    assert signal.getsignal(signal.SIGINT) is handler


def test_prune_reports_before_and_after_even_in_place(command):
    before, after = command(
        "policy prune agent.npz --min-visits 3 --top 1 --games 50 --out agent.npz"
    ).splitlines()
    size = load_agent(Path("agent.npz")).info.size
    assert 0 < size < small_agent().info.size
    assert before.startswith(f"before: {small_agent().info.size} positions")
    assert after.startswith(f"after:  {size} positions")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("shwo", "shwo"),
        ("--opponent nobody", "nobody"),
        ("--opponent random show", "--opponent"),
        ("show --game chess", "chess"),
        ("show --jsn", "--jsn"),
        ("show c3-a3", "c3-a3"),
        ("show b2", "b2"),
        ("show --from XXX", "XXX"),
        ("show --game tictactoe a1 b1 a2 b2 a3 c3", "'c3' is illegal. The game is over"),
        ("engine", "--player"),
        ("engine --player level:8", "level:8"),
        ("engine --player random:2", "random:2"),
        ("engine --player policy:", "policy:"),
        ("engine --player policy:absent.npz", "absent.npz"),
        ("engine --player policy:agent.npz", "plays Tic-tac-toe"),
        ("match random", "two or more"),
        ("match random minimax:0", "minimax:0"),
        ("match random minimuddled:nan", "minimuddled:nan"),
        ("match random random --games 0", "--games"),
        ("match random random --seed -1", "--seed"),
        ("match random random extra", "extra"),
        ("train", "--out"),
        (f"{TRAIN} --alpha 2", "--alpha"),
        (f"{TRAIN} --seconds inf", "--seconds"),
        (f"{TRAIN} --against nobody", "nobody"),
        (f"{TRAIN} --measure nobody", "nobody"),
        (f"{TRAIN} --game quixo --against minimax:4", "too slow"),
        (f"{TRAIN} --out .", "folder"),
        (f"{TRAIN} --out new/", "folder"),
        (f"{TRAIN} --out agent.npz/new.npz", "not a folder"),
        ("policy", "ACTION"),
        ("policy prune agent.npz --out new.npz", "what to cut"),
        ("policy prune absent.npz --top 1 --out new.npz", "absent.npz"),
        ("--game quixo policy prune agent.npz --top 1 --out new.npz", "plays Tic-tac-toe"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause_and_status_2(capsys, line, cause):
    assert cli.main(line.split()) == 2
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert cause in error
    assert [path.name for path in Path().iterdir()] == ["agent.npz"]


def test_an_unexpected_error_goes_to_the_log_even_with_no_streams(folder, monkeypatch):
    monkeypatch.setattr("game.cli.show.run", lambda _: 1 / 0)
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)
    assert cli.main(TRAIN.split()) == 0
    assert cli.main(["show"]) == 1
    assert "ZeroDivisionError" in (folder / "logs/cubeline.log").read_text()


def test_the_real_engine_answers_before_its_input_ends_and_survives_bytes_that_are_not_text():
    words = [sys.executable, MAIN, "engine", "--game", "tictactoe", "--player", "q"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as engine:
        for line, answer in ((b"\xff\xfe X 5\n", b"error"), (b".../.../... X 1000 a1\r\n", b"b2")):
            engine.stdin.write(line)
            engine.stdin.flush()
            assert engine.stdout.readline().split()[0] == answer
    assert engine.returncode == 0


def test_no_command_loads_pygame():
    lines = ["show", "engine --player random", "match random random --games 1", TRAIN]
    lines.append("policy prune agent.npz --top 1 --games 10 --out new.npz")
    script = (
        "import sys; sys.path.insert(0, sys.argv[1]); from game.cli import main as run;"
        "print([run(line.split()) for line in sys.argv[2:]], 'pygame' in sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, MAIN.parent, *lines],
        input="",
        capture_output=True,
        text=True,
    )
    assert done.stdout.splitlines()[-1] == "[0, 0, 0, 0, 0] False", done.stderr


def test_train_does_not_wipe_a_file_of_another_kind(capsys):
    Path("notes.txt").write_text("mine")
    assert cli.main([*TRAIN.split()[:-1], "notes.txt"]) == 2
    assert ("not a policy file" in capsys.readouterr().err, Path("notes.txt").read_text()) == (
        True,
        "mine",
    )


@pytest.mark.parametrize("flag", ["--win 2", "--initial 1", "--exploration natural"])
def test_the_network_refuses_what_belongs_to_the_tables(capsys, flag):
    assert cli.main([*TRAIN.split(), "--learner", "neural", *flag.split()]) == 2
    assert flag.split()[flag.endswith("natural")] in capsys.readouterr().err


def test_stages_are_trained_in_order_and_info_and_the_csv_tell_of_them(command):
    command(
        "train --game tictactoe --stage random,300 --stage self,1,000 --csv curve.csv --out new.npz"
    )
    info = command("policy info new.npz")
    assert (
        "origin: It practised 300 games against Random. It practised 1,000 games against itself"
        in info
    )
    assert "values: from -" in info
    assert (
        Path("curve.csv")
        .read_text("utf-8-sig")
        .splitlines()[-1]
        .startswith("new,tictactoe,qtable,1,self,random,1300,")
    )
