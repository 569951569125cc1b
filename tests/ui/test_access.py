"""For everyone: contrast in both themes, and a focus that can be seen."""

import pygame
import pytest

from game.storage.policies import save_agent
from game.text.translation import LANGUAGES
from game.ui.paint import text
from game.ui.paint.canvas import Canvas
from game.ui.screens.catalogue import SCREENS
from game.ui.theme import THEMES
from tests.examples import QUIXO, TICTACTOE, game_of, small_agent


def luminance(colour):
    red, green, blue = (
        part / 3294.6 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4
        for part in colour[:3]
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    low, high = sorted([luminance(one), luminance(other)])
    return (high + 0.05) / (low + 0.05)


def tour(window, tmp_path):
    """Stops on every screen, with something on it."""
    save_agent(small_agent(), tmp_path / "agent.npz")
    window.drop(tmp_path / "agent.npz")
    yield
    window.click("agent:further", "train:step")
    window.until(lambda: window.trainer.update)
    yield
    window.click("train:settings")
    window.use("train:advanced")
    yield
    window.click("train:settings", "train:pause", "train:pace:False")
    window.until(lambda: not window.busy)
    for tab in ("thinks", "diagnostics", "report"):
        window.click(f"train:tab:{tab}")
        window.until(lambda: not window.busy)
        yield
    for page in ("experiment", "teach", "browse"):
        window.click("tab:train", "train:more", f"menu:{page}")
        window.until(lambda: not window.busy)
        yield
    window.click("tab:agents", "agents:tournament")
    yield
    window.click("tab:settings", "warning:on")
    yield
    window.set_up(
        game_of(QUIXO, "XXX../OOOO./X..../X..../..... O", ["e1-a1"]), ["person", "neural"]
    )
    window.preferences.lead_bar = True
    window.click("tab:play")
    window.press("v", "h", "h")
    window.until(lambda: window.board.hand.suggested is not None)
    yield
    window.press("v", "r")
    window.until(lambda: "analyse:drill" in window.ui.controls.all or "??" in window.text)
    yield
    window.click("tab:learn", "learn:course", "chapter:blanks", *["course:skip"] * 3)
    yield
    for page in ("course", "puzzles", "games", "set up"):
        window.click("tab:learn", f"learn:{page}")
        yield
    window.click("tab:player")
    yield
    window.set_up(game_of(TICTACTOE, moves=["a1", "b1", "a2", "b2"]))
    window.click("tab:play")
    window.play("a3")
    yield
    window.click("new game")
    for page in ("opponents", "friend", "classic", "agents", "teams", "clock"):
        window.click(f"new:{page}")
        yield
    window.click("clock:2", "clock:done", "new:play")
    yield
    window.click("more")
    yield
    window.press("esc")
    window.press("f1")
    for page in ("pictures", "more", "keys"):
        window.click(f"help:{page}")
        yield


def draw_in_each(window, setting, values):
    """Have every frame with new words drawn with each value of a setting, so one tour will do."""
    frame, seen = window.frame, set()

    def frame_in_each(seconds=0.0):
        drawn = frame(seconds)
        scene = (window.text, window.ui.controls.hovered)
        if scene not in seen:
            seen.add(scene)
            for value in [*values, getattr(window.preferences, setting)]:
                setattr(window.preferences, setting, value)
                window.ui.moving = True
                frame()
        return drawn

    window.frame = frame_in_each


def test_the_contrast_formula_has_its_known_values():
    assert contrast((0, 0, 0), (255, 255, 255)) == pytest.approx(21)
    assert contrast((118, 118, 118), (255, 255, 255)) == pytest.approx(4.54, abs=0.01)


def test_all_text_that_is_not_greyed_out_has_a_contrast_of_4_5(window, tmp_path):
    window.resize(960, 720)
    window.click("tab:settings", "theme:light")
    draw_in_each(window, "theme", THEMES.keys() - {"light"})
    window.paints = True
    ui, draw, worst = window.ui, window.ui.write_line, {}

    def measuring(words, area, style, colour, align):
        x = {"left": area.x + 3, "centre": area.centerx, "right": area.right - 3}[align]
        spot = round(x * ui.scale), round(area.centery * ui.scale)
        if words and colour != ui.theme.disabled and ui.surface.get_clip().collidepoint(spot):
            worst[words] = min(
                worst.get(words, 21), contrast(colour or ui.theme.text, ui.surface.get_at(spot))
            )
        return draw(words, area, style, colour, align)

    ui.write_line = measuring
    pointed_at = set()
    for _ in tour(window, tmp_path):
        for control in list(ui.controls.all)[::3]:
            if control in ui.controls.all and control not in pointed_at:
                pointed_at.add(control)
                window.point(control)
    assert len(worst) > 200
    assert {words: round(ratio, 1) for words, ratio in worst.items() if ratio < 4.5} == {}


def test_tab_visits_every_control_and_each_shows_the_focus(window, tmp_path):
    window.resize(800, 600)
    window.click("tab:settings", "animation:off")
    checked = set()
    controls = window.ui.controls
    screen = window.ui.surface.get_rect()

    def pixels(rect):
        return pygame.image.tobytes(window.picture().subsurface(rect), "RGB")

    for _ in tour(window, tmp_path):
        window.notices.clear()
        window.point("outside" if window.ui.popup else "tab:help")
        for name in [control.id for control in controls.all.values() if control.tabbed]:
            window.tab_to(name)
            if name.startswith("tab:") and name in checked:
                continue  # the tabs are the same on every screen
            checked.add(name)
            around = window.ui.rect(controls.all[name].area.inset(-12)).clip(screen)
            shown = pixels(around)
            controls.focus(None)
            assert pixels(around) != shown, name
            controls.focus(name)
        controls.focus(None)


def test_m_mutes(window):
    window.press("m")
    assert not window.preferences.sound


def test_no_text_is_clipped_in_any_language_in_a_small_window_with_the_largest_text(
    window, tmp_path, monkeypatch
):
    window.preferences.language = "en"
    window.preferences.text_size = "larger"
    window.preferences.animation = "off"
    window.resize(800, 600)
    clipped, shorten, paragraph = set(), text.shortened, Canvas.paragraph

    def shortening(words, face, room):
        clipped.update([words] if shorten(words, face, room) != words else [])
        return words

    def wrapping(canvas, words, area, *rest, **named):
        bottom = area.bottom
        paragraph(canvas, words, area, *rest, **named)
        clipped.update([words] if words and area.y > bottom + 8 else [])

    monkeypatch.setattr(text, "shortened", shortening)
    monkeypatch.setattr(Canvas, "paragraph", wrapping)
    draw_in_each(window, "language", sorted(LANGUAGES.keys() - {"en"}))
    seen = {window.app.shell.showing for _ in tour(window, tmp_path)}
    window.press("esc")
    for name in SCREENS.keys() - seen:
        window.app.shell.go(name)
        window.ui.moving = True
        window.frame()
    assert not clipped, " | ".join(sorted(clipped))


def test_every_control_has_a_name_for_a_screen_reader(window, tmp_path):
    reader, unnamed = window.app.display.screen_reader, set()
    reader.listening, window.preferences.animation = True, "off"
    for _ in tour(window, tmp_path):
        window.ui.moving = True
        window.frame()
        parts = window.ui.transcript.parts(None)
        unnamed |= {part.id for part in parts if not part.name and part.role != "group"}
        tabbed = {control.id for control in window.ui.controls.all.values() if control.tabbed}
        assert tabbed <= {part.id for part in parts}
        assert len(reader.tree(window.ui, window.ui.transcript).nodes) > len(parts) / 2
    assert unnamed == set()


def test_without_a_screen_reader_nothing_is_recorded(window):
    assert window.ui.transcript is None


def test_the_language_changes_at_once_and_numbers_follow_it_but_files_do_not(window):
    window.click("tab:settings", "language", "menu:de", "tab:train", "train:advanced")
    assert "Lernrate" in window.text and "20.000" in window.words and "0,004" in window.words
    window.fill("train:games:value", "30.000")
    assert window.plan.settings.games == 30_000
    window.set_up(game_of(TICTACTOE, moves=["a1", "b1", "a2", "b2", "a3"]))
    assert "Result: X wins" in window.record
