"""Every star can be earned, and none by a loophole."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest
from numpy.random import default_rng

from game.app.people.achievements import Achievements
from game.app.people.stars import Star, goals_of
from game.app.services import Services
from game.bench.fairness import earn_stars
from game.players.factory import player_named
from game.rules import CATALOGUE, GAMES
from game.storage.solutions import solution_of
from tests.app.people.records import entry
from tests.driver import Program

WIN, UNAIDED, SECOND = Star
SOLVED = [name for name in GAMES if CATALOGUE[name].solved]


def stars_after(*entries):
    achievements = Achievements()
    for one in entries:
        achievements.add(one)
    return achievements.standings[entries[0].game, entries[0].character].stars


@pytest.mark.parametrize("game", SOLVED)
def test_a_script_earns_every_star_on_a_solved_board(folder, game):
    script = player_named("ebony", GAMES[game], default_rng(0))
    with closing(Services(folder)) as services:
        for character in CATALOGUE[game].characters:
            assert earn_stars(services, script, character, 100) == set(Star), character
        assert services.achievements.next_star(game) is None
        assert services.preferences.choices_of("").wood == "ebony"


@pytest.mark.parametrize("game", SOLVED)
def test_the_solution_bears_out_the_goals_against_perfect_play(game):
    rules = GAMES[game]
    best = solution_of(rules).move_scores(rules.start.batch()).max()
    assert (best == 0) == CATALOGUE[game].drawn
    for goal in goals_of(game, "ebony").values():
        assert goal.draw if best == 0 else not goal.second


@pytest.mark.parametrize(
    ("played", "stars"),
    [
        (entry("pine", 1, 1), set()),
        (entry("pine", 0.5), set()),
        (entry("pine", 1, -2), {WIN, UNAIDED, SECOND}),
        (entry("ebony", 1, 4), set()),
        (entry("ebony", 1, 3), {WIN}),
        (entry("ebony", 1, 2, helped=True), {WIN}),
        (entry("ebony", 1, 2), {WIN, UNAIDED}),
        (entry("hickory", 1, 1, helped=True), {WIN, SECOND}),
        (entry("rosewood", 0.5), {SECOND}),
        (entry("rosewood", 0.5, 1), set()),
        (entry("rosewood", 0.5, agreed=True), set()),
        (entry("rosewood", 0), set()),
        (entry("ebony", 0.5, game="tictactoe"), {WIN, UNAIDED}),
        (entry("ebony", 0.5, game="tictactoe", second=True, helped=True), {WIN, SECOND}),
        (entry("ebony", 0.5, game="tictactoe", agreed=True), set()),
        (entry("ebony", 0.5, game="quixo3"), set()),
    ],
)
def test_a_game_earns_just_the_stars_whose_goals_it_meets(played, stars):
    assert stars_after(played) == stars


def test_the_third_win_with_no_help_earns_the_star_that_moving_second_cannot():
    win = entry("ebony", 1, game="quixo4")
    helped = entry("ebony", 1, game="quixo4", helped=True)
    assert stars_after(win, helped, win) == {WIN, UNAIDED}
    assert stars_after(win, helped, win, win) == set(Star)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("helped", [False, True])
@pytest.mark.parametrize("second", [False, True])
def test_a_level_win_keeps_the_stars_that_it_earned_in_any_release(game, helped, second):
    earned = {star for star, had in zip(Star, (True, not helped, second), strict=True) if had}
    for character in CATALOGUE["quixo"].characters:
        assert stars_after(entry(character, 1, 0, game, second, helped=helped)) >= earned


def test_the_handicap_of_the_next_star_shrinks_and_the_last_wins_the_wood_once():
    achievements = Achievements()
    awards = []
    while hunt := achievements.next_star("quixo", "ebony"):
        cubes = hunt.challenge.handicap
        awards.append((cubes, achievements.award(entry("ebony", 1, cubes)).wood))
    assert awards == [(3, False), (2, False), (1, True)]
    assert not achievements.award(entry("ebony", 1, 0, "quixo3", second=True)).wood
    assert achievements.woods() == {"ebony"}


def test_records_that_a_release_wrote_keep_the_stars_that_it_showed(folder):
    shutil.copytree(Path(__file__).with_name("released"), folder / "records")
    shown = {
        ("quixo", "hickory"): {WIN},
        ("quixo", "rosewood"): {WIN, SECOND},
        ("quixo", "ebony"): {WIN, UNAIDED, SECOND},
        ("quixo3", "ebony"): {WIN, UNAIDED},
    }
    with closing(Program(folder)) as program:
        for key, stars in shown.items():
            assert program.standing(*key).stars >= stars
        assert "ebony" in program.achievements.woods()
