"""The `policy` command, on odd and damaged files."""

import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from ai import Agent
from ai.learning.settings import Stage
from game import cli
from game.storage.policies import load_agent, save_agent
from tests.cli.files import THEIRS
from tests.examples import small_agent

pytestmark = pytest.mark.usefixtures("user_files")


def test_a_zipped_json_policy_is_imported_and_cannot_be_played_as_it_is(capsys, window):
    with zipfile.ZipFile("policy.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("policy.json", THEIRS)
        archive.writestr("__MACOSX/._policy.json", "junk")
    assert cli.main(["policy", "import", "policy.zip", "--out", "new.npz"]) == 0
    window.drop(Path("policy.zip"))
    assert load_agent(Path("new.npz")).info.size == window.library.listings()[0].info.size == 1
    for name in ("policy.zip", "theirs.json"):
        assert cli.main(["match", f"policy:{name}", "random"]) == 2
        assert "policy import" in capsys.readouterr().err


def test_a_tic_tac_toe_table_is_told_what_can_be_imported(capsys):
    Path("small.json").write_text('{"X-O------": {"4": 0.5}}')
    assert cli.main(["policy", "import", "small.json", "--out", "new.npz"]) == 2
    assert "Only 5x5 Quixo tables" in capsys.readouterr().err


@pytest.mark.parametrize(
    "method",
    [zipfile.ZIP_LZMA, zipfile.ZIP_BZIP2, getattr(zipfile, "ZIP_ZSTANDARD", zipfile.ZIP_DEFLATED)],
)
@pytest.mark.parametrize("member", ["header.json", "policy.json"])
def test_damage_under_any_compression_is_refused(method, member):
    with zipfile.ZipFile("bad.zip", "w", method) as archive:
        archive.writestr(member, THEIRS * 20)
    raw = Path("bad.zip").read_bytes()
    Path("bad.zip").write_bytes(raw[:48] + bytes(byte ^ 0xFF for byte in raw[48:70]) + raw[70:])
    assert [
        cli.main(["policy", *words])
        for words in (["info", "bad.zip"], ["import", "bad.zip", "--out", "x"])
    ] == [2, 2]


def test_stored_text_cannot_steer_the_terminal(capsys):
    odd, agent = "\x9b2J\x1b]0;x\x07", small_agent()
    run = replace(
        agent.info.runs[0],
        settings=replace(agent.info.runs[0].settings, measure=odd, stages=(Stage(odd, 9),)),
    )
    save_agent(
        Agent(replace(agent.info, name=odd, notes=(odd,) * 3, runs=(run,)), agent.policy),
        Path("odd.npz"),
    )
    Path("odd.txt").write_text("Forfeit: \x9b2J\x7f\ne3-a3", "utf-8")
    assert cli.main(["policy", "info", "odd.npz"]) == cli.main(["show", "--file", "odd.txt"]) == 0
    out = capsys.readouterr().out
    assert (out.replace("\n", "").isprintable(), len(out) < 12_000) == (True, True)
