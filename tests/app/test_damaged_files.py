"""Damage to a stored file never stops a start, and nothing is ever wiped."""

import json
from contextlib import closing

import pytest

from game.storage.atomic import write_file
from tests.driver import Program

FILES = ["settings.json", "training.json", "games/quixo.json"]
DAMAGE = {
    "empty": lambda raw: b"",
    "cut short": lambda raw: raw[: len(raw) // 2],
    "NULs": lambda raw: bytes(len(raw)),
    "a list": lambda raw: b"[]",
    "not text": lambda raw: b"\x89PNG\xff" + raw,
    "nested for ever": lambda raw: b"[" * 100_000,
    "no version": lambda raw: raw.replace(b'"version"', b'"edition"'),
}


def use(folder):
    """Open the folder and change something in each of its files. Gives the messages."""
    with closing(Program(folder)) as program:
        program.preferences.sound = False
        program.plan = program.plan.changed(alpha=0.5)
        program.move(0)
    return program.messages


def kept(folder):
    """For each of FILES, whether the change made by `use` is there."""
    with closing(Program(folder)) as program:
        return [
            not program.preferences.sound,
            program.plan.settings.alpha == 0.5,
            program.game.ply > 0,
        ]


def assert_set_aside(folder, name):
    path = folder / name
    damaged = path.read_bytes()
    with closing(Program(folder)) as program:
        (message,) = program.messages
    (aside,) = path.parent.glob("*.damaged-*")
    assert aside.name in message
    assert aside.read_bytes() == damaged
    assert kept(folder) == [other != name for other in FILES]


def edit(path, **changes):
    data = json.loads(path.read_bytes())
    for name, value in changes.items():
        (data if name in data else data["settings"])[name] = value
    path.write_text(json.dumps(data))


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_is_kept_aside_with_a_message_and_the_others_still_count(
    folder, name, damage
):
    assert use(folder) == []
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    assert_set_aside(folder, name)


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("settings.json", {"version": "1"}),
        ("training.json", {"game": []}),
        ("training.json", {"settings": 3}),
        *(
            ("games/quixo.json", change)
            for change in (
                {"game": "quixo3"},
                {"variant": "misere"},
                {"start": "X"},
                {"moves": ["c3-a3"]},
                {"moves": [4]},
                {"ply": "1"},
                {"seats": ["person"]},
                {"seats": ["person", "level:9"]},
                {"seats": [1, 2]},
                {"my_mark": "XO"},
                {"seats": ["person", "policy:" + "x" * 5000]},
            )
        ),
    ],
    ids=str,
)
def test_a_wrong_value_counts_as_damage(folder, name, changes):
    use(folder)
    edit(folder / name, **changes)
    assert_set_aside(folder, name)


@pytest.mark.parametrize(
    ("text", "why"), [("\0\0", "It is empty"), ('{"version": 1,\n"sound": no}', "line 2")]
)
def test_the_message_says_where_the_damage_is(folder, text, why):
    folder.mkdir()
    (folder / "settings.json").write_text(text)
    assert why in use(folder)[0]


def test_a_second_damaged_file_does_not_replace_the_first(folder):
    folder.mkdir()
    for content in ("one", "two"):
        (folder / "settings.json").write_text(content)
        Program(folder).close()
    assert sorted(path.read_text() for path in folder.glob("*.damaged-*")) == ["one", "two"]


@pytest.mark.parametrize("name", FILES)
def test_a_file_from_a_later_version_is_left_alone_and_changes_are_still_kept(folder, name):
    (folder / name).parent.mkdir(parents=True)
    (folder / name).write_text('{"version": 99}')
    (message,) = use(folder)
    assert "later Cubeline" in message
    assert (folder / name).read_text() == '{"version": 99}'
    assert all(kept(folder))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_again_by_a_windows_editor_still_open(folder, encoding):
    use(folder)
    for name in FILES:
        (folder / name).write_text((folder / name).read_text(), encoding, newline="\r\n")
    assert all(kept(folder))


def test_a_folder_that_cannot_be_written_gets_a_message(folder):
    folder.write_text("in the way")
    said = use(folder)
    assert len(said) == len(FILES)
    assert all(message.startswith("Cannot write") for message in said)
    assert folder.read_text() == "in the way"


@pytest.mark.parametrize(
    ("name", "key", "value"),
    [
        *(
            ("settings.json", "window", size)
            for size in ([800], [800.5, 600], [0, -600], [10**12, 600])
        ),
        ("settings.json", "animation", "Fast"),
        ("settings.json", "game", "quixo9"),
        ("settings.json", "lead_bar", 0),
        ("training.json", "gamma", 7),
        ("training.json", "gamma", "0.2"),
        ("training.json", "learner", []),
        ("training.json", "measure", "nobody"),
        *(("training.json", "stages", stages) for stages in ([{}], [{"against": 7, "games": 10}])),
        ("games/quixo.json", "paused", None),
    ],
    ids=str,
)
def test_only_the_wrong_value_falls_back_with_a_message(folder, name, key, value):
    use(folder)
    edit(folder / name, **{key: value})
    with closing(Program(folder)) as program:
        (message,) = program.messages
    assert (repr(key) in message, all(kept(folder)), list(folder.rglob("*.damaged-*"))) == (
        True,
        True,
        [],
    )


def test_keys_that_this_version_does_not_know_are_kept(folder):
    write_file(folder / "settings.json", '{"version": 1, "mine": [1], "pace": "Fast"}')
    use(folder)
    stored = json.loads((folder / "settings.json").read_bytes())
    assert (stored["mine"], stored["sound"], stored["pace"]) == ([1], False, "normal")


def test_an_endless_forfeit_is_refused(folder):
    use(folder)
    edit(folder / "games/quixo.json", forfeit="x" * 10**6)
    assert_set_aside(folder, "games/quixo.json")
