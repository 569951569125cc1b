"""The JSON policy format of other Quixo Q-learners."""

import json
import re

import numpy as np
import pytest

from ai.errors import InputError
from ai.players.policy import PolicyPlayer
from game.formats.json_policy import stream
from game.formats.json_policy.exporting import Export
from game.formats.json_policy.importing import import_policy
from game.rules.notation import move_name, position_text
from game.storage.atomic import replacing
from game.storage.policies import load_agent, save_agent
from tests import oracle
from tests.examples import QUIXO, game_of, random_game, rng, run_of, small_agent

EMPTY = "-1" * 25 + "0"


def their_key(text):
    return (
        text.replace("/", "")
        .replace(" ", "")
        .translate(str.maketrans({".": "-1", "X": "0", "O": "1"}))
    )


def our_position(key):
    cells = key.replace("-1", ".").translate(str.maketrans("01", "XO"))
    return f"{'/'.join(re.findall('.' * 5, cells))} {cells[-1]}"


def our_move(text):
    x, y, end = re.fullmatch(r"\((\d), (\d)\);Move\.(\w+)", text).groups()
    row, column = int(y), int(x)
    put = {"TOP": (0, column), "BOTTOM": (4, column), "LEFT": (row, 0), "RIGHT": (row, 4)}[end]
    return f"{oracle.name(5, row, column)}-{oracle.name(5, *put)}"


THEIR_MOVES = {
    our_move(text): text
    for text in (
        f"({x}, {y});Move.{end}"
        for x in range(5)
        for y in range(5)
        for end in ("TOP", "BOTTOM", "LEFT", "RIGHT")
    )
}


def their_choice(listed):
    return our_move(max(listed, key=listed.get))


def our_choice(agent, text):
    return move_name(
        QUIXO,
        PolicyPlayer(agent.policy, rng()).choose_many(game_of(QUIXO, text).turn.batch(QUIXO))[0],
    )


@pytest.fixture
def imported(tmp_path):
    def read(policy, encoding="utf-8", **layout):
        path = tmp_path / "theirs.json"
        path.write_bytes(
            (policy if isinstance(policy, str) else json.dumps(policy, **layout)).encode(encoding)
        )
        save_agent(import_policy(path, "Theirs"), tmp_path / "ours.npz")
        return load_agent(tmp_path / "ours.npz")

    return read


@pytest.fixture(scope="module")
def policy():
    """Ties, tiny values and all-negative positions, in both colours."""
    dice, made = rng(), {}
    for position in (
        position for seed in range(12) for position in random_game(QUIXO, seed).positions[:-1]
    ):
        text = position_text(QUIXO, position)
        moves = dice.permutation(oracle.moves(oracle.read(text)))[:4]
        made[their_key(text)] = {
            THEIR_MOVES[move]: float(dice.choice([-1, -2e-18, -1e-18, 1e-60, 2e-60]))
            for move in moves
        }
    return made


@pytest.mark.parametrize(("encoding", "indent"), [("utf-8", None), ("utf-8-sig", 1), ("utf-16", 4)])
def test_an_import_plays_exactly_its_owners_moves(imported, policy, encoding, indent, monkeypatch):
    monkeypatch.setattr(stream, "_CHUNK", 1000)
    monkeypatch.setattr(stream, "_LONGEST_MEMBER", 500)
    agent = imported(policy, encoding, indent=indent)
    assert agent.info.notes == ("imported from 'theirs.json'",)
    assert {key: our_choice(agent, our_position(key)) for key in policy} == {
        key: their_choice(listed) for key, listed in policy.items()
    }


@pytest.mark.parametrize(
    "move", ["(4, 2);Move.LEFT", "(np.int64(4), np.int64(2));Move.LEFT", "(4, 2);LEFT"]
)
def test_numpys_spellings_are_read(imported, move):
    board = np.full((5, 5), -1)
    board[0, 0], board[0, 4] = 0, 1
    assert (
        our_choice(imported({f"{board}0": {move: -0.5}}), "X...O/...../...../...../..... X")
        == "e3-a3"
    )


def test_illegal_entries_are_counted_by_kind(imported):
    good = {"(4, 2);Move.LEFT": 0.1}
    agent = imported(
        {
            EMPTY: {
                "(2, 2);Move.TOP": 1,
                "(0, 0);Move.TOP": 1,
                "(0, 1);Move.TOP": "high",
                "(0, 2);Move.TOP": float("nan"),
            }
            | good,
            "1" + EMPTY[2:]: {"(0, 0);Move.RIGHT": 9} | good,
            "00000" + EMPTY[10:]: good,
            "hello": good,
        }
    )
    assert agent.info.size == 2
    assert dict(
        re.match(r"left out, (.*?): (\d+)", note).groups() for note in agent.info.notes[1:]
    ) == {
        "moves that Quixo does not have": "2",
        "values that are not numbers": "2",
        "entries that are not a position with its moves": "1",
        "moves in a finished game": "1",
        "moves that take the opponent's cube": "1",
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "It is empty"),
        ("[1]", "not a JSON object"),
        ("{}", "no Quixo position"),
        ('{"version": 1}', "no Quixo position"),
        (f'{{"{EMPTY}": {{"(4, 2);LEFT": 1}}, "-1', "cut short at entry 2"),
        (f'{{"{EMPTY}": {{"(4, 2);LEFT": 1}}}} {{}}', "more after the end"),
        ('{"a":' + "[" * 100_000, "damaged"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_file_is_refused_with_the_cause(imported, text, cause):
    with pytest.raises(InputError, match=f"Cannot read .*theirs.json.*{cause}"):
        imported(text)


def test_exporting_an_import_gives_it_back_in_its_order(imported, policy, tmp_path):
    with replacing(tmp_path / "back.json") as stream:
        Export(imported(policy)).write(stream)
    back = json.loads((tmp_path / "back.json").read_bytes())
    assert {key: list(listed.items()) for key, listed in back.items()} == {
        key: list(listed.items()) for key, listed in policy.items()
    }


@pytest.mark.parametrize("settings", [{}, {"draw_first": 0.1}, {"symmetry": False}], ids=str)
def test_their_program_plays_a_best_move_of_our_table_in_every_exported_position(
    settings, tmp_path
):
    run = run_of(QUIXO, 700, "random", **settings)
    run.practice.play(700, stage=0, share=0.5)
    agent = run.agent("Pupil")
    export = Export(agent)
    with replacing(tmp_path / "ours.json") as stream:
        export.write(stream)
    theirs = json.loads((tmp_path / "ours.json").read_bytes())
    assert export.size() == (len(theirs), (tmp_path / "ours.json").stat().st_size)
    assert len(theirs) > agent.info.size * (7 if agent.policy.folding.symmetry else 1.9)
    for key, listed in theirs.items():
        scores = agent.policy.scores(game_of(QUIXO, our_position(key)).position.batch())[0]
        assert their_choice(listed) in [
            move_name(QUIXO, move) for move in np.flatnonzero(scores == scores.max())
        ]


def test_other_agents_are_refused_with_the_reason():
    with pytest.raises(InputError, match="only 5x5"):
        Export(small_agent())
    with pytest.raises(InputError, match="a values agent"):
        Export(run_of(QUIXO, 1, learner="values").agent(""))
