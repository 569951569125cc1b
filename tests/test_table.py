"""What makes it a game to come back to: the first minute, the characters, endings, stars and friends."""

import sys
from contextlib import closing
from itertools import groupby

import numpy as np
import pygame
import pytest

from game.app.people.achievements import Star
from game.arena.glicko import Rating
from game.coach.moods import Mood, mood_of
from game.formats.reader import read_file, read_record
from game.rules.catalogue import GAMES
from game.rules.game import Ending, Outcome
from game.ui.board import art
from game.ui.theme import RED
from game.ui.waves import RECIPES, samples
from tests.driver import Program
from tests.examples import QUIXO, TICTACTOE, game_of, random_game
from tests.window import Window

ALMOST_WON = ["a1", "b1", "a2", "b2"]
LOSING_TRAP = "XXXXO/OOOO./...../...../..... X"
# X wins with e4-a4, on row 4 and with no danger from O.
RACE = ["e4-a4", "a1-e1"] * 4


def win(program, opponent="pine", second=False, helped=False):
    """At 5x5, with the opponent's moves made for it."""
    program.choose(starts="them" if second else "me")
    program.challenge("quixo", opponent)
    program.session.eligibility.helped = helped
    program.move(*(["a2-e2"] if second else []), *RACE, "e4-a4")


def test_the_first_launch_offers_three_choices_and_later_ones_resume(folder):
    with closing(Window(folder, welcomed=False)) as window:
        assert list(window.ui.controls.all) == [
            "welcome:tutorial",
            "welcome:opponents",
            "welcome:friend",
        ]
        window.click("welcome:opponents", "pick:pine", "pick:pine")
        window.play("e3-a3")
    with closing(Window(folder, welcomed=False)) as again:
        assert (again.app.shell.showing, again.opponent, len(again.moves)) == ("play", "pine", 2)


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


@pytest.mark.parametrize(
    ("position", "mood"),
    [
        ("...../XXXX./...../...../..... O", Mood.WORRIED),
        ("...../OOOO./...../...../..... X", Mood.PLEASED),
        ("...../OOOO./XXXX./...../..... X", Mood.WORRIED),
        ("OOOOO/...../...../...../..... X", Mood.CHEERING),
        ("XXXXX/...../...../...../..... O", Mood.BEATEN),
        ("X..../...../...../...../..... O", Mood.THINKING),
    ],
)
def test_a_face_follows_the_position(position, mood):
    assert mood_of(game_of(QUIXO, position), 1, thinking=True) is mood


@pytest.mark.parametrize("chatter", [True, False])
def test_a_character_speaks_now_and_then_never_twice_the_same_and_not_if_told_to_be_quiet(
    folder, chatter
):
    total = 0
    with closing(Program(folder)) as program:
        program.preferences.chatter = chatter
        for seed in range(6):
            program.new_game()
            said = [program.speech]
            for move in random_game(QUIXO, seed).moves:
                program.move(move)
                said.append(program.speech)
            lines = [line for line, _ in groupby(said) if line]
            assert len(set(lines)) == len(lines) <= len(said) // 5 + 3
            total += len(lines)
    assert total > 12 if chatter else total == 0


def test_a_long_think_shows_its_progress_and_can_be_cut_short(window, monkeypatch):
    monkeypatch.setattr("ai.players.characters._FULL_WORK", 10**9)
    window.click("opponent", "menu:ebony", "e3", "e3-a3")
    window.until(lambda: "Move now" in window.text)
    window.click("move now")
    window.settle()
    assert (len(window.moves), window.session.eligibility.helped) == (2, True)


def test_a_win_and_a_loss_look_and_sound_different(window, monkeypatch):
    cues, cards = [], []
    monkeypatch.setattr(window.board._sounds, "play", cues.append)
    for moves in (["a3"], ["c3", "b3"]):
        window.set_up(game_of(TICTACTOE, moves=ALMOST_WON), ["person", "pine"])
        window.move(*moves)
        window.settle()
        cards.append(window.text)
    assert "You win!" in cards[0] and "Pine wins" in cards[1]
    assert [cue for cue in cues if cue in ("win", "lose")] == ["win", "lose"]
    window.click("review")
    assert window.app.shell.showing == "analyse"


def test_the_result_card_gives_the_stars_and_leads_to_the_next_opponent(window):
    win(window)
    window.settle()
    assert (window.words.count("New!"), "Next: Cherry" in window.text) == (2, True)
    window.click("next opponent")
    assert (window.opponent, window.moves) == ("cherry", [])


def test_with_reduced_motion_an_ending_is_shown_at_once_and_then_nothing_moves(window):
    window.preferences.animation = "off"
    win(window)
    window.save()
    for _ in range(3):
        window.frame()
    assert ("You win!" in window.text, window.frame(0.016)) == (True, False)


def test_stars_are_earned_one_by_one_and_only_unaided_games_are_rated(folder):
    with closing(Program(folder)) as program:
        win(program, helped=True)
        assert (program.standing("quixo", "pine").stars, len(program.achievements.ratings)) == (
            {Star.WIN},
            1,
        )
        win(program, second=True, helped=True)
        assert program.standing("quixo", "pine").stars == {Star.WIN, Star.SECOND}
        win(program)
        ratings = program.achievements.ratings
    with closing(Program(folder)) as again:
        assert (again.standing("quixo", "pine").stars, again.achievements.ratings) == (
            set(Star),
            ratings,
        )
        assert ratings[1].value > ratings[0].value


def test_glicko_2_gives_the_result_of_glickmans_example():
    games = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    rating = Rating(1500, 200).after(games)
    assert rating[:2] == pytest.approx((1464.06, 151.52), abs=0.02)
    assert rating.volatility == pytest.approx(0.05999, abs=0.00001)


def test_each_named_player_has_their_own_stars_puzzles_and_games(window, folder):
    win(window)
    window.profiles.current.solved.append("a puzzle")
    window.click("tab:player", "player:add")
    window.fill("player:name", "Zoë")
    assert (window.achievements.stars("quixo"), window.profiles.current.solved) == (0, [])
    win(window, "balsa", helped=True)
    window.close()
    with closing(Window(folder)) as again:
        assert (again.profiles.current.name, again.standing("quixo", "balsa").stars) == (
            "Zoë",
            {Star.WIN},
        )
        again.click("tab:player", "player:remove")
        assert (again.achievements.stars("quixo"), again.profiles.current.solved) == (
            2,
            ["a puzzle"],
        )
        again.click("notice:0:act", "tab:learn", "learn:games")
        assert ("against Balsa" in again.text, "against Pine" in again.text) == (True, False)


def test_games_are_filtered_and_deleted_and_one_move_games_are_not_listed(window, folder):
    window.play("e3-a3")
    win(window)
    window.new_game()
    window.move(*RACE[:4])
    window.session.resign(window.game.position.side)
    window.click("tab:learn", "learn:games", "games:filter:won")
    assert (len(window.past_games), "You win!" in window.text, "Pine wins" in window.text) == (
        2,
        True,
        False,
    )
    window.click("finished:0:delete", "notice:0:act", "finished:0:delete")
    window.close()
    with closing(Program(folder)) as again:
        assert (
            [entry.winner for entry in again.past_games],
            again.standing("quixo", "pine").tally,
        ) == ([1], (1, 0, 1))


def test_resigning_asks_first_and_comes_back_from_the_file_and_the_record(window, folder):
    window.move(*RACE[:4])
    window.click("more", "menu:resign", "confirm:no")
    assert not window.game.outcome
    window.click("more", "menu:resign", "confirm:yes")
    window.settle()
    assert "You resigned." in window.text
    window.close()
    with closing(Program(folder)) as again:
        assert (
            again.game.outcome
            == read_record(again.record, QUIXO).game.outcome
            == Outcome(1, Ending.RESIGNATION)
        )


@pytest.mark.parametrize(
    ("rules", "moves", "agreed"),
    [(TICTACTOE, ["b2", "a1"], True), (TICTACTOE, ["b2", "b1"], True), (QUIXO, RACE[:2], False)],
)
def test_a_computer_judges_a_draw_by_the_position(window, rules, moves, agreed):
    window.set_up(game_of(rules, moves=moves), ["person", "ebony"])
    window.click("more", "menu:draw")
    window.until(lambda: window.game.outcome or "would rather play on" in window.text)
    assert (
        read_record(window.record, rules).game.outcome == Outcome(None, Ending.AGREEMENT)
    ) == agreed


def test_a_computer_that_is_winning_refuses_a_draw(window):
    window.set_up(game_of(TICTACTOE, "O.X/.O./... X"), ["person", "ebony"])
    window.move("a1", "b1")
    window.click("more", "menu:draw")
    window.until(lambda: "Ebony would rather play on" in window.text)
    assert not window.game.outcome


def test_two_friends_keep_their_names_score_and_colours_and_take_turns_to_start(window, folder):
    window.click("new game", "new:friend", "new:game", "menu:tictactoe")
    window.fill("new:name:0", "Ann")
    window.fill("new:name:1", "Ben")
    window.click("new:play")
    for starter, ink in (("Ann", art.INKS[0]), ("Ben", art.INKS[1]), ("Ann", art.INKS[0])):
        assert f"{starter} to move" in window.text
        window.press("page up")
        window.play(*ALMOST_WON, "a3")
        x, y = window.spot("a1")
        assert (f"{starter} wins" in window.text, window.picture().get_at((x, y - 6))[:3]) == (
            True,
            ink,
        )
        window.click("rematch")
    assert "opponent" not in window.ui.controls.all
    window.close()
    with closing(Program(folder)) as again:
        assert (again.seats, again.names[::-1], again.score) == (
            ["person"] * 2,
            ("Ann", "Ben"),
            (2, 1),
        )
        assert again.past_games[1].players == ("Ben", "Ann")


def test_a_game_that_counted_is_not_copied_as_practice(window):
    win(window)
    assert "Practice" not in window.record
    window.undo()
    window.move("a5-e5")
    assert "Practice: yes" in window.record


@pytest.mark.parametrize("then", ["new game", "good paste"])
def test_a_paste_error_goes_when_the_board_moves_on(window, monkeypatch, then):
    texts = ["e3-a3", "zz9"]
    monkeypatch.setattr("game.ui.clipboard.paste", texts.pop)
    window.press("ctrl+v")
    assert "Cannot paste" in window.text
    window.press(*["ctrl+n", "enter"] if then == "new game" else ["ctrl+v"])
    assert "Cannot paste" not in window.text


@pytest.fixture
def answer(monkeypatch):
    """Stands in for the system's dialog, with a program that prints a path."""

    def set_answer(path):
        script = "import sys; sys.stdout.buffer.write(sys.argv[1].encode() + b'\\n')"
        monkeypatch.setattr(
            "game.storage.dialogs.dialog_command",
            lambda _: [sys.executable, "-c", script, str(path)],
        )

    return set_answer


def test_a_game_and_a_picture_are_saved_and_opened_through_dialogs(window, answer, tmp_path):
    window.move(*RACE[:4])
    answer(tmp_path / "моя игра")
    window.press("ctrl+s")
    window.save()
    window.click("more", "menu:picture")
    window.save()
    assert pygame.image.load(tmp_path / "моя игра.png").size == (1000, 1000)
    window.new_game()
    answer(tmp_path / "моя игра.txt")
    window.press("ctrl+o")
    window.until(lambda: window.moves == RACE[:4])


def test_a_cancelled_dialog_saves_nothing_and_another_kind_of_file_is_not_replaced(
    window, answer, tmp_path, folder
):
    (tmp_path / "thesis.txt").write_text("years of work")
    for path in ("", tmp_path / "thesis.txt"):
        answer(path)
        window.press("ctrl+s")
        window.save()
    assert ((tmp_path / "thesis.txt").read_text(), (folder / "exports").exists()) == (
        "years of work",
        False,
    )
    assert len(window.problems) == 1


def test_with_no_dialog_a_game_goes_to_the_exports_folder(window, folder):
    window.move("e3-a3")
    window.press("ctrl+s")
    window.save()
    assert [read_file(path, QUIXO).game.ply for path in (folder / "exports").iterdir()] == [1]


@pytest.mark.parametrize("name", RECIPES)
def test_no_sound_clicks_or_clips(name):
    wave = samples(name)
    assert abs(wave[[0, -1]]).max() < 1e-4 and abs(wave.mean()) < 0.002
    assert abs(np.diff(wave)).max() < 0.08  # a jump between samples is heard as a click
    assert 0.03 < abs(wave).max() < 0.45  # so that two at once do not clip


def test_more_cubes_sound_heavier():
    energies = [float((samples(f"slide{pushed}") ** 2).sum()) for pushed in range(1, 5)]
    pitches = [int(abs(np.fft.rfft(samples(f"land{pushed}"))).argmax()) for pushed in range(5)]
    assert (energies == sorted(set(energies)), pitches[0] > pitches[2] > pitches[4]) == (True, True)


def test_the_volume_sets_how_loud_a_sound_is_played(window):
    window.click("tab:settings")
    window.tab_to("volume")
    window.press("left", "left")
    assert window.board._sounds._made["land2"].get_volume() == pytest.approx(0.25, abs=0.01)
