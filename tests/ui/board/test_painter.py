"""The board's picture."""

import pytest


@pytest.mark.parametrize("game", ["tictactoe", "quixo"])
def test_the_table_does_not_show_at_the_corners_of_the_tray(window, game):
    window.preferences.theme = "light"
    window.switch(game)
    picture = window.picture()
    cubes = window.ui.rect(window.board.geometry.cubes).inflate(-2, -2)
    for corner in (cubes.topleft, cubes.topright, cubes.bottomleft, cubes.bottomright):
        assert picture.get_at(corner).g < 100
