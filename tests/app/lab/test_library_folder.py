"""The library's folder, and the names of the agents in it."""

from contextlib import closing
from dataclasses import replace

import pytest

from ai.errors import InputError
from game.storage.policies import clean_name, save_agent
from tests.driver import Program
from tests.examples import named, small_agent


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
