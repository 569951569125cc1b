"""Teaching a table by hand."""

from game.app.lab.teaching import Teaching
from game.training.defaults import default_settings
from tests.examples import TICTACTOE


def test_a_table_taught_by_hand_gets_the_usual_rewards(services):
    teaching = Teaching(TICTACTOE, services.library)
    for move in ["b2", "a1", "a2", "c2", "b1", "b3", "a3", "c1", "c3"]:
        teaching.play(teaching.game.parse(move))
    assert teaching.tally.drawn == 1
    assert teaching.changes == []
    assert (
        teaching.agent.info.runs[0].settings.draw_second == default_settings(TICTACTOE).draw_second
    )
