"""Features that are used together: teams, clocks, named players, changes in mid-game and in mid-run."""

import os
import signal
import subprocess
import sys
import time
from dataclasses import replace

import pytest

from ai.learning.settings import Stage
from ai.players.base import Budget
from game.coach.facts import coach_analysis
from game.coach.hints import hint_for
from game.installation import ROOT
from game.rules.catalogue import ALL_GAMES, GAMES
from game.rules.clock import Clock
from game.training.comparison import by_settings
from game.training.plan import Plan
from tests.examples import QUIXO, TICTACTOE, game_of, small_agent

TEAMS = ALL_GAMES["teams"]
ROUND = ["e3-a3", "a1-e1", "c5-c1", "e5-a5"]
RACE = ["e4-a4", "a1-e1"] * 4  # X then wins with e4-a4


def race(window):
    window.challenge("quixo", "balsa")
    window.move(*RACE)
    window.settle()


def test_people_in_both_teams_are_asked_about_a_draw(window):
    window.set_up(game_of(TEAMS, moves=ROUND), ["person", "person", "balsa", "balsa"])
    window.click("more", "menu:draw")
    assert "Do you both agree" in window.text


def test_the_team_that_was_asked_is_the_one_that_resigns(window):
    window.set_up(game_of(TEAMS, moves=[*ROUND, "e2-a2"]), ["person"] * 4)
    window.click("more", "menu:resign")
    assert "Team O, give up" in window.text
    window.move("a1-e1")
    window.click("confirm:yes")
    assert window.game.outcome.winner == 0


def test_a_lost_game_for_four_is_listed_as_lost(window):
    window.set_up(game_of(TEAMS, moves=ROUND), ["person", "balsa"] * 2)
    window.click("more", "menu:resign", "confirm:yes")
    assert [entry.filters for entry in window.past_games] == [("all", "lost")]


def test_the_lesson_on_the_dot_keeps_the_seating_and_begins_at_its_start(window):
    window.click("new game", "new:teams", "new:seat:1", "menu:oak")
    for _ in range(2):
        window.click("new:lesson", "tutorial:skip", "tutorial:skip")
    window.click("new:play")
    assert window.seats[1] == "oak"


@pytest.mark.parametrize("rules", [QUIXO, TEAMS], ids=["two", "four"])
def test_a_paused_clock_says_so_and_gives_no_hint(window, rules):
    window.set_up(game_of(rules, moves=ROUND), ["person"] * rules.seats)
    window.session.clock = Clock.fresh((60, 60), 0)
    window.press("p", "h")
    assert "Paused" in window.text and not window.session.eligibility.helped


def test_the_result_card_is_about_the_character_who_was_beaten(window):
    race(window)
    window.press("page up", "page up")
    window.play("e4-a4")
    assert "Next: Pine" in window.text


def test_the_result_card_says_why_a_win_earned_no_star(window):
    window.challenge("quixo", "balsa")
    window.move(*RACE[:2])
    window.set_seat(1, "pine")
    window.move(*RACE[2:], "e4-a4")
    window.settle()
    assert "Stars need one opponent" in window.text


def test_the_result_card_names_the_player_whose_game_it_is(window):
    race(window)
    window.click("tab:player", "player:add")
    window.press("esc")
    window.click("tab:play")
    window.play("e4-a4")
    assert "It counts for Player 1" in window.text


def test_nothing_is_drawn_under_the_result_card_of_a_small_window(window):
    window.resize(800, 600)
    race(window)
    window.session.clock = Clock.fresh((60, 60), 0)
    window.play("e4-a4")
    assert "You win!" in window.text and "clock:pause" not in window.ui.controls.all


@pytest.mark.parametrize("size", [(800, 600), (1280, 800), (700, 1000)], ids=str)
@pytest.mark.parametrize("rules", [QUIXO, TEAMS], ids=["two", "four"])
def test_notices_leave_a_running_clock_in_sight(window, rules, size):
    window.resize(*size)
    window.preferences.text_size = "larger"
    window.set_up(game_of(rules, moves=ROUND), ["person"] * rules.seats)
    window.session.clock = Clock.fresh((60, 60), 0)
    window.ui.notices.warn(
        lambda: "The disk is full, so the game could not be saved. Make some room on it."
    )
    window.press("m")
    controls = window.ui.controls.all
    for name in ("notice:0", "notice:1"):
        assert not controls[name].area.colliderect(controls["clock:pause"].area)
        assert window.ui.area.contains(controls[name].area)


def test_another_player_does_not_see_a_puzzles_answer(window):
    window.click("tab:learn", "learn:puzzles")
    window.click("puzzle:answer")
    window.until(lambda: window.attempt.shown is not None)
    window.click("tab:player", "player:add")
    window.click("tab:learn", "learn:puzzles")
    assert (window.attempt.shown, window.attempt.peeked) == (None, False)


def test_a_distant_win_lights_no_line():
    game = game_of(GAMES["quixo4"])
    assert not hint_for(game.rules, game.turn, coach_analysis(game.rules, game.turn, Budget())).line


def test_an_update_is_shown_with_the_rate_that_it_used(window):
    window.plan = Plan.usual(TICTACTOE).changed(alpha=0.2)
    window.click("tab:train", "train:step")
    window.until(lambda: window.trainer.update)
    window.trainer.adjust("alpha", 0.5)
    window.frame(1)
    window.point("train:step")
    assert "+ 0.2 × (" in window.text


def test_a_stopped_run_shows_all_its_games_and_is_trained_further_under_a_new_number(window):
    window.plan = Plan.usual(TICTACTOE).changed(stages=(Stage("self", 10**8),))
    window.click("tab:train", "train:start", "train:pace:False")
    window.until(lambda: window.trainer.progress.games > 1000)
    window.click("train:stop")
    window.until(lambda: not window.busy)
    assert window.trainer.progress.games == window.agent(window.trainer.id).info.games
    window.click("tab:agents", "agent:further")
    assert "Agent 2" in window.text


def test_saved_runs_are_pooled_only_if_they_are_as_long_and_each_names_its_test_opponent():
    run = (info := small_agent().info).runs[0]
    stopped = replace(run, curve=run.curve[:3])
    other = replace(run, settings=replace(run.settings, measure="minimax"))
    groups = by_settings(replace(info, runs=(one,)) for one in (run, run, stopped, other))
    assert [(len(group.runs), "Minimax" in group.label) for group in groups] == [
        (2, False),
        (1, False),
        (1, True),
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_ctrl_c_while_a_tournaments_workers_start_prints_only_how_far_it_got():
    command = [
        sys.executable,
        ROOT / "main.py",
        "match",
        "pine",
        "oak",
        "random",
        "--games",
        "1000",
    ]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as program:
        children = ROOT / f"/proc/{program.pid}/task/{program.pid}/children"
        while len(children.read_text().split()) < 2:  # the first is Python's resource tracker
            time.sleep(0.005)
        time.sleep(0.05)
        os.killpg(program.pid, signal.SIGINT)
        said = program.communicate(timeout=60)[1]
    assert (
        program.returncode == 130
        and "Traceback" not in said
        and "stopped after 0 of 3000 games" in said
    )
