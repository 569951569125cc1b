"""What the Next card proposes."""

import random
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import msgspec
import pytest

from game.app.people.achievements import Achievements, StarHunt
from game.app.people.entries import Entry
from game.app.people.matching import Challenge
from game.app.people.next_step import Daily, Mistakes, PlayerState, Study, next_step
from game.coach.ideas import Idea
from game.rules import CATALOGUE, GAMES
from tests.app.people.records import WIN

WINNERS = {"w": 0, "d": None, "l": 1}


def after(*games, board="quixo", **facts):
    """Return the state after games such as "w pine", in which the person played X."""
    achievements = Achievements()
    entries = []
    for result, character in map(str.split, games):
        changes = {"game": board, "character": character, "winner": WINNERS[result]}
        entries.append(msgspec.structs.replace(Entry.of(WIN, Path()), **changes))
        achievements.add(entries[-1])
    return PlayerState(board, achievements, entries, entries[-1] if entries else None, **facts)


def at_start(*games, **facts):
    return replace(after(*games, **facts), ended=None)


def test_a_newcomer_is_offered_the_first_chapter_and_no_puzzle():
    steps = {next_step(at_start(daily=Daily(0), day=day)) for day in range(4)}
    assert steps == {Idea.RULES}


def test_nobody_is_sent_back_to_learn_how_to_move():
    assert next_step(at_start(chapters=["make-line"])) == Idea.STOP_LINE


def test_starts_vary_by_the_day_but_a_streak_comes_first():
    now = at_start("w balsa", "l pine", "w pine", mistakes=2, daily=Daily(0))
    steps = {next_step(replace(now, day=day)) for day in range(3)}
    assert steps == {Mistakes(2), Idea.MAKE_LINE, Daily(0)}
    assert next_step(replace(now, daily=Daily(4))) == Daily(4)


def test_a_strong_player_is_spared_the_first_chapters():
    assert next_step(at_start("w oak")) == Idea.BREAK_LINE
    assert isinstance(next_step(at_start("w oak", chapters=list(Idea))), StarHunt)


@pytest.mark.parametrize(
    ("games", "character", "goal"),
    [
        (["w pine"], "cherry", "A win"),
        (["w cherry", "w pine"], "pine", "A win moving second"),
        (["d pine"], "pine", "A win"),
        (["w oak", "l pine"], "pine", "A win"),
    ],
)
def test_a_win_leads_up_the_ladder_or_to_a_missing_star(games, character, goal):
    step = next_step(after(*games))
    assert (step.challenge.character, step.goal.words()) == (character, goal)


@pytest.mark.parametrize(("game", "matched"), [("l oak", False), ("w pine", True)])
def test_a_loss_or_a_matched_game_leads_to_an_even_game(game, matched):
    now = after(game, matched=matched)
    assert next_step(now) == now.achievements.match("quixo")


def test_every_second_loss_leads_to_a_different_study():
    steps = [next_step(after(*["l pine"] * losses, mistakes=3)) for losses in range(1, 5)]
    assert [type(step) for step in steps] == [Challenge, Idea, Challenge, Mistakes]


@pytest.mark.parametrize("board", GAMES)
def test_study_never_comes_twice_running_and_a_game_is_on_the_same_board(board):
    chance = random.Random(1)
    characters = CATALOGUE[board].characters
    games = [f"{chance.choice('wwdll')} {chance.choice(characters)}" for _ in range(30)]
    steps = [next_step(after(*games[:count], board=board, mistakes=1)) for count in range(1, 31)]
    studies = [isinstance(step, Study) for step in steps]
    assert any(studies) and not any(map(all, pairwise(studies)))
    played = [getattr(step, "challenge", step) for step in steps if not isinstance(step, Study)]
    assert {one.game for one in played} == {board}
