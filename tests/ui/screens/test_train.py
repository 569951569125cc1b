"""The AI lab, through pygame events."""

from contextlib import closing

import pytest

from ai import GAME_COUNT, OPTIONS
from game.rules.notation import move_name
from game.storage.policies import load_agent
from game.ui.paint import text
from tests.window import Window


@pytest.fixture
def lab(window):
    window.click("tab:settings", "train", "train:game", "menu:tictactoe", "train:advanced")
    return window


def start(lab, games):
    if "train:lessons" not in lab.ui.controls.all:
        lab.click("train:settings")
    lab.fill("train:games:value", games)
    lab.click("train:start", "train:pace:False")
    lab.until(lambda: lab.trainer.progress.games)
    return lab.trainer


def test_an_agent_is_named_trained_saved_and_played(lab, folder):
    lab.fill("train:name", "Ёжик")
    trainer = start(lab, "10,000")
    lab.until(lambda: not lab.busy)
    assert (trainer.training.curve[0].games, trainer.training.curve[-1].games) == (0, 10_000)
    assert (
        trainer.training.curve[0].tally.score < 0.6 < 0.85 < trainer.training.curve[-1].tally.score
    )
    lab.until(lambda: "% in the exam, " in lab.text)
    assert "Ёжик challenges you!" in lab.text
    lab.close()
    with closing(Window(folder)) as again:
        again.switch("tictactoe")
        again.seat(1, f"agent:{trainer.id}")
        again.play("b2")
        assert len(again.moves) == 2
        assert "Ёжик" in again.text


def test_quick_or_long_is_the_one_choice_until_the_settings_are_unfolded(window):
    window.click("tab:settings", "train")
    assert "train:alpha" not in window.ui.controls.all and "about 30 s" in window.text
    quick = window.plan.settings.games
    window.click("train:length:True")
    assert window.plan.settings.games > quick and "about 10 min" in window.text
    window.click("train:game", "menu:tictactoe")
    assert window.plan.is_usual(long=True)
    window.click("train:advanced")
    window.fill("train:gamma:value", "0.5")
    assert not window.plan.is_usual(long=True) and not window.plan.is_usual(long=False)


def test_the_exam_comes_first_on_a_solved_board_and_the_challenge_starts_a_game(lab):
    trainer = start(lab, "2000")
    lab.until(lambda: "but it can be beaten" in lab.text)
    assert "practice can meet every one" in lab.text and "Whom it can beat" not in lab.text
    lab.click("graph:view:rating")
    assert "Whom it can beat" in lab.text
    lab.click("train:play")
    lab.play("b2")
    assert len(lab.moves) == 2 and trainer.name in lab.text


def test_the_form_sets_the_run(lab):
    lab.click("train:against", "menu:minimuddled")
    lab.fill("train:alpha:value", "0,35")
    lab.tab_to("train:gamma")
    lab.press("left")
    settings = start(lab, "1000").settings
    assert (settings.stages[0].against, settings.games) == ("minimuddled", 1000)
    assert (settings.alpha, settings.gamma) == (0.35, 0.85)


def test_the_setting_under_the_pointer_is_explained(lab):
    explanations = {
        "train:lessons": "Ready-made comparisons",
        "train:learner:neural": "Neural: a network",
        "train:against": "Whom it plays",
        "train:length:True": "A long run",
        "train:games": GAME_COUNT.help,
        "train:start": "The defaults work",
    }
    for control, words in explanations.items():
        lab.point(control)
        assert words in lab.text
    lab.tab_to("train:gamma:value")
    assert OPTIONS["gamma"].help in lab.text


def test_a_value_out_of_range_is_refused_with_its_range(lab):
    lab.fill("train:gamma:value", "7")
    assert "Discount must be a number from 0 to 1" in lab.text
    assert lab.plan.settings.gamma == 0.9


def test_a_run_is_paused_played_against_resumed_and_stopped(lab):
    trainer = start(lab, "100,000,000")
    lab.click("train:pause")
    assert "Paused" in lab.text
    lab.click("train:play")
    lab.play("b2")
    assert len(lab.moves) == 2
    games = trainer.progress.games
    lab.click("tab:train", "train:pause")
    lab.until(lambda: trainer.progress.games > games)
    assert " left" in lab.text
    lab.click("train:stop")
    lab.until(lambda: not lab.busy)
    assert lab.library.path(trainer.id).exists()


def test_closing_in_mid_run_keeps_the_agent(lab, folder):
    trainer = start(lab, "100,000,000")
    lab.close()
    with closing(Window(folder)) as again:
        assert again.library[trainer.id].info.games > 0


def test_the_network_hides_what_belongs_to_the_tables(lab):
    tables_only = {
        "train:win:value",
        "train:initial:value",
        "train:exploration:natural",
        "train:step",
    }
    assert tables_only <= lab.ui.controls.all.keys()
    lab.tab_to("train:learner")
    lab.press("right", "right")
    assert not tables_only & lab.ui.controls.all.keys()


def test_step_shows_one_update_at_a_time_and_the_run_goes_on_after(lab):
    lab.click("train:step")
    lab.until(lambda: lab.trainer.update)
    first, trainer = lab.trainer.update, lab.trainer
    assert f"= {first.after:.3g}" in lab.text and (
        "explored" in lab.text
    ) == first.decision.explored != ("greedy" in lab.text)
    lab.click("train:step")
    assert (trainer.progress.games, trainer.update is first) == (1, False)
    lab.click("train:back")
    assert trainer.update is first
    for _ in range(6):
        shown = trainer.update
        lab.click("train:change")
        lab.until(lambda shown=shown: trainer.update is not shown)
        assert trainer.update.changed
    lab.click("train:pause")
    lab.until(lambda: trainer.progress.games > 1)


def test_stages_a_report_card_a_reading_and_an_earlier_run(lab):
    first = start(lab, "2000")
    lab.until(lambda: not lab.busy)
    lab.click("train:tab:report")
    lab.until(lambda: "It can be beaten" in lab.text)
    assert "Nearest opponent: " in lab.text
    assert "of 2,000" in lab.text
    lab.use("train:settings", "train:add")
    lab.tab_to("train:against-2")
    lab.press("enter", "down", "enter")
    second = start(lab, "1000")
    lab.until(lambda: not lab.busy)
    assert [(stage.against, stage.games) for stage in second.settings.stages] == [
        ("self", 1000),
        ("random", 2000),
    ]
    assert first.settings.seed != second.settings.seed
    lab.tab_to("graph")
    lab.press("home")
    assert (
        f"After 0 games Of 1,000 tests: {second.training.curve[0].tally} {first.name}: " in lab.text
    )


def test_a_checkpoint_is_on_disk_while_the_run_goes_on(lab, monkeypatch):
    monkeypatch.setattr("game.training.loop.CHECKPOINT_SECONDS", 0)
    trainer = start(lab, "100,000,000")
    lab.until(lab.library.path(trainer.id).exists)
    assert load_agent(lab.library.path(trainer.id)).info.size > 0
    assert lab.training


def test_a_run_that_diverges_says_so(lab):
    lab.click("train:learner:neural")
    lab.fill("train:alpha:value", "1")
    lab.click("train:start")
    lab.until(lambda: not lab.busy)
    assert "Training diverged" in lab.text
    assert lab.trainer.id in lab.library


def test_a_pause_writes_a_checkpoint_at_once(lab):
    lab.click("train:start")
    lab.until(lambda: lab.trainer.progress.games)
    lab.click("train:pause")
    lab.until(lab.library.path(lab.trainer.id).exists)
    assert lab.trainer.state == "paused"


def test_the_form_folds_away_and_a_change_in_mid_run_is_stored(lab):
    trainer = start(lab, "100,000,000")
    assert "train:alpha" not in lab.ui.controls.all
    lab.click("train:settings")
    lab.fill("train:epsilon:value", "0.25")
    lab.until(
        lambda: trainer.training.adjustments and trainer.training.diagnostics[-1].epsilon == 0.25
    )
    lab.click("train:stop")
    lab.until(lambda: not lab.busy)
    assert load_agent(lab.library.path(trainer.id)).info.runs[0].adjustments[0][1:] == (
        "epsilon",
        0.25,
    )


def test_the_slider_shows_what_it_thought_before_it_had_learned(lab):
    start(lab, "2000")
    lab.until(lambda: not lab.busy)
    assert "never seen" not in lab.text
    lab.tab_to("thinks:history")
    lab.press("home")
    assert "after 0 games" in lab.text and "never seen" in lab.text


def test_the_lecture_view_has_no_text_under_24_pixels(lab, monkeypatch):
    monkeypatch.setattr(lab.app.display, "set_full_screen", lambda _: None)
    lab.resize(1280, 800)
    start(lab, "100,000,000")
    lab.click("train:more", "menu:lecture")
    sizes, picture = set(), text.picture
    monkeypatch.setattr(
        text,
        "picture",
        lambda words, face, ink: sizes.add(face.pixels) or picture(words, face, ink),
    )
    lab.click("lecture:rating", "lecture:wins", "lecture:board", "lecture:update")
    lab.until(lambda: "s'" in lab.text)
    assert min(sizes) >= 24
    lab.press("esc")
    assert lab.app.shell.showing == "train"


def test_an_experiment_runs_in_the_window_and_keeps_its_curves(lab, folder):
    lab.click("train:more", "menu:experiment", "experiment:source:new")
    lab.fill("experiment:values", "0,1; 0,5")
    lab.tab_to("experiment:seeds")
    lab.press("home", "right")
    lab.fill("train:games:value", "300")
    lab.click("experiment:start")
    lab.until(lambda: not lab.busy)
    assert "4 of 4 runs" in lab.text and "Learning rate: 0.5 2 " in lab.text
    assert len(list((folder / "experiments").glob("*.csv"))) == 1


def test_a_table_that_is_taught_by_hand_shows_its_changes_and_can_be_browsed(lab):
    lab.click("train:more", "menu:teach")
    teaching = lab.board.model
    while not lab.game.outcome:
        lab.click(move_name(lab.game.rules, lab.game.legal_moves[0]))
        lab.until(lambda: not (teaching.its_turn or lab.board.busy))
    assert teaching.changes and "from 0 to " in lab.text
    lab.click("teach:more", "menu:browse")
    lab.until(lambda: "Visits: 1" in lab.text)
