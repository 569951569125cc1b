"""No damage to progress.json hides a player, and names come back as typed."""

from contextlib import closing
from dataclasses import replace

import pytest

from ai.errors import InputError
from game.storage.policies import MOST_NAME_LENGTH
from tests.app.people.records import WIN, store
from tests.driver import Program


@pytest.fixture
def ids(folder):
    """Those of Ann, Ben and Zoë, who each have a win and a puzzle. Ben is playing."""
    with closing(Program(folder)) as program:
        profiles = [program.profiles.current, program.profiles.add(), program.profiles.add()]
        for profile, name in zip(profiles, ["Ann", "Ben", "Zoë"], strict=True):
            program.profiles.rename(profile, name)
            profile.solved.append(f"puzzle of {name}")
            store(folder, name, replace(WIN, profile=profile.id))
        program.preferences.player = profiles[1].id
    return [profile.id for profile in profiles]


@pytest.mark.parametrize(
    ("damage", "names", "puzzles"),
    [
        (lambda raw: b"", ["", "", ""], [0, 0, 0]),
        (lambda raw: bytes(len(raw)), ["", "", ""], [0, 0, 0]),
        (lambda raw: raw[: raw.index(b"puzzle of Ben")], ["Ann", "Ben", ""], [1, 0, 0]),
        (lambda raw: raw.replace(b'"Ben"', b"7"), ["Ann", "", "Zoë"], [1, 1, 1]),
        (lambda raw: raw.replace(b",", b"", 1), ["Ann", "Ben", "Zoë"], [1, 1, 1]),
        (lambda raw: raw.replace(b'"id"', b"\xff"), ["Ann", "", ""], [1, 0, 0]),
    ],
    ids=["empty", "NULs", "cut short", "a wrong value", "a lost comma", "lost ids"],
)
def test_every_player_outlives_a_damaged_file(folder, ids, damage, names, puzzles):
    path = folder / "progress.json"
    path.write_bytes(damage(path.read_bytes()))
    for notices in (1, 0):
        with closing(Program(folder)) as program:
            assert (program.profiles.current.id, len(program.notices)) == (ids[1], notices)
            program.save()
            assert [one.id for one in program.profiles.all] == ids
            assert [one.name for one in program.profiles.all] == names
            assert [len(one.solved) for one in program.profiles.all] == puzzles
            assert [program.history.stars(one, "quixo", "pine") for one in ids] == [2, 2, 2]


def test_a_lost_name_comes_back_from_a_game_between_two_players(folder, ids):
    both = replace(WIN, players=("person", "person"), names=("Zoë", "Ann"))
    store(folder, "both", replace(both, side_profiles=(ids[2], ids[0])))
    (folder / "progress.json").unlink()
    with closing(Program(folder)) as program:
        program.save()
        assert [one.name for one in program.profiles.all] == ["Ann", "", "Zoë"]


def test_two_running_copies_keep_each_others_players_choices(folder, ids):
    with closing(Program(folder)) as first, closing(Program(folder)) as second:
        first.preferences.choose(ids[0], clock=(180, 180, 2))
        second.preferences.choose(ids[2], starts="them")
    with closing(Program(folder)) as program:
        assert program.preferences.choices_of(ids[0]).clock == (180, 180, 2)
        assert program.preferences.choices_of(ids[2]).starts == "them"


def test_a_removed_player_is_not_brought_back_by_their_records(folder, ids):
    with closing(Program(folder)) as program:
        program.profiles.set_removed(program.profiles.with_id(ids[2]), True)
    with closing(Program(folder)) as program:
        program.save()
        assert [one.name for one in program.profiles.all] == ["Ann", "Ben"]


@pytest.mark.parametrize(
    "name", ["Mº", "می\u200cخواهم", "Zoe\u0308", "Ann  Lee", "x" * MOST_NAME_LENGTH]
)
def test_a_name_comes_back_as_typed(folder, name):
    with closing(Program(folder)) as program:
        program.profiles.rename(program.profiles.current, name)
    with closing(Program(folder)) as program:
        assert program.profiles.name_of(program.profiles.current) == name


def test_a_name_past_the_limit_is_refused_and_not_cut(folder):
    with closing(Program(folder)) as program:
        with pytest.raises(InputError, match=str(MOST_NAME_LENGTH)):
            program.profiles.rename(program.profiles.current, "x" * (MOST_NAME_LENGTH + 1))
        assert program.profiles.current.name == ""
