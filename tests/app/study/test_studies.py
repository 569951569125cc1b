"""Every analysis that was changed stays until its owner deletes it."""

import errno
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from game.formats.record import Record
from tests.examples import QUIXO, game_of
from tests.window import Window

FORMATS = Path(__file__).parents[2] / "formats"
LIST = "tab:learn", "learn:games", "games:filter:analyses"


def analyse(window, *moves):
    window.app.services.opener.analyse(Record(game_of(QUIXO, moves=moves)))
    window.frame()


def comment(window, text):
    window.fill("analyse:comment", text)


def on_disk(window, folder):
    window.app.services.tasks.wait("games")
    return [path.read_text("utf-8") for path in sorted(folder.glob("analyses/*"))]


def show_list(window):
    window.click(*LIST)
    window.app.services.tasks.wait("games")
    window.click(LIST[-1])


def test_comments_and_bare_side_lines_outlive_restarts_and_other_analyses(folder):
    with closing(Window(folder)) as window:
        analyse(window, "e3-a3")
        comment(window, "First")
    with closing(Window(folder)) as window:
        analyse(window, "e1-a1")
        window.press("home")
        window.play("a5-e5")
        analyse(window, "b1-b5")
    with closing(Window(folder)) as window:
        show_list(window)
        assert "2 analyses" in window.words
        window.click("analysis:1")
        assert window.game.node.comment == "First"
        window.click(*LIST, "analysis:0")
        assert len(window.game.root.children) == 2


def test_stepping_through_known_moves_is_no_change(window, folder):
    analyse(window, "e3-a3")
    window.press("home")
    window.play("e3-a3")
    assert on_disk(window, folder) == []


def test_two_copies_that_change_one_analysis_both_keep_their_version(window, folder):
    analyse(window, "e3-a3")
    comment(window, "Shared")
    on_disk(window, folder)
    with closing(Window(folder)) as other:
        other.click("tab:analyse")
        assert other.game.node.comment == "Shared"
        comment(other, "Theirs")
    (theirs,) = on_disk(window, folder)
    study = window.board.model
    study.comment(study.game.node, "Ours")
    assert on_disk(window, folder) == [theirs, theirs.replace("Theirs", "Ours")]
    assert "{Theirs}" in theirs


def test_a_full_disk_keeps_the_last_version_and_the_changes_wait(window, folder, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    analyse(window, "e3-a3")
    comment(window, "Old")
    before = on_disk(window, folder)
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        comment(window, "New")
        analyse(window, "e1-a1")
        comment(window, "Other")
        assert on_disk(window, folder) == before
        assert window.app.services.save_now()
        assert sum("analyses" in problem for problem in window.problems) == 1
        show_list(window)
        assert "2 analyses" in window.words
    assert window.app.services.save_now() is None
    new, other = on_disk(window, folder)
    assert "{New}" in new and "{Other}" in other


def test_an_analysis_too_large_to_read_does_not_replace_the_last(window, folder, monkeypatch):
    analyse(window, "e3-a3")
    comment(window, "Short")
    before = on_disk(window, folder)
    monkeypatch.setattr("game.formats.reader.MOST_BYTES", 500)
    comment(window, "n" * 600)
    assert on_disk(window, folder) == before
    assert "Cannot write" in window.problems[0]


def test_deleting_removes_the_file_and_can_be_undone(window, folder):
    analyse(window, "e3-a3")
    comment(window, "Mine")
    before = on_disk(window, folder)
    show_list(window)
    window.click("analysis:0:delete")
    assert on_disk(window, folder) == []
    window.click("notice:0:act")
    assert on_disk(window, folder) == before


def test_undoing_a_deleted_move_never_takes_back_a_later_comment(window):
    analyse(window, "e3-a3", "a1-e1")
    window.press("delete")
    comment(window, "Later")
    window.press("ctrl+z")
    assert window.game.node.comment == "Later"


def test_each_player_has_their_own_analyses(window):
    analyse(window, "e3-a3")
    comment(window, "Mine")
    window.preferences.player = window.profiles.add().id
    show_list(window)
    assert "0 analyses" in window.words
    window.click("tab:analyse")
    assert "Mine" not in window.text


def test_an_unreadable_file_is_named_and_left_alone(window, folder):
    (folder / "analyses").mkdir(parents=True)
    (folder / "analyses/odd.txt").write_text("1. e3-a3 {Never closed")
    show_list(window)
    assert "odd.txt" in window.text
    assert on_disk(window, folder) == ["1. e3-a3 {Never closed"]


@pytest.mark.parametrize("stored", ["v2/analysis.txt", "v3/analyses"])
def test_a_stored_analysis_opens_whole_and_stays_one_file(folder, stored):
    folder.mkdir()
    source = FORMATS / stored
    (shutil.copytree if source.is_dir() else shutil.copy)(source, folder / source.name)
    with closing(Window(folder)) as window:
        show_list(window)
        window.click("analysis:0")
        comment(window, "More")
        (text,) = on_disk(window, folder)
    assert all(part in text for part in ("{A fine start}", "(1... a5-e5 2. c5-c1)", "{More}"))
    assert not (folder / "analysis.txt").exists()


def test_text_and_marks_come_back_after_a_restart_as_they_were(folder):
    text = "Mº  ½\u00a0{x} می\u200cخواهم"
    with closing(Window(folder)) as window:
        analyse(window, "e3-a3")
        window.game.node.mark = "!?"
        comment(window, text)
    with closing(Window(folder)) as window:
        window.click("tab:analyse")
        assert (window.game.node.comment, window.game.node.mark) == (text, "!?")
