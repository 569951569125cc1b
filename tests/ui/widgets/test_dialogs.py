"""Dialogs: their size, and the notices that arrive while one is open."""

import pytest

from game.ui.blocks import column, fixed
from game.ui.widgets.dialogs import dialog
from game.ui.widgets.forms import button_block


def show(window, content):
    """Open a dialog, and return the area of its sheet."""
    window.ui.open(lambda ui: dialog(ui, "Title", content))
    window.picture()
    return window.ui.controls.all["sheet"].area


def test_a_dialog_is_as_high_as_its_content(window):
    low = show(window, fixed(50))
    high = show(window, fixed(250))
    assert high.h - low.h == pytest.approx(200)
    assert high.center == pytest.approx(window.ui.area.center)


def test_content_higher_than_the_window_scrolls_to_the_focus(window):
    sheet = show(window, column([fixed(2000), button_block(window.ui, "last", "Last", print)]))
    window.tab_to("last")
    assert window.ui.area.contains(sheet)
    assert sheet.contains(window.ui.controls.all["last"].area)


def test_a_notice_that_arrives_in_a_dialog_is_in_it_and_is_not_dimmed(window):
    window.ui.notices.say(lambda: "Earlier.")
    before = show(window, fixed(50))
    assert "notice:0" not in window.ui.controls.all
    window.ui.notices.say(lambda: "Copied.")
    picture = window.picture()
    sheet, notice = (window.ui.controls.all[name].area for name in ("sheet", "notice:0"))
    assert sheet.contains(notice)
    assert sheet.top == before.top
    assert picture.get_at(window.spot("notice:0"))[:3] == window.ui.theme.back
    assert window.words.count("Copied.") == 1
    window.press("esc")
    assert {"notice:0", "notice:1"} <= window.ui.controls.all.keys()


def test_the_button_of_a_notice_closes_the_dialog_and_acts(window):
    done = []
    show(window, fixed(50))
    window.ui.notices.say(lambda: "Deleted.", (lambda: "Undo", lambda: done.append("undo")))
    window.picture()
    window.click("notice:0:act")
    assert (done, window.ui.popup, window.notices) == (["undo"], None, [])
