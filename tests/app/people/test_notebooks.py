"""What the coach remembers of each player, between runs and between copies."""

import json
import shutil
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest

from game.app.people import notebooks
from game.app.services import Services
from game.coach.own_puzzles import puzzle_of
from game.formats.notebook import MOST_MISTAKES, OwnMistake, StoredNotebook
from game.formats.record import Record
from tests.examples import QUIXO, game_of

SAMPLES = Path(__file__).parents[2] / "formats"
TODAY = date.today()
MISSED = "XXXX./...../...../OOOO./..... X"


def settled(services):
    """Return the current player's notebook, once all their games are searched and it is saved."""
    for _ in range(3):
        services.notebooks.tick()
        services.tasks.wait()
    return services.notebooks.current


def lose(services, position=MISSED, **details):
    game = game_of(QUIXO, position, ["a4-e4"])
    game.resign(0)
    player = services.profiles.current.id
    services.history.add(Record(game, ("person", "oak"), profile=player, **details))
    return settled(services)


@pytest.fixture
def services(folder):
    with closing(Services(folder)) as services:
        yield services


def only_puzzle(notebook):
    [mistake] = notebook.stored.mistakes.values()
    return puzzle_of(mistake)


def test_a_mistake_is_its_players_alone_and_only_the_days_first_try_counts(services, folder):
    notebook = lose(services)
    assert notebook.waiting(TODAY) == 1
    notebook.note_try(only_puzzle(notebook), False, TODAY)
    notebook.note_try(only_puzzle(notebook), True, TODAY)
    services.sessions.set_player(services.profiles.add())
    assert settled(services).stored.mistakes == {}
    with closing(Services(folder)) as again:
        notebook = settled(again)
        assert [notebook.waiting(TODAY + timedelta(days)) for days in (0, 1)] == [0, 1]


def test_a_mistake_that_is_taken_back_is_remembered(services):
    services.notebooks.note_taken_back(QUIXO, game_of(QUIXO, MISSED, ["a4-e4"]).node)
    assert only_puzzle(settled(services)).kind == "win1"


def test_a_second_try_at_a_game_gives_no_puzzle(services):
    assert lose(services, practice=True).stored.mistakes == {}


def test_a_mistake_that_was_put_right_comes_back_if_it_is_made_again(services):
    notebook = lose(services)
    for ago in (60, 58, 45):
        notebook.note_try(only_puzzle(notebook), True, TODAY - timedelta(ago))
    assert notebook.days_until(only_puzzle(notebook), TODAY) is None
    lose(services, ".XXXX/...../...../.OOOO/..... X")
    assert notebook.days_until(only_puzzle(notebook), TODAY) > 0


def test_two_copies_pool_their_tries_games_and_accuracies(services, folder):
    first = lose(services)
    yesterday = TODAY - timedelta(1)
    with closing(Services(folder)) as other:
        second = settled(other)
        second.note_try(only_puzzle(second), True, yesterday)
        second.note_try(only_puzzle(second), False, TODAY)
        second.note_accuracy(other.history.index.lists["", "quixo", "all"][0], 0.5)
    first.note_try(only_puzzle(first), True, TODAY)
    lose(services, "XXXX./...../O..../OOOO./..... X")
    with closing(Services(folder)) as again:
        stored = settled(again).stored
    tries = [one.tries for one in stored.mistakes.values()]
    assert tries == [{yesterday: True, TODAY: False}, {}]
    assert (len(stored.searched), list(stored.accuracy.values())) == (2, [0.5])


def test_only_the_latest_games_of_a_release_are_searched_and_each_only_once(folder, monkeypatch):
    (folder / "records").mkdir(parents=True)
    text = f"Format: 2\nGame: quixo\nX: person\nO: oak\nStart: {MISSED}\n\n1. a4-e4\n"
    for number in range(40):
        (folder / f"records/{number:02}.txt").write_text(text)
    with closing(Services(folder)) as services:
        notebook = settled(services)
        assert notebook.stored.searched == [f"{number}.txt:0" for number in range(10, 40)]
        assert notebook.waiting(TODAY) == 1
    monkeypatch.delattr(notebooks, "mistakes_in")
    with closing(Services(folder)) as again:
        assert (settled(again).waiting(TODAY), again.notices.items) == (1, [])


def test_the_latest_mistakes_are_kept_and_five_a_day_are_proposed(services):
    notebook = settled(services)
    many = {
        str(number): OwnMistake("quixo", "win1", MISSED, "make-line", (f"{number:04}",))
        for number in range(MOST_MISTAKES + 1)
    }
    notebook.note_games(StoredNotebook(many), TODAY)
    assert (set(many) - set(notebook.stored.mistakes), notebook.waiting(TODAY)) == ({"0"}, 5)
    assert notebook.summary(TODAY) is notebook.summary(TODAY)


def test_a_stored_notebook_opens(folder):
    shutil.copytree(SAMPLES / "v3/notebooks", folder / "notebooks")
    with closing(Services(folder)) as services:
        stored = settled(services).stored
    assert any(one.tries for one in stored.mistakes.values())
    assert stored.accuracy.keys() <= set(stored.searched) != set()


@pytest.mark.parametrize(
    "damage", [{"position": "XX"}, {"game": "teams"}, {"position": "XXXXX" + MISSED[5:]}]
)
def test_a_damaged_notebook_is_set_aside_and_the_games_are_searched_again(services, folder, damage):
    lose(services)
    path = folder / "notebooks/player-.json"
    data = json.loads(path.read_text())
    next(iter(data["mistakes"].values())).update(damage)
    path.write_text(json.dumps(data))
    with closing(Services(folder)) as again:
        assert settled(again).waiting(TODAY) == 1
        assert "player-.damaged-1.json" in again.notices.items[0].text
