"""The window asks for what a Python file lacks."""

SOURCE = """
class Other:
    def make_move(self, game): pass

class Searcher:
    def __init__(self, depth, name, player_id=0):
        assert depth > 0, "too shallow"
        self.move = {(2, "Zoë", 1): ((0, 0), 1)}.get((depth, name, player_id))

    def make_move(self, game):
        return self.move
"""


def test_it_asks_which_player_and_for_each_argument_until_they_work(window, tmp_path):
    (tmp_path / "bot.py").write_text(SOURCE, "utf-8")
    window.drop(tmp_path / "bot.py")
    window.click("notice:0:act")
    window.until(lambda: "Which player?" in window.text)
    window.click("python:Searcher")
    window.until(lambda: "Searcher needs these" in window.text)
    window.fill("argument:depth", "0")
    window.fill("argument:name", "Zoë")
    assert "'Zoë' is neither SIDE nor a Python literal" in window.text
    window.fill("argument:name", "'Zoë'")
    window.until(lambda: "too shallow (bot.py, line 7)" in window.text)
    assert window.opponent == "balsa"
    window.fill("argument:depth", "2")
    window.until(lambda: window.opponent != "balsa")
    assert "too shallow" not in window.text
    window.play("e3-a3")
    assert window.moves == ["e3-a3", "a5-a1"]
