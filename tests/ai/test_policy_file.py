"""Policy files come back as written, and damage is named."""

import json
from pathlib import Path

import numpy as np
import pytest

from ai import policy_file
from ai.errors import InputError
from game.rules.catalogue import GAMES, rules_named
from game.storage.policies import load_agent, save_agent
from tests.ai.policy_edits import in_array, in_header, refusal, rewrite
from tests.examples import MINI, batch_of, named, random_game, rng, small_agent


@pytest.fixture
def path(tmp_path):
    save_agent(small_agent(), tmp_path / "an agent é.npz")
    return tmp_path / "an agent é.npz"


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_an_agent_comes_back_as_it_was_and_writes_the_same_bytes(rules, tmp_path):
    agent, first, second = (
        named(small_agent(rules), 'Ученик "é"'),
        tmp_path / "1.npz",
        tmp_path / "2.npz",
    )
    save_agent(agent, first)
    loaded, positions = load_agent(first, rules), batch_of(random_game(rules, 0).positions[:-1:2])
    assert loaded.info == agent.info == policy_file.read_info(first)
    assert not np.isnan(loaded.policy.values(positions)).all()
    assert np.array_equal(
        loaded.policy.values(positions), agent.policy.values(positions), equal_nan=True
    )
    save_agent(loaded, second)
    assert first.read_bytes() == second.read_bytes()


def test_a_file_that_was_replaced_is_read_afresh(path):
    assert load_agent(path).info.name == "Pupil"
    save_agent(named(small_agent(), "Other"), path)
    assert load_agent(path).info.name == "Other"


def test_an_agent_for_another_game_is_refused(path):
    with pytest.raises(InputError, match="plays Tic-tac-toe, not Mini Quixo"):
        load_agent(path, MINI)


def test_a_missing_file_a_folder_and_other_kinds_of_file_are_refused(tmp_path):
    assert "No such file" in refusal(tmp_path / "absent.npz")
    refusal(tmp_path)
    np.savez(tmp_path / "other.npz", keys=np.arange(3))
    assert "not a Cubeline policy file" in refusal(tmp_path / "other.npz")
    for content in (b"", b"\0" * 500, b"\x89PNG\r\n\x1a\n"):
        (tmp_path / "other.npz").write_bytes(content)
        assert "not a Cubeline policy file" in refusal(tmp_path / "other.npz")


def test_a_file_cut_short_anywhere_is_refused(path):
    whole = path.read_bytes()
    for length in range(1, len(whole), len(whole) // 20):
        path.write_bytes(whole[:length])
        assert "damaged" in refusal(path)


def test_a_changed_byte_is_refused_or_does_no_harm(path):
    whole, dice, agent, refused = path.read_bytes(), rng(), small_agent(), 0
    # The last bytes are the zip's directory, where a change can ask for a password.
    for at in [*dice.integers(len(whole), size=60), *range(len(whole) - 90, len(whole))]:
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << dice.integers(8)]) + whole[at + 1 :])
        try:
            loaded = policy_file.read(path, rules_named)
        except InputError:
            refused += 1
        else:
            assert loaded.info == agent.info
            assert np.array_equal(loaded.policy.entries.values, agent.policy.entries.values)
    assert refused > 60


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"version": policy_file.VERSION + 1}, "later Cubeline"),
        ({"version": "1"}, "damaged"),
        ({"format": "other"}, "not a Cubeline"),
        ({"game": "chess"}, "chess"),
        ({"variant": "misere"}, "misere"),
        ({"learner": "oracle"}, "oracle"),
        ({"name": None}, "damaged"),
        ({"size": 1}, "stated size"),
        ({"model": []}, "damaged"),
        ({"model": {"symmetry": True, "seats": False, "unseen": float("nan")}}, "unseen"),
        ({"runs": [{"settings": {}, "curve": [[0, 0, 0, 0]], "chance": [0, 0, 0]}]}, "incomplete"),
        ({"notes": [1]}, "damaged"),
    ],
    ids=str,
)
def test_a_wrong_header_is_refused_with_its_cause(path, changes, why):
    rewrite(path, "header.json", in_header(**changes))
    assert why in refusal(path).rpartition(path.name)[2]


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("header.json", lambda _: b"[]"),
        ("header.json", lambda _: b"[" * 100_000),
        ("keys.npy", lambda _: None),
        ("keys.npy", lambda raw: raw[:-3]),
        ("keys.npy", lambda raw: raw.replace(b"'shape': (", b"'shape': [")),
        ("keys.npy", in_array(lambda keys: keys[::-1])),
        ("keys.npy", in_array(lambda keys: keys + 2**60)),
        ("visits.npy", in_array(lambda visits: visits[1:])),
        ("counts.npy", in_array(lambda counts: counts + 1)),
        ("columns.npy", in_array(lambda columns: columns + 9)),
        ("values.npy", in_array(lambda values: values * np.nan)),
        ("values.npy", in_array(lambda values: values[None])),
        ("values.npy", in_array(lambda values: values.astype(str))),
    ],
)
def test_a_damaged_member_is_refused(path, name, change):
    rewrite(path, name, change)
    assert refusal(path).startswith("Cannot read")


def test_a_pickled_array_is_refused_and_never_run(path, tmp_path):
    class Trap:
        def __reduce__(self):
            return (tmp_path / "sprung").touch, ()

    rewrite(path, "values.npy", in_array(lambda _: np.array([Trap()], object)))
    assert "wrong kind" in refusal(path)
    assert not (tmp_path / "sprung").exists()


EXAMINED = Path(__file__).parents[1] / "formats/v3/examined.npz"


def test_version_3_holds_an_exam_a_test_handicap_and_a_thinking_rating():
    run = load_agent(EXAMINED).info.runs[0]
    assert (run.settings.test, run.exam.positions) == (("birch", 5), 1500)
    assert run.exam.chance < run.exam.share < run.exam.master
    assert {point.thinking for point in run.rating_points} == {0, 100}


@pytest.mark.parametrize("damage", [{"positions": 0}, {"positions": 5}, {"points": []}])
def test_an_exam_that_cannot_be_drawn_is_refused(path, damage):
    def damaged(raw):
        header = json.loads(raw)
        header["runs"][0]["exam"] |= damage
        return json.dumps(header)

    path.write_bytes(EXAMINED.read_bytes())
    rewrite(path, "header.json", damaged)
    refusal(path)
