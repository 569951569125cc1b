"""The Play screen, through pygame events."""

from contextlib import closing

import pygame
import pytest

from game.rules.catalogue import ALL_GAMES, GAMES
from game.rules.clock import Clock
from game.rules.notation import move_name, parse_move, position_text
from game.ui.board.motion import Motion, Step
from game.ui.theme import RED
from tests.examples import MINI, OPENING, QUIXO, SHUFFLE, game_of, random_game
from tests.window import Window

LOSING_TRAP = "XXXXO/OOOO./...../...../..... X"
TEAMS = ALL_GAMES["teams"]
ROUND = ["e3-a3", "a1-e1", "c5-c1", "e5-a5"]


def pixels(window):
    return pygame.image.tobytes(
        window.picture().subsurface(window.ui.rect(window.board.geometry.frame)), "RGB"
    )


@pytest.fixture
def pair(window):
    """Two people at one computer."""
    window.seat(1, "person")
    return window


def board(window):
    return position_text(window.game.rules, window.game.position)


@pytest.mark.parametrize("size", [(800, 600), (1264, 704), (1280, 800), (1920, 1080)])
@pytest.mark.parametrize("name", GAMES)
def test_the_board_takes_nine_tenths_of_the_height_with_its_arrows_on_the_rim(window, size, name):
    window.switch(name)
    window.resize(*size)
    geometry = window.board.geometry
    assert geometry.frame.h * window.ui.scale >= 0.9 * size[1]
    for arrow in map(geometry.arrow, GAMES[name].moves if GAMES[name].slides else ()):
        assert geometry.frame.collidepoint(arrow) and not geometry.cubes.collidepoint(arrow)


def test_a_cube_that_is_dragged_against_a_row_nudges_it_further_the_harder_it_is_pressed(window):
    window.point("e3")
    window.post(pygame.MOUSEBUTTONDOWN, pos=window.spot("e3"), button=1)
    pushes = []
    for target in ("e3-a3", "a3"):
        window.point(target)
        window.settle()
        pushes.append(window.board._head_start.push)
    assert (0.2 <= pushes[0] < pushes[1] < 1, window.moves) == (True, [])


def test_a_double_click_on_a_losing_arrow_does_not_play_it(window):
    window.set_up(game_of(QUIXO, LOSING_TRAP))
    window.click("e1", "e1-e5")
    window.frame(0.5)
    window.click("e1-e5")
    assert (window.moves, window.picture().get_at(window.spot("e1-e5"))[:3]) == ([], RED)
    window.frame(0.7)
    window.click("e1-e5")
    assert window.game.outcome.winner == 1


@pytest.mark.parametrize(("opponent", "shown"), [("balsa", True), ("cherry", True), ("oak", False)])
def test_the_first_opponents_threats_are_shown_and_put_in_words(window, opponent, shown):
    window.set_up(game_of(QUIXO, "X..../OOOO./..X../.X.../X.... X"), ["person", opponent])
    assert ("can finish the red line" in window.text, "!" in window.words) == (shown, shown)


def test_a_long_think_shows_its_progress_and_can_be_cut_short(window, monkeypatch):
    monkeypatch.setattr("ai.players.styled._FULL_WORK", 10**9)
    window.click("opponent", "menu:ebony", "e3", "e3-a3")
    window.until(lambda: "Move now" in window.text)
    window.click("move now", "confirm:yes")
    window.settle()
    assert (len(window.moves), window.session.eligibility.helped) == (2, True)


def test_the_lesson_on_the_dot_keeps_the_seating_and_begins_at_its_start(window):
    window.click("new game", "new:teams", "new:seat:1", "menu:oak")
    for _ in range(2):
        window.click("new:lesson", "course:skip", "course:skip")
    window.click("new:play")
    assert window.seats[1] == "oak"


@pytest.mark.parametrize("rules", [QUIXO, TEAMS], ids=["two", "four"])
def test_a_paused_clock_says_so_and_gives_no_hint(window, rules):
    window.set_up(game_of(rules, moves=ROUND), ["person"] * rules.seats)
    window.session.clock = Clock.fresh((60, 60), 0)
    window.press("p", "h")
    assert "Paused" in window.text and not window.session.eligibility.helped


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


def test_a_newcomer_makes_a_move_and_the_computer_answers(window):
    assert "Your move" in window.text
    window.play("e3-a3")
    assert window.moves[0] == "e3-a3"
    assert len(window.moves) == 2
    window.play(move_name(QUIXO, window.game.legal_moves[0]))
    assert window.words.count(f"Balsa played {window.moves[3]}.") == 1 or "Careful" in window.text


def test_picking_shows_only_that_cubes_arrows_and_escape_puts_it_back(window):
    window.click("a5")
    assert len(window.board.hand.moves) == 2
    window.click("c5")
    assert len(window.board.hand.moves) == 3
    window.press("esc")
    window.click("c5-a5")
    assert (window.board.hand.picked, window.moves) == (None, [])


def test_pointing_at_an_arrow_previews_the_slide_and_plays_nothing(window):
    window.click("e3")
    window.settle()
    before = pixels(window)
    window.point("e3-a3")
    window.settle()
    assert pixels(window) != before
    assert window.moves == []


@pytest.mark.parametrize("end", ["e3-a3", "a3"])
def test_a_cube_is_dragged_to_its_arrow_or_to_the_end_of_its_row(pair, end):
    pair.drag("e3", end)
    assert pair.moves == ["e3-a3"]


def test_a_cube_dropped_elsewhere_gets_a_reason(window):
    window.drag("e3", "c4")
    assert window.moves == []
    assert "one of its arrows" in window.text


@pytest.mark.parametrize(
    ("rules", "move", "cell", "reason"),
    [
        ("quixo", "e3-a3", "c3", "Only a cube on the edge"),
        ("quixo", "e3-a3", "a3", "That cube is the opponent's"),
        ("tictactoe", "b2", "b2", "already marked"),
    ],
)
def test_an_illegal_click_gets_its_reason(window, rules, move, cell, reason):
    window.switch(f"{rules}")
    window.seat(1, "person")
    window.play(move)
    window.click(cell)
    assert reason in window.text
    assert window.moves == [move]


def test_a_move_is_made_and_taken_back_by_keyboard_alone(pair):
    pair.tab_to("board")
    pair.press("down", "down", "enter", "left")
    assert "may not go back" in pair.text
    pair.press("right", "enter")
    assert pair.moves == ["a3-e3"]
    pair.press("ctrl+z")
    assert pair.moves == []
    pair.press("ctrl+y")
    assert pair.moves == ["a3-e3"]


@pytest.mark.parametrize(
    ("key", "scancode", "undone"),
    [
        (ord("я"), pygame.KSCAN_Z, True),
        (pygame.K_z, pygame.KSCAN_Y, True),
        (pygame.K_y, pygame.KSCAN_Z, False),
    ],
    ids=["Russian", "German Z", "German Y"],
)
def test_undo_follows_the_keyboard_layout(pair, key, scancode, undone):
    pair.play("e3-a3")
    pair.post(pygame.KEYDOWN, key=key, scancode=scancode, mod=pygame.KMOD_CTRL | pygame.KMOD_GUI)
    pair.frame()
    assert (pair.moves == []) == undone


def test_completing_the_other_line_is_explained_and_can_be_undone_or_rematched(window):
    window.set_up(game_of(QUIXO, "XXXXO/OOOO./...../...../..... X"), ["person", "oak"])
    window.play("e1-e5")
    assert "You completed Oak's line on row 4" in window.text
    window.click("more", "menu:undo")
    assert window.game.outcome is None
    window.click("more", "menu:redo")
    window.settle()
    assert "Rematch" in window.text
    window.click("rematch")
    assert board(window) == "...../...../...../...../..... X"


def test_a_repetition_is_counted_across_closing_the_window(pair, folder):
    pair.play(*OPENING, *SHUFFLE)
    pair.close()
    with closing(Window(folder)) as again:
        again.play(*SHUFFLE)
        assert "came up a third time" in again.text


def test_each_board_keeps_its_game_to_go_on_with(window):
    played = {}
    for game, move in (("quixo", "e3-a3"), ("quixo3", "a1-c1"), ("tictactoe", "b2")):
        window.click("new game", "new:game", f"menu:{game}", "new:play")
        window.play(move)
        played[game] = window.moves
    for game, moves in played.items():
        window.click("new game", "new:game", f"menu:{game}", "new:resume")
        assert window.moves == moves


def test_the_difficulty_changes_in_mid_game_in_two_clicks_or_one_key_and_not_by_typing_a_move(
    window,
):
    window.play("e3-a3")
    window.click("opponent", "menu:cherry")
    assert window.seats == ["person", "cherry"]
    window.press("page up", "page up", "page down", *"a1-a5")
    assert (window.opponent, len(window.moves)) == ("walnut", 2)


def test_a_classic_opponent_is_chosen_and_tuned(window):
    window.click("new game", "new:classic", "pick:minimuddled", "new:play")
    window.tab_to("seat:1:tune")
    window.press("right")
    assert "15% random" in window.text


@pytest.mark.parametrize("rules", ALL_GAMES.values(), ids=ALL_GAMES)
def test_nobody_is_said_to_be_thinking_while_the_winning_line_lights_up(window, rules):
    game = random_game(rules, 1)
    last = game.moves[-1]
    window.set_up(game, ["person"] * rules.seats)
    window.undo()
    window.settle()
    window.move(last)
    assert game.outcome.lines
    while not window.board.ending_shown:
        window.frame(0.1)
        assert "is thinking" not in window.text


def test_undo_while_the_computer_thinks_leaves_no_stray_move(window):
    window.click("opponent", "menu:ebony", "e3", "e3-a3")
    assert "is thinking" in window.text
    window.click("undo", "confirm:yes")
    window.settle()
    assert window.moves == []
    assert "Your move" in window.text


def test_the_move_list_goes_back_and_forward(pair):
    pair.play(*OPENING)
    pair.click("move:1")
    assert pair.moves == OPENING[:1]
    pair.click("move:4")
    assert pair.moves == OPENING


def test_two_computers_pause_and_play_to_the_end(window):
    window.click(
        "new game", "new:game", "menu:quixo3", "new:classic", "new:first", "menu:balsa", "new:play"
    )
    window.click("pause", "pace", "menu:fastest")
    for _ in range(5):
        window.frame(1)
    assert window.moves == []
    window.click("pause")
    window.settle()
    assert window.game.outcome


def test_they_start_when_asked_to(window):
    window.click("new game", "starts", "menu:them", "new:play")
    window.settle()
    assert len(window.moves) == 1
    assert "Your move" in window.text


def test_a_stall_in_mid_slide_leaves_the_right_board(pair):
    pair.click("e3", "e3-a3")
    pair.frame(0.3)
    assert pair.board.motion.busy
    pair.frame(10)
    assert not pair.board.motion.busy
    assert pair.moves == ["e3-a3"]
    assert [piece.place for piece in pair.board.motion.pieces() if piece.owner == 0] == [(0, 2)]


@pytest.mark.parametrize("backwards", [False, True])
def test_a_row_of_equal_cubes_is_seen_to_slide(backwards):
    game = game_of(MINI, "XX./.../..O X")
    move = parse_move(MINI, game.position, "b3-a3")
    motion = Motion(MINI, game.position)
    motion.follow([Step(game.position, move, backwards)], game.position)
    seen = []
    while motion.busy:
        seen.append(motion.pieces()[0].place[0])
        motion.advance(0.02, 1)
    assert seen == sorted(seen, reverse=backwards)
    assert any(0.2 < x < 0.8 for x in seen)


def test_with_animation_off_a_move_is_shown_at_once(pair):
    pair.click("tab:settings", "animation:off", "tab:play", "e3", "e3-a3")
    assert pair.moves == ["e3-a3"]
    assert not pair.board.motion.busy


def test_the_opponent_replies_while_another_screen_is_showing(window):
    window.click("e3", "e3-a3", "tab:train")
    window.until(lambda: len(window.moves) == 2)
    assert window.app.shell.showing == "train"


def test_a_trained_opponent_shows_its_values_however_its_name_is_spelled(window):
    window.set_seat(1, "Q")
    window.press("v")
    window.until(lambda: "Q-table's values" in window.text and "?" in window.words)
