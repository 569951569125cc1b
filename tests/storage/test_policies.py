"""Agents' names and notes come back as they were given, or are refused."""

from dataclasses import replace
from pathlib import Path

import pytest

from ai import Agent, policy_file
from ai.errors import InputError
from game.storage.policies import (
    MOST_NAME_LENGTH,
    checked_name,
    load_agent,
    name_from_file,
    save_agent,
)
from tests.ai.policy_edits import in_header, refusal, rewrite
from tests.examples import named, small_agent

NAMES = ["Mº Zoë", "Ann  Lee\u00a0II", "می\u200cخواهم", "👩\u200d🔬", "x" * MOST_NAME_LENGTH]


@pytest.fixture
def path(tmp_path):
    save_agent(small_agent(), tmp_path / "agent.npz")
    return tmp_path / "agent.npz"


@pytest.mark.parametrize("name", NAMES)
def test_a_name_comes_back_as_typed(name, path):
    save_agent(named(small_agent(), checked_name(name)), path)
    assert load_agent(path).info.name == name


def test_a_name_past_the_limit_is_refused():
    with pytest.raises(InputError, match="101 characters, and the limit is 100"):
        checked_name("x" * 101)


def test_a_name_that_the_program_made_too_long_is_kept_whole_in_a_note(path):
    save_agent(named(small_agent(), "n" * 300), path)
    info = load_agent(path).info
    assert info.name == name_from_file(Path("n" * 200)) == "n" * 99 + "…"
    assert info.notes == ("full name: " + "n" * 300,)


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"name": "n" * 101}, "the limit is 100"),
        ({"notes": ["n" * 5001]}, "the limit is 5,000"),
        ({"notes": ["n"] * 201}, "at most 200 notes"),
        ({"report": [["random", 1, 0, 0]] * 201}, "at most 200 notes"),
    ],
)
def test_a_file_past_a_limit_is_refused(path, changes, why):
    rewrite(path, "header.json", in_header(**changes))
    assert why in refusal(path)


def test_notes_that_could_not_be_read_back_do_not_replace_a_file(path):
    agent = small_agent()
    with pytest.raises(InputError, match="at most 200 notes"):
        save_agent(Agent(replace(agent.info, notes=("n",) * 201), agent.policy), path)
    assert load_agent(path).info == agent.info


def test_an_older_file_is_migrated_as_it_is_read(path):
    rewrite(path, "header.json", in_header(version=2, report=[["level:2", 1, 0, 0]]))
    assert policy_file.read_info(path).report[0][0] == "pine"


def test_a_file_of_version_3_opens():
    info = load_agent(Path(__file__).parents[1] / "formats/v3/agent.npz").info
    assert (info.name, info.games) == ("Mº  Zoë", 300)
    assert info.runs[0].settings.stages[0].against == "pine"
