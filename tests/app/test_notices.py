"""A notice is shown in the language of the moment."""

import json
from contextlib import closing

from game.app.notices import Notices
from game.text.translation import tr
from tests.window import Window


def test_an_open_notice_and_its_button_follow_a_change_of_language(window):
    window.press("ctrl+s")
    window.until(lambda: "Saved as" in window.text)
    assert "Open the folder" in window.text
    window.app.services.preferences.language = "de"
    window.click("tab:settings")
    assert "Gespeichert als" in window.text and "Ordner öffnen" in window.text


def test_what_is_said_while_the_files_are_read_is_in_the_chosen_language(folder):
    folder.mkdir()
    (folder / "settings.json").write_text(json.dumps({"version": 2, "language": "fr"}))
    (folder / "training.json").write_text("[")
    with closing(Window(folder)) as window:
        [problem] = window.problems
        assert "endommagé" in problem


def test_a_notice_keeps_the_facts_that_it_was_given():
    notices = Notices()
    names = ["Kim"]
    notices.say(lambda: tr("{name} was removed.", name=names[0]))
    names.clear()
    assert notices.items[0].text == "Kim was removed."
