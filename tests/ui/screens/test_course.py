"""The course, through pygame events."""

import re
from contextlib import closing

from game.coach.chapters import CHAPTERS
from game.coach.facts import winning_moves
from game.coach.ideas import Idea
from game.coach.lessons import Miss
from game.rules import move_name
from tests.examples import QUIXO
from tests.window import Window


def open_chapter(window, idea, skips=0):
    window.click("tab:learn", "learn:course", f"chapter:{idea}", *["course:skip"] * skips)


def follow_the_hand(window):
    page = window.app.shell.screen
    while not window.board.model.locked:
        window.click("course:help")
        window.until(lambda: page.pointed is not None)
        window.play(move_name(window.game.rules, page.pointed))


def test_the_first_chapter_is_played_through_with_no_coordinates_and_ends_on_a_win(window):
    open_chapter(window, Idea.RULES)
    for lesson in CHAPTERS[Idea.RULES]:
        if lesson.miss:
            window.play("a2-a1" if lesson.title != "Blank or yours" else "b5-a5")
            assert (window.moves, lesson.miss in window.text) == ([], True)
        window.play(lesson.example)
        assert lesson.praise in window.text
        assert not re.search(r"\b[a-e][1-5]\b|\b[a-e]\b [1-5]", window.text)
        won = window.game.outcome and window.game.outcome.winner == 0
        window.click("course:next")
    assert (window.app.shell.showing, window.moves, won) == ("play", [], True)
    assert window.profiles.current.chapters == ["rules"]


def test_a_wrong_move_is_punished_on_the_board_and_then_taken_back(window):
    open_chapter(window, Idea.STOP_LINE)
    window.play("a1-e1")
    assert (window.game.outcome.winner, Miss.PUNISHED in window.text) == (1, True)
    window.click("course:retry")
    window.settle()
    window.play("c1-c5")
    assert window.moves == ["c1-c5"] and "Saved!" in window.text


def test_a_win_in_two_says_when_its_first_move_is_right_and_keeps_it_after_a_slip(window):
    open_chapter(window, Idea.TWO_THREATS)
    window.play("a4-a5")
    assert "Now win in 1" in window.text
    game = window.game
    slip = next(
        move for move in game.legal_moves if move not in winning_moves(QUIXO, game.position)
    )
    window.play(move_name(QUIXO, slip))
    window.click("course:retry")
    assert window.game.ply == 2 and "Now win in 1" in window.text


def test_a_finished_chapter_leads_on_and_is_kept_for_that_player(window, folder):
    open_chapter(window, Idea.MAKE_LINE)
    for _ in CHAPTERS[Idea.MAKE_LINE]:
        assert window.profiles.current.chapters == []
        follow_the_hand(window)
        said = window.text
        window.click("course:next")
    assert "Chapter finished!" in said and Idea.STOP_LINE.heading in window.text
    assert window.past_games == []
    window.close()
    with closing(Window(folder)) as again:
        again.click("tab:learn", "learn:course")
        assert again.text.count("Finished") == 1
        again.preferences.player = again.profiles.add().id
        again.click("tab:learn", "learn:course")
        assert "Finished" not in again.text


def test_a_chapter_goes_on_where_it_was_left_and_skipping_does_not_finish_it(window):
    open_chapter(window, Idea.BLANKS, skips=3)
    window.press("esc")
    window.click("chapter:blanks")
    assert "Cherry 8 moves left" in window.text and "Cubes: X 9, O 8" in window.text
    window.click("course:skip")
    assert "chapter:blanks" in window.ui.controls.all and not window.profiles.current.chapters


def test_leaving_a_lesson_drops_the_reply_that_was_due(window):
    open_chapter(window, Idea.MAKE_LINE, skips=3)
    window.click("e3", "e3-e5", "course:back")
    window.settle()
    assert window.moves == [] and not window.board.model.locked


def test_two_copies_keep_each_others_chapters(window, folder):
    with closing(Window(folder)) as other:
        other.profiles.current.chapters.append("blanks")
    window.profiles.current.chapters.append("rules")
    window.close()
    with closing(Window(folder)) as again:
        assert again.profiles.current.chapters == ["blanks", "rules"]


def test_a_chapter_that_ends_with_no_line_has_confetti_too(window, monkeypatch):
    monkeypatch.setitem(CHAPTERS, Idea.STOP_LINE, CHAPTERS[Idea.STOP_LINE][:1])
    open_chapter(window, Idea.STOP_LINE)
    window.play("c1-c5")
    during = window.picture().get_buffer().raw
    window.frame(0.25)
    assert "Chapter finished!" in window.text and window.picture().get_buffer().raw != during
    window.until(lambda: not window.app.shell.screen.update(1))
    after = window.picture().get_buffer().raw
    window.frame(0.25)
    assert window.picture().get_buffer().raw == after
