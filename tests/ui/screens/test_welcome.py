"""The first launch."""

from contextlib import closing

from tests.window import Window


def test_the_first_launch_offers_three_choices_and_later_ones_resume(folder):
    with closing(Window(folder, welcomed=False)) as window:
        assert list(window.ui.controls.all) == [
            "welcome:tutorial",
            "welcome:opponents",
            "welcome:friend",
        ]
        window.click("welcome:opponents", "pick:pine", "pick:pine")
        window.play("e3-a3")
    with closing(Window(folder, welcomed=False)) as again:
        assert (again.app.shell.showing, again.opponent, len(again.moves)) == ("play", "pine", 2)
