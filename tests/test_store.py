"""What is kept on disk: damage never stops a start, and nothing is ever wiped."""

import json
import os
from contextlib import closing
from dataclasses import replace

import pytest

from ai.errors import InputError
from game.storage.atomic import SaveError, check_writable, replacing, write_file
from game.storage.folders import log_folder, user_folder
from game.storage.policies import clean_name, save_agent
from tests.driver import Program
from tests.examples import named, small_agent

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
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and permission bits")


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


def edit(path, **changes):
    data = json.loads(path.read_bytes())
    for name, value in changes.items():
        (data if name in data else data["settings"])[name] = value
    path.write_text(json.dumps(data))


def assert_set_aside(folder, name):
    path = folder / name
    damaged = path.read_bytes()
    with closing(Program(folder)) as program:
        (message,) = program.messages
    (aside,) = path.parent.glob("*.damaged-*")
    assert aside.name in message
    assert aside.read_bytes() == damaged
    assert kept(folder) == [other != name for other in FILES]


def test_the_users_folder_can_be_chosen(folder):
    assert user_folder() == folder
    assert log_folder().is_relative_to(folder)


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


def test_a_write_that_fails_leaves_the_old_file_and_no_litter(tmp_path):
    path = tmp_path / "file"
    path.write_text("old")
    with pytest.raises(SaveError, match="Disk full"), replacing(path) as stream:
        stream.write(b"new")
        stream.flush()
        raise OSError(28, "Disk full")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@posix_only
def test_a_write_goes_through_a_link_and_keeps_the_files_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    with replacing(link) as stream:
        stream.write(b"new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


@posix_only
@pytest.mark.parametrize(
    ("name", "why"),
    [(".", "is a folder"), ("file/agent", "not a folder"), ("new/" + "n" * 300, "too long")],
    ids=["folder", "in a file", "long"],
)
def test_a_place_that_cannot_be_written_is_found_out_beforehand(tmp_path, name, why):
    (tmp_path / "file").touch()
    with pytest.raises(SaveError, match=why):
        check_writable(tmp_path / name)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Big Blue \r\n", "Big Blue"),
        ("a\0b\ud800", "a b"),
        ("Ученик é", "Ученик é"),
        ("\u200b \ufeff", ""),
    ],
    ids=["spaces", "controls", "Cyrillic", "invisible"],
)
def test_a_name_is_made_fit_to_show(typed, name):
    assert clean_name(typed) == name


def test_agents_with_odd_or_equal_names_each_get_a_file_in_the_library(folder):
    names = ["../../out", "CON", "a/b\\c:*?", "Ученик", "Agent 1", "Agent 1", "AGENT 2"]
    with closing(Program(folder)) as program:
        for number, name in enumerate(names):
            program.library.save(f"id{number}", named(small_agent(), name))
    with closing(Program(folder)) as program:
        assert [item.info.name for item in program.library.listings("tictactoe")] == names[::-1]
        assert program.library.listings("quixo") == []
        assert program.library.free_name("Agent", numbered=True) == "Agent 3"
    assert {path.parent for path in folder.parent.rglob("*.npz")} == {folder / "agents"}


@pytest.mark.parametrize(
    ("name", "shown"), [("two\nlines\0", "two lines"), ("", "gift")], ids=["controls", "none"]
)
def test_an_agent_copied_into_the_library_gets_a_name_fit_to_show(folder, name, shown):
    save_agent(named(small_agent(), name), folder / "agents/gift.npz")
    with closing(Program(folder)) as program:
        assert program.library["gift"].info.name == shown


def test_the_library_names_each_unreadable_file_once_and_leaves_it(folder):
    agents, agent = folder / "agents", small_agent()
    save_agent(agent, agents / "good.npz")
    save_agent(replace(agent, info=replace(agent.info, game="chess")), agents / "foreign.npz")
    for name in ("broken.npz", "._good.npz"):
        (agents / name).write_text("junk")
    with closing(Program(folder)) as program:
        foreign, broken = sorted(program.messages, reverse=True)
        assert "foreign.npz" in foreign
        assert "broken.npz" in broken
        assert [item.id for item in program.library.listings()] == ["good"]
        program.notices.clear()
        program.library.rescan()
        assert program.messages == []
    assert len(list(agents.iterdir())) == 4


def test_the_library_follows_its_folder(folder):
    with closing(Program(folder)) as program:
        save_agent(small_agent(), program.library.path("new"))
        program.library.rescan()
        assert program.agent("new").info == small_agent().info
        program.library.path("new").unlink()
        program.library.rescan()
        with pytest.raises(InputError, match="no longer"):
            program.agent("new")


def test_an_agent_that_cannot_be_saved_can_still_be_played(folder):
    folder.write_text("in the way")
    with closing(Program(folder)) as program:
        program.library.save("new", small_agent())
        program.save()
        program.library.rescan()
        assert program.agent("new") is small_agent()
        assert program.messages[0].startswith("Cannot write")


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
