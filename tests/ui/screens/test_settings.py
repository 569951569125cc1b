"""The Settings screen."""

from game.ui.screens import settings


def test_a_new_setting_is_one_row_of_the_table(window, monkeypatch):
    row = ("Pace", "Between two computers", {"slow": "Gentle", "normal": "Brisk"})
    monkeypatch.setitem(settings._SETTINGS, "pace", row)
    monkeypatch.setitem(settings._SETTINGS, "lead_bar", ("Lead bar", "Who is ahead", None))
    window.click("tab:settings", "pace:slow")
    window.use("lead_bar")
    assert (window.preferences.pace, window.preferences.lead_bar) == ("slow", True)
    assert "Pace Between two computers Gentle Brisk" in window.text


def test_the_keyboard_reaches_what_large_text_pushes_out_of_a_small_window(window):
    window.preferences.text_size = "larger"
    window.resize(800, 600)
    window.click("tab:settings")
    window.tab_to("train")
    window.frame()
    assert window.ui.area.contains(window.ui.controls.all["train"].area)
