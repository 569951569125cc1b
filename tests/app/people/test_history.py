"""Stars, ratings and scores come from the records, and are right or not shown."""

import os
import sys
import threading
from contextlib import closing
from dataclasses import replace

import pytest

from game.app.people import history_cache
from game.app.people.achievements import GAMES_TO_A_RATING, Star
from game.app.people.history_cache import CACHE_NAME
from game.arena.glicko import Rating
from game.formats.schemas import Person
from game.players.spec import PERSON
from game.rules.clock import Clock
from game.storage.atomic import SaveError
from game.ui.routes import Route
from tests.app.people.records import LOSS, WIN, X_WINS, record, store
from tests.driver import Program
from tests.window import Window


def tally(folder):
    with closing(Program(folder)) as program:
        found = program.standing("quixo", "pine").tally
        assert program.problems == []
        return found


@pytest.fixture
def program(folder):
    with closing(Program(folder)) as program:
        program.save()
        yield program


@pytest.fixture
def reads(monkeypatch):
    """The names of the records that were replayed."""
    names = []
    read_all = history_cache.read_all

    def noting(path, rules):
        names.append(path.stem)
        return read_all(path, rules)

    monkeypatch.setattr(history_cache, "read_all", noting)
    return names


@pytest.fixture
def loading(folder, monkeypatch):
    """A window whose history of one win is not read until `finish` is called."""
    store(folder, "0", WIN)
    release = threading.Event()
    read_all = history_cache.read_all
    monkeypatch.setattr(
        history_cache, "read_all", lambda *given: release.wait(60) and read_all(*given)
    )

    def finish():
        release.set()
        window.until(lambda: window.history.loading is None)

    with closing(Window(folder)) as window:
        window.finish = finish
        yield window
        release.set()


def test_a_second_start_replays_nothing_and_knows_the_same(folder, reads):
    store(folder, "a", replace(WIN, names=("Mº", ""), date="2026-01-02"))
    store(folder, "b", record(players=("person", "minimuddled:0.25")))
    store(folder, "deleted/c", LOSS)
    known = []
    for _ in range(2):
        with closing(Program(folder)) as program:
            known.append((program.past_games, program.achievements.ratings))
    assert known[0] == known[1]
    assert (len(known[1][0]), len(known[1][1]), reads) == (2, 3, ["a", "b", "c"])


def test_added_and_removed_records_are_noticed(folder, reads):
    first = store(folder, "a", WIN)
    store(folder, "b", WIN)
    assert tally(folder) == (2, 0, 0)
    first.unlink()
    store(folder, "c", LOSS)
    assert (tally(folder), reads) == ((1, 0, 1), ["a", "b", "c"])


def test_a_rating_that_goes_on_from_the_cache_equals_one_made_afresh(folder):
    def achievements():
        with closing(Program(folder)) as program:
            program.save()
            return program.achievements.ratings, program.standing("quixo", "pine")

    for name, game in [("b", WIN), ("c", LOSS), ("a", LOSS), ("c", WIN)]:
        store(folder, name, game)
        cached = achievements()
        (folder / CACHE_NAME).unlink()
        assert cached == achievements()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_record_whose_name_is_not_unicode_is_cached_too(folder, reads):
    store(folder, os.fsdecode(b"caf\xe9"), WIN)
    assert (tally(folder), tally(folder), len(reads)) == ((1, 0, 0), (1, 0, 0), 1)


@pytest.mark.skipif(os.name != "posix", reason="needs the time of a file's last change")
def test_an_edit_that_keeps_the_size_and_the_date_is_noticed(folder):
    size = store(folder, "a", WIN).stat().st_size
    assert tally(folder) == (1, 0, 0)
    assert store(folder, "a", LOSS).stat().st_size == size
    assert tally(folder) == (0, 0, 1)


def test_a_record_that_may_still_be_changing_is_not_cached(folder, reads, monkeypatch):
    monkeypatch.setattr(history_cache, "SETTLING_SECONDS", 600)
    store(folder, "a", WIN).touch()
    assert (tally(folder), tally(folder), reads) == ((1, 0, 0), (1, 0, 0), ["a", "a"])


@pytest.mark.parametrize(
    "damage",
    [lambda raw: b"", lambda raw: raw[:-9], lambda raw: raw.replace(b"pine", b"teak")],
    ids=["empty", "cut short", "well formed but wrong"],
)
def test_a_damaged_cache_is_made_again(folder, reads, damage):
    store(folder, "a", WIN)
    tally(folder)
    cache = folder / CACHE_NAME
    cache.write_bytes(damage(cache.read_bytes()))
    assert (tally(folder), tally(folder), reads) == ((1, 0, 0), (1, 0, 0), ["a", "a"])


def test_another_versions_cache_is_not_trusted(folder, reads, monkeypatch):
    store(folder, "a", WIN)
    tally(folder)
    monkeypatch.setattr(history_cache, "VERSION", "99")
    assert (tally(folder), reads) == ((1, 0, 0), ["a", "a"])


def test_a_cache_that_cannot_be_written_troubles_nobody(folder, monkeypatch):
    def full_disk(path, _):
        raise SaveError(path, OSError(28, "No space left on device"))

    store(folder, "a", WIN)
    monkeypatch.setattr(history_cache, "write_file", full_disk)
    assert tally(folder) == (1, 0, 0)


def test_the_games_of_two_running_copies_all_count(folder):
    store(folder, "0", WIN)
    with closing(Program(folder)) as first, closing(Program(folder)) as second:
        first.history.add(WIN)
        second.history.add(LOSS)
    assert tally(folder) == (2, 0, 1)


def test_an_unreadable_record_is_named_at_every_start(folder):
    path = store(folder, "a", WIN)
    path.write_text("Game: chess")
    os.utime(path, (1e9, 1e9))
    for _ in range(2):
        with closing(Program(folder)) as program:
            program.save()
            (problem,) = program.history.index.unreadable
            assert "a.txt" in str(problem)


def test_the_player_screen_shows_no_figure_until_it_is_known(loading):
    loading.click("tab:player")
    assert loading.words[loading.words.index("stars") - 1] == "…"
    assert "To get a rating" not in loading.text
    loading.finish()
    assert loading.words[loading.words.index("stars") - 1] == "2"


def test_no_unlit_stars_are_drawn_while_loading(loading, monkeypatch):
    icons = []
    monkeypatch.setattr(loading.ui, "icon", lambda name, *_, **__: icons.append(name))

    def screens_with_stars():
        found = []
        for screen in ("play", "new game", "player"):
            icons.clear()
            loading.app.shell.go(Route(screen))
            loading.ui.moving = True
            loading.frame()
            found.append(icons.count("star") >= len(Star))
        return found

    assert screens_with_stars() == [False] * 3
    loading.finish()
    assert screens_with_stars() == [True] * 3


def test_a_game_that_ends_while_loading_is_rated_after_the_earlier_ones(loading):
    loading.preferences.animation = "off"
    loading.challenge("quixo", "pine")
    loading.move(*X_WINS)
    loading.until(lambda: "You win!" in loading.text)
    assert "to a rating" not in loading.text
    assert "New!" not in loading.text
    loading.finish()
    assert "3 more games to a rating" in loading.text
    assert "New!" not in loading.text


def test_two_named_players_see_no_score_until_it_is_known(loading):
    loading.profiles.rename(loading.profiles.current, "Ann")
    ben = loading.profiles.add()
    loading.profiles.rename(ben, "Ben")
    friends = Person("Ann", ""), Person("Ben", ben.id)
    loading.app.services.sessions.begin("quixo", [PERSON, PERSON], friends)
    loading.ui.moving = True
    loading.frame()
    assert loading.words[loading.words.index("Ben") - 1] == ""
    loading.finish()
    assert loading.words[loading.words.index("Ben") - 1] == "0"


def test_a_game_taken_back_while_loading_does_not_count(loading):
    loading.history.take_out(loading.history.add(record(X_WINS[:6], abandoned=True)))
    loading.finish()
    assert (loading.standing("quixo", "pine").tally, len(loading.past_games)) == ((1, 0, 0), 1)


def test_each_change_of_rating_is_the_difference_of_the_figures_shown(program):
    program.achievements.ratings += [Rating(1160.4, 60)] * GAMES_TO_A_RATING
    shown = 1160
    for game in [WIN, LOSS, WIN, WIN, LOSS] * 4:
        award = program.history.award(program.history.add(game))
        assert award.rating == shown + award.rating_change
        shown = award.rating
    assert shown == round(program.achievements.ratings[-1].value)


def test_no_rating_is_shown_until_five_games_are_rated(program):
    words = [program.history.award(program.history.add(LOSS)).rating_words() for _ in range(6)]
    first, second = (one.shown for one in program.achievements.ratings[-2:])
    assert words[2:] == [
        "2 more games to a rating",
        "One more game to a rating",
        f"Rating {first}",
        f"Rating {second} ({second - first:+})",
    ]


def test_a_loss_after_a_late_hint_shows_what_it_cost(window):
    window.until(lambda: window.achievements)
    window.achievements.ratings *= 1 + GAMES_TO_A_RATING
    window.preferences.animation = "off"
    window.challenge("quixo", "pine")
    window.move(*X_WINS[:6])
    window.session.note_help()
    window.session.resign(0)
    window.until(lambda: "You resigned" in window.text)
    before, after = (round(one.value) for one in window.achievements.ratings[-2:])
    assert f"Rating {after} ({after - before:+})" in window.text


def test_a_game_of_two_named_players_belongs_to_both(folder):
    ann_wins = record(players=("person", "person"), profile="ann", side_profiles=("ann", "ben"))
    store(folder, "a", ann_wins)
    store(folder, "b", replace(ann_wins, profile="ben"))
    store(folder, "c", replace(ann_wins, side_profiles=("ben", "ann")))
    store(folder, "d", replace(ann_wins, side_profiles=("ann", None)))
    store(folder, "e", replace(ann_wins, practice=True))
    with closing(Program(folder)) as program:
        program.save()
        lists = program.history.index.lists
        assert [one.path.stem for one in lists["ben", "quixo", "lost"]] == ["a", "b", "e"]
        assert [one.path.stem for one in lists["ben", "quixo", "won"]] == ["c"]
        assert len(lists["ann", "quixo", "all"]) == 5
        assert program.history.score("quixo", "ann", "ben") == (2, 1)
        assert program.history.score("quixo", "ben", "ann") == (1, 2)
        assert program.history.score("quixo3", "ben", "ann") == (0, 0)


@pytest.mark.parametrize("helped", [False, True])
def test_a_rated_game_that_was_left_costs_what_a_loss_does(folder, tmp_path, helped):
    store(folder, "a", record(X_WINS[:6], abandoned=True, helped=helped))
    store(tmp_path / "other", "a", LOSS)
    with closing(Program(folder)) as left, closing(Program(tmp_path / "other")) as lost:
        assert left.standing("quixo", "pine") == lost.standing("quixo", "pine")
        assert left.achievements.ratings == lost.achievements.ratings
        assert left.past_games[0].filters == ("all", "lost")


def test_going_back_to_a_game_that_was_left_takes_the_loss_back(program, folder):
    program.history.add(WIN)
    ratings = list(program.achievements.ratings)
    program.history.take_out(program.history.add(record(X_WINS[:6], abandoned=True)))
    assert program.achievements.ratings == ratings
    program.save()
    assert program.standing("quixo", "pine").tally == tally(folder) == (1, 0, 0)


@pytest.mark.parametrize(
    ("times", "rated"), [((3600, 1), False), ((180, 180), True), ((60, 180), True)]
)
def test_more_time_than_the_opponent_is_not_rated_and_costs_no_star(folder, times, rated):
    store(folder, "a", record(clock=Clock.fresh(times, 0)))
    with closing(Program(folder)) as program:
        assert Star.UNAIDED in program.standing("quixo", "pine").stars
        assert len(program.achievements.ratings) == 1 + rated
