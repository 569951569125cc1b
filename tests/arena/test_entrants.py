"""The list in which a folder gives its entrants' arguments."""

import pytest

from ai import InputError
from game.arena.entrants import entrants_in, left_out

LIST = """\
# depths
ann.py:Searcher(2, name="Zoë")

py:helper.py
ben.py(1)
ben.py(3)
eve\\main.py:Mine
"""


@pytest.fixture
def place(tmp_path):
    (tmp_path / "eve").mkdir()
    for name in ("ann.py", "ben.py", "cy.py", "helper.py", "eve/main.py"):
        (tmp_path / name).write_text("import helper")
    return tmp_path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_list_gives_arguments_and_enters_files_that_would_be_passed_over(place, encoding):
    (place / "Entrants.txt").write_text(LIST, encoding, newline="\r\n")
    entrants = entrants_in(place)
    assert [(one.name, one.player.partition(".py:")[2]) for one in entrants] == [
        ("ann", 'Searcher(2, name="Zoë")'),
        ("ben (1)", "*(1)"),
        ("ben (3)", "*(3)"),
        ("cy", "*"),
        ("eve/main", "Mine"),
        ("helper", "*"),
    ]
    assert left_out(place, entrants) is None


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("an.py:A(2)", "no Python file in that folder"),
        ("../ann.py", "no Python file in that folder"),
        ("main.py:A(Bob)", "'Bob' is neither SIDE nor"),
        ("main.py:A(2", "Cannot read 'A\\(2'"),
    ],
)
def test_a_wrong_line_is_named(place, line, said):
    (place / "eve/entrants.txt").write_text(f"\n{line}")
    with pytest.raises(InputError, match=f"entrants.txt', line 2: .*{said}"):
        entrants_in(place / "eve")
