"""Every reader either loads its input or refuses it in one line."""

import io
import json
import shutil
import sys
import tracemalloc
import zipfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ai import policy_file
from ai.errors import InputError
from game import cli
from game.cli.engine import LONGEST_LINE, Engine
from game.formats.json_policy.importing import MOST_BYTES, import_policy
from game.formats.reader import decode, read_file, read_record
from game.players.factory import player_named
from game.rules.catalogue import GAMES
from game.storage.policies import load_agent, shipped_path
from game.training.wording import history_of
from tests.driver import Program
from tests.examples import QUIXO, TICTACTOE, game_of, rng

SAMPLES = Path(__file__).parent / "v1"
fuzz = settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
oddities = st.sampled_from(
    [
        None,
        True,
        -1,
        0,
        7,
        2**70,
        1e308,
        float("nan"),
        "",
        "x",
        "\0",
        "cmd:",
        "agent:",
        "level:",
        [],
        [[]],
        [None, None],
        {},
        {"": 1},
    ]
)


@st.composite
def mangled(draw, raw):
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(raw)))
        added = draw(
            st.binary(max_size=3)
            | st.text(max_size=4).map(str.encode)
            | st.sampled_from([b"\n", b":", b"-", b"/", b" ", b"9" * 5000])
        )
        raw = raw[:at] + added + raw[at + draw(st.integers(0, 6)) :]
    return raw


@st.composite
def altered(draw, data):
    """The same JSON, but for one value somewhere in it."""
    if not (isinstance(data, dict | list) and data) or draw(st.integers(0, 6)) == 6:
        return draw(oddities)
    key, data = (
        draw(st.sampled_from(list(data) if isinstance(data, dict) else range(len(data)))),
        data.copy(),
    )
    data[key] = draw(altered(data[key]))
    return data


def variations(raw):
    return mangled(raw) | altered(json.loads(raw)).map(lambda data: json.dumps(data).encode())


@contextmanager
def loads_or_refuses():
    try:
        yield
    except InputError as error:
        assert 0 < len(str(error)) < 900 and "\n" not in str(error)


@fuzz
@given(
    mangled(b"Format: 1\nGame: quixo\nStart: X..../...../...../...../....O X\n1. e3-a3 a1-a5\n")
    | mangled(b"a1 b2, c3")
    | st.binary()
)
def test_records(raw):
    with loads_or_refuses():
        record = read_record(decode(raw), QUIXO)
        assert read_record(record.text(), QUIXO).game.positions == record.game.positions


@fuzz
@given(
    st.sampled_from(list(GAMES.values())),
    mangled(b"X../.O./... X 10 a1-c1") | mangled(b"...../...../...../...../..... X 5 e3-a3"),
)
def test_positions_moves_and_the_engine_protocol(rules, raw):
    with loads_or_refuses():
        assert (
            Engine(rules, player_named("random", rules, rng())).answer(
                raw.decode(errors="replace")
            )[0]
            in "abcde"
        )


@fuzz
@given(
    st.data(),
    st.sampled_from(
        [
            "settings.json",
            "training.json",
            "progress.json",
            "games/quixo.json",
            "games/tictactoe.json",
        ]
    ),
)
def test_settings_and_saved_games(folder, data, name):
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "games").mkdir(parents=True)
    raw = data.draw(variations((SAMPLES / name).read_bytes()))
    (folder / name).write_bytes(raw)
    with closing(Program(folder)) as program:
        for rules in GAMES:
            program.switch(rules)
            assert program.record
        if program.notices:
            assert raw in [path.read_bytes() for path in folder.rglob("*.json")]


@fuzz
@given(st.data(), st.sampled_from(["q", "neural"]), st.booleans())
def test_policy_files(tmp_path, data, kind, whole):
    source, path = shipped_path(TICTACTOE, kind), tmp_path / "agent.npz"
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(path, "w") as new:
        chosen = data.draw(st.sampled_from(["header.json"] * 6 + old.namelist()))
        for name in old.namelist():
            raw = old.read(name)
            new.writestr(
                name,
                raw
                if name != chosen
                else data.draw(variations(raw) if name == "header.json" else mangled(raw)),
            )
    if whole:
        path.write_bytes(data.draw(mangled(source.read_bytes())))
    with loads_or_refuses():
        agent = load_agent(path, TICTACTOE)
        assert history_of(agent.info) is not None
        turns = game_of(TICTACTOE, moves=["b2"]).turn.batch(TICTACTOE)
        assert agent.policy.choose(turns, rng())[0] != 4


@fuzz
@given(
    variations(
        json.dumps(
            {"-1" * 25 + side: {"(4, 2);Move.LEFT": 0.5, "(0, 0);BOTTOM": -1} for side in "01"}
        ).encode()
    )
)
def test_the_json_import(tmp_path, raw):
    (tmp_path / "theirs.json").write_bytes(raw)
    with loads_or_refuses():
        assert import_policy(tmp_path / "theirs.json", "Theirs").info.size in (1, 2)


def test_what_is_beyond_the_limits_is_refused_without_being_taken_into_memory(
    tmp_path, monkeypatch
):
    huge, bomb = tmp_path / "huge", tmp_path / "bomb.npz"
    with huge.open("wb") as stream:
        stream.truncate(MOST_BYTES + 1)
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("header.json", bytes(20_000_000))
    tracemalloc.start()
    for read, cause in (
        (lambda: import_policy(huge, ""), "larger than"),
        (lambda: read_file(huge, QUIXO), "larger than"),
        (lambda: policy_file.read_info(bomb), "unpacks to more"),
    ):
        with pytest.raises(InputError, match=cause):
            read()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000


def test_the_engine_refuses_an_endless_line_and_carries_on(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO("x" * 3 * LONGEST_LINE + "\nXX./OO./... X 10\n"))
    assert cli.main(["engine", "--game", "tictactoe", "--player", "master"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "error A line may have 100,000 characters at most.",
        "c3",
    ]


@pytest.mark.parametrize("ending", ["", "\n", "\r\n"])
def test_the_engine_takes_a_line_of_exactly_its_limit(monkeypatch, capsys, ending):
    monkeypatch.setattr(sys, "stdin", io.StringIO("XX./OO./... X 10".ljust(LONGEST_LINE) + ending))
    assert cli.main(["engine", "--game", "tictactoe", "--player", "minimax"]) == 0
    assert capsys.readouterr().out == "c3\n"
