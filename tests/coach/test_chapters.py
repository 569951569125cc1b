"""All that the course says, against exhaustive search by the tests' own rules, or the table."""

from functools import partial

import numpy as np
import pytest

from game.bench.course import full_board_results, move_of, passes
from game.bridge import WIN, Budget
from game.coach.chapters import CHAPTERS, TEAM_LESSONS, cubes_of
from game.coach.course import Course
from game.coach.facts import losing_line, threats, winning_moves
from game.coach.ideas import Idea
from game.coach.lessons import Miss, answer, right_move, won
from game.players.factory import player_named
from game.rules import ALL_GAMES, move_name
from game.storage.solutions import solution_of
from tests import brute
from tests.examples import QUIXO, game_of

ROWS, COLUMNS, DIAGONALS = brute.LINES[:5], brute.LINES[5:10], brute.LINES[10:]
LESSONS = {f"{idea}:{n}": one for idea in Idea for n, one in enumerate(CHAPTERS[idea], 1)}
POSITIONS = [name for name, one in LESSONS.items() if not (one.example or one.opponent)]
GAMES = [name for name, one in LESSONS.items() if one.opponent]
RNG = np.random.default_rng(0)


def start(name, *moves):
    return game_of(QUIXO, LESSONS[name].position, moves)


def answers(name):
    moves = [move_name(QUIXO, move) for move in start(name).legal_moves]
    return {move: answer(LESSONS[name], start(name, move), Budget(), RNG) for move in moves}


def accepted(name):
    return [move for move, reply in answers(name).items() if not reply.miss]


def lines_threatened(game):
    return set(threats(QUIXO, game.position).values())


def o_on(line, game):
    return sum(QUIXO.owner(game.position, cell) == 1 for cell in QUIXO.cells_of(line))


@pytest.mark.parametrize("name", POSITIONS)
def test_a_position_accepts_just_the_best_moves_and_shows_how_the_others_lose(name):
    lesson = LESSONS[name]
    plies = 2 * lesson.moves - 1
    results = brute.results(lesson.position, max(plies, lesson.danger))
    if lesson.goal is won:
        right = {move for move, result in results.items() if result == plies}
        assert not any(0 < result < plies for result in results.values())
    else:
        safe = (move for move, result in results.items() if result == 0)
        right = {move for move in safe if lesson.goal(start(name, move))}
        assert max(results.values()) == 0
    replies = answers(name)
    assert {move for move in replies if not replies[move].miss} == right
    assert 0 < len(right) < len(results)
    assert move_name(QUIXO, right_move(lesson, start(name), Budget())) in right
    for move, reply in replies.items():
        shown = start(name, move, *(move_name(QUIXO, one) for one in reply.moves))
        lost = bool(shown.outcome) and not won(shown)
        assert lost == (reply.miss in (Miss.PUNISHED, Miss.OWN_PUSH))
        assert lost or results[move] >= 0
    assert passes(lesson, partial(right_move, lesson, budget=Budget()), RNG)


@pytest.mark.parametrize(("number", "lines"), [(1, ROWS), (2, COLUMNS), (3, DIAGONALS)])
def test_lines_are_made_and_stopped_across_then_down_then_diagonally(number, lines):
    made = set(winning_moves(QUIXO, start(f"make-line:{number}").position).values())
    stopped = lines_threatened(start(f"stop-line:{number}"))
    assert (len(made), len(stopped)) == (1, 1) and made | stopped <= set(lines)


@pytest.mark.parametrize(("name", "count"), [("break-line:1", 1), ("break-line:2", 2)])
def test_each_defence_pushes_an_o_out_of_every_threatened_line(name, count):
    lines = lines_threatened(start(name))
    assert len(lines) == count
    for move in accepted(name):
        assert all(o_on(line, start(name, move)) < o_on(line, start(name)) for line in lines)


def test_a_push_can_slide_another_o_into_the_gap():
    (line,) = lines_threatened(start("break-line:1"))
    assert o_on(line, start("break-line:1", "c5-c1")) == 4


def test_three_in_a_line_can_threaten_a_win_in_two():
    name = "break-line:3"
    counts = {line: o_on(line, start(name)) for line in brute.LINES}
    assert max(counts.values()) == 3
    assert max(brute.results(LESSONS[name].position[:-1] + "O", 3).values()) == 3
    for move in accepted(name):
        assert any(o_on(line, start(name, move)) < 3 for line in counts if counts[line] == 3)


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_some_push_completes_their_line(number):
    game = start(f"their-line:{number}")
    fatal = [move for move in game.legal_moves if losing_line(QUIXO, game.position, move)]
    both = [one for one in fatal if QUIXO.has_line(QUIXO.next_position(game.position, one).theirs)]
    assert both if number <= 2 else fatal


def test_a_cube_once_turned_stays_and_only_a_blank_adds_one():
    name = "blanks:1"
    before = len(cubes_of(start(name), 0))
    for move, reply in answers(name).items():
        game = start(name, move)
        assert len(cubes_of(game, 0)) == before + reply.passed
        assert len(cubes_of(game, 1)) == len(cubes_of(start(name), 1))


def test_the_last_blank_wins_and_every_own_cube_loses():
    game = start("blanks:3")
    scores = solution_of(QUIXO).move_scores(game.position.batch())[0]
    own = [move for move in game.legal_moves if game.position.mine >> QUIXO.paths[move].take & 1]
    assert (len(cubes_of(game, 0)), len(cubes_of(game, 1))) == (12, 12)
    assert scores[own].max() < 0 < scores.max()


def test_the_figures_on_full_boards_hold_in_a_sample():
    boards = np.random.default_rng(0).integers(1 << 25, size=1_000_000).astype(np.uint32)
    for cubes, said in ((13, 98), (12, 53)):
        results = full_board_results(boards, cubes)
        _, drawn, wins = 100 * results / results.sum()
        assert abs(wins - said) < 0.7 and drawn < 5
        assert str(said) in LESSONS["blanks:4"].praise


def test_a_row_with_an_x_at_both_ends_cannot_be_pushed_along():
    for move in accepted("safe-cube:1"):
        game = start("safe-cube:1", move)
        replies = [move_name(QUIXO, reply) for reply in game.legal_moves]
        assert not any(reply[1] == reply[4] == "3" for reply in replies)
        assert {reply[0] for reply in replies if reply[0] == reply[3]} == set("abcde")


def test_an_x_where_o_must_take_stops_a_line_that_stays_whole():
    name = "safe-cube:2"
    ((move, line),) = threats(QUIXO, start(name).position).items()
    assert move_name(QUIXO, move) == "e4-a4"
    assert all(o_on(line, start(name, move)) == 4 for move in accepted(name))


def test_one_threat_wins_because_its_defence_would_take_an_x():
    (move,) = accepted("safe-cube:3")
    game = start("safe-cube:3", move)
    position = game.position
    forbidden = (move for move in QUIXO.moves.tolist() if move not in game.legal_moves)
    assert len(lines_threatened(game)) == 1
    assert any(not winning_moves(QUIXO, QUIXO.next_position(position, one)) for one in forbidden)
    ahead = start("safe-cube:4")
    assert len(QUIXO.legal(QUIXO.passed(ahead.position))) < len(ahead.legal_moves)


@pytest.mark.parametrize(("number", "kinds"), [(1, [ROWS, COLUMNS]), (2, [DIAGONALS])])
def test_each_answer_makes_two_threats(number, kinds):
    name = f"two-threats:{number}"
    assert number == 1 or len(accepted(name)) == 1
    for move in accepted(name):
        lines = lines_threatened(start(name, move))
        assert len(lines) == 2 and all(lines & set(kind) for kind in kinds)


@pytest.mark.parametrize("name", ["two-threats:3", "full-board:3"])
def test_a_win_in_three_begins_with_a_threat(name):
    assert all(lines_threatened(start(name, move)) for move in accepted(name))


def test_the_last_chapter_is_played_on_full_boards():
    assert not any("." in lesson.position for lesson in CHAPTERS[Idea.FULL_BOARD])
    assert lines_threatened(start("full-board:2"))


@pytest.mark.parametrize("name", GAMES)
def test_the_goal_of_a_game_can_be_reached(name):
    lesson = LESSONS[name]
    if "." not in lesson.position:
        score = solution_of(QUIXO).scores(start(name).position.batch())[0]
        assert score > WIN - 2 * lesson.moves
        player = player_named("master", QUIXO, RNG)
    elif lesson.goal is won:
        assert max(brute.results(lesson.position, 3).values()) == 0
        player = player_named("minimax:5", QUIXO, RNG)
        assert 5 in brute.results(lesson.position, 5).values()
    else:
        player = player_named("minimax:3", QUIXO, np.random.default_rng(0))
    assert passes(lesson, partial(move_of, player), np.random.default_rng(0))


def test_ebony_takes_any_win_that_is_in_time_and_the_others_are_taken_back():
    scores = solution_of(QUIXO).move_scores(start("full-board:4").position.batch())[0]
    in_time = {move_name(QUIXO, move) for move in np.flatnonzero(scores >= WIN - 11).tolist()}
    assert set(accepted("full-board:4")) == in_time


@pytest.mark.parametrize("rules", [QUIXO, ALL_GAMES["teams"]], ids=["two", "four"])
def test_a_lesson_with_the_hand_judges_every_move_and_takes_a_miss_back(rules):
    course = Course(rules, CHAPTERS[Idea.RULES] if rules is QUIXO else TEAM_LESSONS)
    for number, lesson in enumerate(course.lessons):
        course.begin(number)
        example = course.game.parse(lesson.example)
        for move in course.game.legal_moves:
            course.begin(number)
            course.play(move)
            course.step()
            assert course.passed or (move != example and course.miss and not course.game.ply)
