"""The `train` command."""

import signal
from pathlib import Path

import pytest

from ai import InputError
from ai.learning.run import Run
from game import cli
from game.cli.commands import build_parser
from game.cli.plans import chosen_plan
from game.storage.policies import load_agent

TRAIN = "train --game tictactoe --games 10 --out new.npz"


def test_train_saves_an_agent_with_the_settings_that_were_given(command):
    out = command(
        f"{TRAIN} --against minimax --alpha 0,5 --loss -2e0 --win 3 "
        "--symmetry off --epsilon 0.05 --seed 7"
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


def planned(line):
    arguments = build_parser().parse_command(["train", "--out", "a.npz", *line.split()])
    return chosen_plan(arguments)[0].settings


def test_a_long_run_has_more_games_and_only_a_default_run_has_a_length():
    assert planned("--length quick") == planned("")
    assert planned("--length long").games > 3 * planned("").games
    with pytest.raises(InputError, match="--length"):
        planned("--length long --preset gambler")


def test_a_named_test_opponent_plays_level_games_unless_it_is_given_cubes(capsys):
    assert planned("").test_handicap
    assert planned("--measure oak").test == ("oak", 0)
    assert planned("--measure oak --test-handicap 2").test == ("oak", 2)
    assert cli.main(["train", "--game", "quixo3", "--test-handicap", "2", "--out", "a.npz"]) == 2
    assert "has no handicaps" in capsys.readouterr().err


def test_train_prints_the_exam_beside_a_random_move(command):
    out = command("train --game tictactoe --games 200 --out a.npz")
    assert "of 467 positions right (a random move 41.5%)" in out


def test_a_stage_may_have_commas_in_its_player_and_in_its_games():
    words = ["train", "--stage", "py:bot.py:Searcher(2, 3),1,000", "--out", "a.npz"]
    [stage] = chosen_plan(build_parser().parse_command(words))[0].settings.stages
    assert (stage.against, stage.games) == ("py:bot.py:Searcher(2, 3)", 1000)
