"""`train`, and any player as its opponent."""

import sys
import time
from pathlib import Path

import pytest

import game as cubeline
from game import cli
from game.formats.curves import read_curves
from game.storage.policies import load_agent
from game.storage.programs import Program

# It leaves a trace of having been run, and fails after so many moves.
PLAYER = """
from pathlib import Path
Path(__file__).with_name("ran").touch()
asked = []
def play(game):
    asked.append(1)
    assert len(asked) < {moves}, "tired"
    return game.legal_moves[0]
"""


def first(game):
    return game.legal_moves[0]


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def programs(monkeypatch):
    """Return the processes that are started, as they are."""
    started = []
    start = Program.__init__

    def record(program, *given, **more):
        start(program, *given, **more)
        started.append(program.process)

    monkeypatch.setattr(Program, "__init__", record)
    return started


@pytest.mark.parametrize(
    ("flags", "arguments"),
    [
        ("--preset traces --games 10", {"preset": "traces", "games": 10}),
        (
            "--game tictactoe --stage random,10 --stage SELF,1,000 --epsilon 0.05 --measure Birch",
            {"game": "tictactoe", "stages": [("random", 10), ("self", 1000)]}
            | {"epsilon": 0.05, "measure": cubeline.player("birch")},
        ),
        ("--from old.npz --games 5", {"start": "old.npz", "games": 5}),
    ],
)
def test_it_makes_the_same_agent_and_csv_as_the_command(flags, arguments):
    cubeline.train("tictactoe", games=2, out="old.npz")
    outputs = ["--name", "A", "--out", "command.npz", "--csv", "command.csv"]
    assert cli.main(["train", *flags.split(), *outputs]) == 0
    agent = cubeline.train(**arguments, name="A", out="python.npz", csv="python.csv")
    assert Path("python.csv").read_bytes() == Path("command.csv").read_bytes()
    assert cubeline.load("command.npz").curve == cubeline.load("python.npz").curve == agent.curve


def test_a_callback_gets_each_point_and_stops_the_run_only_with_false():
    seen = []
    whole = cubeline.train("tictactoe", games=60, callback=seen.append)
    assert seen == whole.curve and 0 < seen[0]["exam"] < 1
    cut = cubeline.train("tictactoe", length="long", callback=lambda point: point["games"] < 500)
    assert cut.curve[-2]["games"] < 500 <= cut.curve[-1]["games"] < 1000


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"preset": "gambler", "length": "long"}, "length cannot go with preset"),
        ({"preset": "nothing"}, "gambler"),
        ({"length": "short"}, "quick, long"),
        ({"game": "quixo", "preset": "gambler"}, "made for the game tictactoe"),
        ({"stages": ["random"]}, "Write stages like"),
        ({"stages": [("random", 0)]}, "Games must be"),
        ({"start": 3}, "start is an Agent"),
        ({"against": 3}, "A player is"),
        ({"callback": True}, "callback is a function"),
        ({"alhpa": 0.1}, "alhpa does not apply.*alpha"),
    ],
)
def test_a_wrong_request_is_refused_in_pythons_own_spelling(arguments, said):
    with pytest.raises(cubeline.InputError, match=said):
        cubeline.train(**arguments)


def test_it_learns_to_beat_a_function_and_a_seeded_run_repeats():
    one, again = (
        cubeline.train("tictactoe", games=300, against=first, measure=first) for _ in range(2)
    )
    assert one.curve == again.curve and one.curve[0]["score"] < 0.7 < 0.95 < one.curve[-1]["score"]


def test_agents_of_one_name_stay_apart_as_opponents():
    weak = cubeline.train("tictactoe", games=1)
    strong = cubeline.train("tictactoe", games=20_000)
    pupil = cubeline.train("tictactoe", games=1, against=weak, measure=strong)
    assert pupil.curve[0]["score"] < 0.2
    with pytest.raises(cubeline.InputError, match="tictactoe"):
        cubeline.train("quixo3", games=1, against=weak)


def test_a_function_that_crashes_stops_the_run_and_the_agent_is_kept():
    answers = iter(range(300))

    def tired(game):
        return game.legal_moves[0 * next(answers)]

    with pytest.warns(UserWarning, match=r"'tired \(function\)'.*StopIteration.*test_training.py"):
        agent = cubeline.train("tictactoe", games=5000, against=tired)
    assert 0 < agent.curve[-1]["games"] < 200


def test_a_program_that_crashes_is_named_and_closed_and_the_agent_is_kept(programs, capsys):
    Path("bot.py").write_text(PLAYER.format(moves=100))
    words = "train --game tictactoe --stage py:bot.py,900 --out a.npz"
    assert cli.main(words.split()) == 1
    assert "tired (bot.py, line 7)" in capsys.readouterr().err
    assert 0 < load_agent(Path("a.npz")).info.games < 100
    assert programs and all(process.poll() is not None for process in programs)


def test_a_stored_agent_never_starts_the_program_that_it_names(programs, folder, capsys):
    Path("bot.py").write_text(PLAYER.format(moves=10**6))
    cubeline.train("tictactoe", games=4, against="py:bot.py", out="a.npz", csv="a.csv")
    assert all(process.poll() is not None for process in programs) and not folder.exists()
    Path("ran").unlink()
    with pytest.raises(cubeline.InputError, match=r"py:bot\.py.*with against"):
        cubeline.train(start="a.npz")
    for command in ("train --out b.npz", "experiment"):
        assert cli.main([*command.split(), "--from", "a.npz"]) == 2
        assert "--against" in capsys.readouterr().err
    assert cubeline.train(start="a.npz", against="self").curve[-1]["games"] == 4
    assert cli.main(["policy", "info", "a.npz"]) == 0
    assert next(read_curves(Path("a.csv"))).fact("against") == "py:bot.py"
    assert not Path("ran").exists()


def test_an_experiment_can_vary_a_bot(capsys):
    Path("bot.py").write_text(
        "import sys\nfor line in sys.stdin:\n"
        "    at = line.replace('/', '').index('.')\n"
        "    print('abc'[at % 3] + '321'[at // 3])\n"
    )
    words = ["experiment", "--game", "tictactoe", "--games", "5", "--seeds", "1", "--csv", "a.csv"]
    assert cli.main([*words, "--vary", f'against=cmd:"{sys.executable}" bot.py']) == 0
    assert [curve.games for curve in read_curves(Path("a.csv"))] == [5]
    assert not capsys.readouterr().err


@pytest.mark.parametrize("role", ["against", "measure"])
def test_a_default_run_with_an_opponent_that_takes_a_second_a_move_takes_minutes(role, monkeypatch):
    moves = []
    clock = time.perf_counter
    monkeypatch.setattr(time, "perf_counter", lambda: clock() + len(moves))

    def slow(game):
        moves.append(1)
        return first(game)

    agent = cubeline.train("tictactoe", **{role: slow})
    assert agent.curve[-1]["games"] > 0 and len(moves) < 300
