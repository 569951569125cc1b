"""Hints about a win that is many moves away."""

from ai.players.base import Budget
from game.coach.facts import coach_analysis
from game.coach.hints import hint_for
from game.rules.catalogue import GAMES
from tests.examples import game_of


def test_a_distant_win_lights_no_line():
    game = game_of(GAMES["quixo4"])
    assert not hint_for(game.rules, game.turn, coach_analysis(game.rules, game.turn, Budget())).line
