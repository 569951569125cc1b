"""Each player's own choices, and games between two of them."""

from contextlib import closing

import pytest

from game.app.play.setup import Terms
from game.app.services import Services
from game.formats.reader import read_record
from game.formats.schemas import Person
from game.players.spec import PERSON
from game.text.translation import tr
from tests.driver import Program
from tests.examples import QUIXO, TICTACTOE

X_WINS = ["a1", "b1", "a2", "b2", "a3"]


@pytest.fixture
def family(window):
    """Ann, who is playing, and Bea."""
    window.profiles.rename(window.profiles.current, "Ann")
    window.profiles.rename(window.profiles.add(), "Bea")
    window.save()
    return window


def switch_to(window, name):
    profile = next(one for one in window.profiles.all if one.name == name)
    window.click("tab:player", "player:switch", f"menu:{profile.id}", "tab:play")


def ann_beats_bea(window):
    window.click("new game", "new:friend", "new:game", "menu:tictactoe")
    window.add_friend(1, "bea")
    window.click("new:play")
    window.move(*X_WINS)


@pytest.mark.parametrize("game_between", [False, True])
def test_two_players_keep_their_seats_and_score_whichever_is_playing(family, game_between):
    ann_beats_bea(family)
    switch_to(family, "Bea")
    if game_between:
        family.challenge("tictactoe", "balsa")
    family.click("new game", "new:friend", "new:play")
    assert ([one.name for one in family.session.seats.friends], family.score) == (
        ["Ann", "Bea"],
        (1, 0),
    )


def test_a_game_belongs_to_both_and_follows_a_change_of_name(family):
    ann, bea = family.profiles.all
    ann_beats_bea(family)
    assert read_record(family.record, TICTACTOE).side_profiles == (ann.id, bea.id)
    family.profiles.rename(bea, "Beatrice")
    switch_to(family, "Beatrice")
    family.new_game()
    assert (family.names, family.score) == (("Beatrice", "Ann"), (1, 0))
    assert len(family.history.index.lists[bea.id, "tictactoe", "lost"]) == 1


def test_a_player_who_is_chosen_for_the_other_seat_changes_places(family):
    family.click("new game", "new:friend", "new:seat:1", "menu:player:", "new:play")
    assert [one.profile for one in family.session.seats.friends] == [None, ""]


def test_playing_by_message_does_not_pass_to_the_next_person_in_that_seat(family):
    family.click("new game", "new:friend", "new:seat:1", "menu:remote", "new:play")
    assert family.session.seats.remote.number == 1
    family.click("new game", "new:seat:1", f"menu:player:{family.profiles.all[1].id}", "new:play")
    assert family.session.seats.remote is None


def test_each_pair_keeps_its_handicap_either_way_round(family, folder):
    ann, bea = (Person(one.name, one.id) for one in family.profiles.all)
    sessions = family.app.services.sessions
    sessions.begin("quixo", [PERSON, PERSON], (ann, bea), Terms(handicap=-3))
    sessions.begin("quixo", [PERSON, PERSON], (ann, Person()), Terms(handicap=2))
    sessions.begin("tictactoe", [PERSON, PERSON], (ann, bea))
    family.close()
    with closing(Services(folder)) as again:
        pairs = (ann, bea), (bea, ann), (ann, Person()), (bea, Person())
        assert list(map(again.sessions.new_games.usual_handicap, pairs)) == [-3, 3, 2, 0]


def test_a_named_guest_keeps_the_score_and_can_become_a_player(window):
    friends = Person("Ann", ""), Person("Ben")
    window.app.services.sessions.begin("tictactoe", [PERSON, PERSON], friends)
    window.move(*X_WINS)
    window.settle()
    window.click("new game", "new:seat:1", "menu:guest:")
    assert "One win" not in window.text
    window.click("new:seat:1", "menu:guest:Ben", "new:seat:1", "menu:add", "name:done")
    assert "One win" in window.text
    window.click("new:play")
    assert (window.names, window.score) == (("Ben", "Ann"), (1, 0))
    assert [one.name for one in window.profiles.all] == ["", "Ben"]


def test_another_pair_starts_from_nothing(window):
    ann_beats_bea(window)
    window.settle()
    window.click("new game")
    window.add_friend(0, "Cy")
    window.click("new:play")
    assert window.score == (0, 0)


def test_people_with_no_name_keep_their_score_in_another_language(window):
    window.click("new game", "new:friend", "new:game", "menu:tictactoe", "new:play")
    window.move(*X_WINS)
    window.preferences.language = "fr"
    window.click("new game", "new:play")
    assert (window.names, window.score) == ((tr("Guest"), "Joueur 1"), (1, 0))
    assert "Joueur" not in window.record


def test_people_keep_their_colours_in_their_game_from_a_file(family):
    ann_beats_bea(family)
    family.open_record(
        read_record("X: person\nO: person\nX name: Bea\nO name: Ann\n1. b2", TICTACTOE)
    )
    assert (family.names, family.session.seats[0].side) == (("Bea", "Ann"), 1)


def test_each_player_keeps_their_own_choices(family, folder):
    family.click("new game", "new:clock", "clock:2", "clock:done", "pick:oak", "new:play")
    switch_to(family, "Bea")
    assert (family.session.clock, family.opponent) == (None, "balsa")
    family.click("new game", "pick:pine", "new:play")
    assert family.session.clock is None
    switch_to(family, "Ann")
    assert (family.session.clock.start, family.opponent) == ((180, 180), "oak")
    family.close()
    with closing(Program(folder)) as again:
        assert again.choices.clock == (180, 180, 2)
        assert again.preferences.choices_of(again.profiles.all[1].id).seats["quixo"] == (
            "person",
            "pine",
        )


@pytest.mark.parametrize(
    ("opponent", "variant"), [("q", "standard"), ("neural", "standard"), ("minimax", "fill")]
)
def test_a_variant_is_played_only_with_those_who_know_it(window, opponent, variant):
    window.choose(fill_wins=True)
    window.click("new game", "new:classic")
    window.click(f"pick:{opponent}")
    assert ("Quixo, variant" in window.words) == (variant == "fill")
    window.click("new:play")
    assert (window.opponent, window.game.rules.variant) == (opponent, variant)
    window.new_game()
    assert window.game.rules.variant == variant


def test_a_table_is_not_seated_at_a_variant_game_from_a_file(window):
    window.challenge("quixo", "q")
    window.open_record(read_record("Game: quixo\nVariant: fill\n1. e3-a3 a1-e1", QUIXO))
    assert (window.opponent, window.game.rules.variant) == ("balsa", "fill")
