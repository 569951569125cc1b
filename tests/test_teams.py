"""Quixo for four, against a slow and obvious version of its rules, and the clocks."""

import json
from contextlib import closing

import hypothesis
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai.errors import InputError
from game import cli
from game.bridge import Budget
from game.cli.engine import Engine
from game.coach.tutorial import Tutorial
from game.formats.reader import read_record
from game.formats.record import Record
from game.players.factory import player_named, team_search
from game.rules.catalogue import ALL_GAMES
from game.rules.clock import Clock
from game.rules.game import Ending, Game, Outcome
from game.rules.notation import move_name, parse_position, position_text
from tests.examples import QUIXO, game_of, rng
from tests.window import Window

TEAMS = ALL_GAMES["teams"]
CELLS = [(row, column) for row in range(5) for column in range(5)]
LINES = [
    [cell for cell in CELLS if test(*cell)]
    for test in (lambda r, c: r == c, lambda r, c: r + c == 4)
]
LINES += [[cell for cell in CELLS if cell[axis] == at] for axis in (0, 1) for at in range(5)]


def name_of(row, column):
    return f"{'abcde'[column]}{5 - row}"


def oracle_moves(position, first_round):
    """Each legal move, and the position after it."""
    rows, seat = position.split()
    grid, after, moves = [list(row) for row in rows.split("/")], int(seat) % 4 + 1, {}
    free = (".",) if first_round else (".", seat)
    for row, column in CELLS:
        if (row in (0, 4) or column in (0, 4)) and grid[row][column] in free:
            for end in {(row, 0), (row, 4), (0, column), (4, column)} - {(row, column)}:
                line = [
                    cell
                    for cell in CELLS
                    if (cell[0] == row if end[0] == row else cell[1] == column)
                ]
                for suffix, dot in (("", seat), ("p", str((int(seat) + 1) % 4 + 1))):
                    cubes, new = (
                        [grid[r][c] for r, c in line if (r, c) != (row, column)],
                        [list(one) for one in grid],
                    )
                    for (r, c), cube in zip(
                        line, [dot, *cubes] if end == line[0] else [*cubes, dot], strict=True
                    ):
                        new[r][c] = cube
                    moves[f"{name_of(row, column)}-{name_of(*end)}{suffix}"] = (
                        f"{'/'.join(map(''.join, new))} {after}"
                    )
    return moves or {"pass": f"{rows} {after}"}


def oracle_winner(position):
    rows, seat = position[:-2].split("/"), int(position[-1])
    for side in ((seat - 1) % 2, seat % 2):  # the side that did not just move comes first
        if any(all(rows[r][c] in ("13", "24")[side] for r, c in line) for line in LINES):
            return side
    return None


@given(st.integers(0, 10**6))
@hypothesis.settings(max_examples=15)
def test_the_rules_agree_with_the_oracle(seed):
    game, dice = Game(TEAMS), rng(seed)
    while not game.outcome:
        moves = oracle_moves(position_text(TEAMS, game.position), game.ply < 4)
        assert sorted(move_name(TEAMS, move) for move in game.legal_moves) == sorted(moves)
        game.play_text(move := dice.choice(sorted(moves)))
        assert position_text(TEAMS, game.position) == moves[move]
        assert (game.outcome.winner if game.outcome else None) == oracle_winner(moves[move])
    assert read_record(Record(game).text(), QUIXO).game.moves == game.moves


@pytest.mark.parametrize(
    ("opening", "move"), [("a1-e1p a5-e5", "e1-a1"), ("c1-c5 a2-e2p a4-e4", "e2-a2")]
)
def test_only_blank_cubes_are_taken_in_the_first_round(opening, move):
    game = game_of(TEAMS, moves=opening.split())
    allowed = sorted(oracle_moves(position_text(TEAMS, game.position), first_round=True))
    searched = team_search(TEAMS).analysis(game.turn, Budget()).values
    assert sorted(move_name(TEAMS, one) for one in game.legal_moves) == allowed
    assert sorted(move_name(TEAMS, one) for one in searched) == allowed
    with pytest.raises(InputError, match="first round"):
        game.play_text(move)


def test_a_marked_cube_can_be_taken_from_the_second_round():
    game = game_of(TEAMS, moves=["a1-e1", "a5-e5", "a2-e2", "a4-e4", "e1-a1"])
    assert position_text(TEAMS, game.position) == "....2/....4/...../....3/1.... 2"


def test_the_dots_and_the_seat_are_part_of_a_repeated_position():
    game = game_of(TEAMS, "1...2/...../...../...../4...3 1", ["a5-a1", "e5-a5"])
    assert (
        len(
            {
                *game.positions,
                *(
                    parse_position(TEAMS, f"{dot}..../...../...../...../..... {seat}")
                    for dot in "13"
                    for seat in "13"
                ),
            }
        )
        == 7
    )
    still = game_of(
        TEAMS, "11.22/...../...../...../44.33 1", ["b5-a5", "d5-e5", "d1-e1", "b1-a1"] * 2
    )
    assert still.outcome.reason is Ending.REPETITION


@pytest.mark.parametrize(
    ("move", "said"), [("pass", "only when"), ("e5-a5", "opponent's"), ("a5-a1", "partner")]
)
def test_a_refusal_says_why(move, said):
    with pytest.raises(InputError, match=said):
        game_of(TEAMS, "3...2/...../...../...../..... 1", [move])


def test_show_and_match_work(capsys):
    assert cli.main(["show", "--game", "teams", "e3-a3p", "a1-e1", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["position"] == "...../...../3..../...../....2 3"
    assert (
        cli.main(
            ["match", "--game", "teams", "oak", "random", "--games", "6", "--seed", "1", "--json"]
        )
        == 0
    )
    assert json.loads(capsys.readouterr().out)["wins"] == 6
    assert (
        cli.main(["match", "--game", "teams", "q", "random"])
        == cli.main(["train", "--game", "teams", "--out", "x"])
        == 2
    )


def test_the_engine_takes_a_win_and_passes_when_it_must():
    engine = Engine(TEAMS, player_named("master", TEAMS, rng()))
    assert (
        game_of(
            TEAMS,
            "1313./...../...../22.../44... 3",
            [engine.answer("1313./...../...../22.../44... 3 500")],
        ).outcome.winner
        == 0
    )
    assert engine.answer("22223/2...3/4...3/4...3/34422 1 100") == "pass"


def test_a_click_or_space_turns_the_dot_and_the_game_is_undone_and_resumed(window, folder):
    window.click("new game", "new:teams", "new:play", "e3", "e3", "e3-a3p")
    window.settle()
    window.click("c1")
    window.press("space", "up", "enter")
    window.settle()
    assert window.moves[::2] == ["e3-a3p", "c1-c5p"]
    window.click("undo")
    window.press("h", "h")
    window.until(lambda: window.board.hand.suggested is not None)
    window.close()
    with closing(Window(folder)) as again:
        assert (len(again.moves), "Player 3 to move" in again.text) == (2, True)
        again.press("r")
        again.until(lambda: "accuracy" in again.text)


def test_a_forced_pass_is_announced(window):
    window.set_up(game_of(TEAMS, "22223/2...3/4...3/4...3/34422 1"), ["person"] * 4)
    window.settle()
    assert window.moves == ["pass"] and "Player 1 can take no cube, and passes." in window.messages


def test_the_lesson_teaches_the_dot(window):
    window.click("new game", "new:teams", "new:lesson")
    window.play("a3-e3")
    window.click("tutorial:next")
    window.play("c5-c1")
    assert "That dot points at you" in window.text
    window.click("c5", "c5", "c5-c1p")
    window.settle()
    assert "only your partner" in window.text


@pytest.fixture
def timed(window):
    window.click("new game", "new:friend", "new:clock", "clock:1")
    window.fill("clock:field:1", "0,5")
    window.click("clock:done", "new:play")
    return window


def test_the_clock_starts_with_the_first_move_runs_on_any_screen_and_running_out_loses(timed):
    timed.frame(100)
    timed.move("e3-a3")
    timed.frame(10)
    timed.move("a1-e1")
    assert timed.session.clock.left == (60, 22)
    timed.click("tab:settings")
    timed.frame(61)
    assert timed.session.game.outcome == Outcome(1, Ending.TIME)
    record = read_record(timed.record, QUIXO)
    assert (record.game.outcome, record.clock) == (
        timed.session.game.outcome,
        Clock((60, 30), 2, (0, 22)),
    )


@pytest.mark.parametrize("way_back", ["notice:0:act", "tab:play"])
def test_a_game_that_ends_behind_another_screen_says_so_until_you_go_back(timed, way_back):
    timed.move("e3-a3", "a1-e1")
    timed.click("tab:settings")
    timed.frame(61)
    assert [text.endswith("ran out of time.") for text in timed.messages] == [True]
    timed.click(way_back)
    timed.settle()
    assert (timed.messages, "ran out of time." in timed.text) == ([], True)


def test_a_game_that_ends_in_sight_needs_no_notice(timed):
    timed.move("e3-a3", "a1-e1")
    timed.frame(61)
    assert (timed.game.outcome, timed.messages) == (Outcome(1, Ending.TIME), [])


@pytest.mark.parametrize("teams", [False, True])
def test_every_lesson_judges_every_legal_move(teams):
    (tutorial := Tutorial()).choose_course(teams)
    for number in range(len(tutorial.lessons)):
        tutorial.begin(number)
        passed = set()
        for move in tutorial.game.legal_moves:
            tutorial.begin(number)
            tutorial.play(move)
            passed |= {move} if tutorial.passed else set()
        assert tutorial.example in passed


def test_the_clock_stops_while_paused_or_closed(timed, folder):
    timed.move("e3-a3")
    timed.frame(3)
    timed.press("p")
    timed.frame(100)
    timed.click("a1")
    assert "Paused" in timed.text and timed.board.hand.picked is None
    timed.press("p")
    timed.frame(1)
    timed.close()
    with closing(Window(folder)) as again:
        again.frame(100)
        assert again.session.clock.left == (60, 26)


def test_a_computer_moves_within_its_time(window):
    window.choose(clock=(600, 1, 0))
    window.challenge("quixo", "master")
    for _ in range(4):
        window.move(window.game.legal_moves[0])
        window.settle()
    assert len(window.moves) == 8 and window.session.clock.left[1] > 0
