"""The slider that lets an agent's network think ahead, through pygame events."""

import shutil
from contextlib import closing

import pytest

from ai.players.master import Master
from game.app.play.records import record_of
from game.storage.policies import shipped_path
from tests.examples import QUIXO
from tests.window import Window


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "agents").mkdir()
    for kind in ("neural", "q"):
        shutil.copy(shipped_path(QUIXO, kind), tmp_path / "agents" / f"{kind}.npz")
    return tmp_path


def pick(window, agent):
    window.press("ctrl+n")
    window.click("new:agents")
    if window.app.shell.screen._selection.opponent().agent_id != agent:
        window.click(f"pick:agent:{agent}")


def test_thinking_is_chosen_on_the_card_and_stays_with_the_agent_and_the_game(folder, monkeypatch):
    movers = []
    choose = Master.choose
    monkeypatch.setattr(Master, "choose", lambda *given: movers.append(given[0]) or choose(*given))
    with closing(Window(folder)) as window:
        pick(window, "neural")
        assert "Plays at a glance" in window.text
        window.tab_to("new:thinking")
        window.press("right", "right")
        assert "Thinks through 30 positions" in window.text
        window.click("new:play")
        for move, ply in (("a5-e5", 2), ("a3-e3", 4)):
            window.play(move)
            window.until(lambda ply=ply: window.game.ply == ply)
        assert movers == [movers[0]] * 2
        sessions = window.app.services.sessions
        assert record_of(sessions.current, sessions.naming).players[1].endswith("(agent, think:30)")
    with closing(Window(folder)) as window:
        sessions = window.app.services.sessions
        opponent = sessions.current.opponent
        assert (str(opponent), window.game.ply) == ("think:30:agent:neural", 4)
        sessions.challenge("quixo", opponent.at_a_glance)
        assert sessions.current.opponent == opponent


def test_a_table_has_no_slider(folder):
    with closing(Window(folder)) as window:
        pick(window, "neural")
        assert "new:thinking" in window.ui.controls.all
        pick(window, "q")
        assert "new:thinking" not in window.ui.controls.all
