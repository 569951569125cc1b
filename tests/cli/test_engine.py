"""The `engine` command and its protocol."""

import subprocess
import sys

from game.installation import ROOT
from tests import oracle
from tests.examples import OPENING, SHUFFLE

MAIN = ROOT / "main.py"


EMPTY = str(oracle.empty(5))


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


def test_the_real_engine_answers_before_its_input_ends_and_survives_bytes_that_are_not_text():
    words = [sys.executable, MAIN, "engine", "--game", "tictactoe", "--player", "q"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as engine:
        for line, answer in ((b"\xff\xfe X 5\n", b"error"), (b".../.../... X 1000 a1\r\n", b"b2")):
            engine.stdin.write(line)
            engine.stdin.flush()
            assert engine.stdout.readline().split()[0] == answer
    assert engine.returncode == 0
