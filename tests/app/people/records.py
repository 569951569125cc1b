"""Records of games, to be stored as a history."""

import os
from pathlib import Path

from msgspec.structs import replace

from game.app.people.entries import Entry
from game.formats.record import Record
from game.rules import Game
from game.storage.atomic import write_file
from tests.app.play.races import RACE
from tests.examples import QUIXO

X_WINS = [*RACE, "e4-a4"]


def record(moves=X_WINS, players=("person", "pine"), **facts):
    game = Game(QUIXO)
    for move in moves:
        game.play_text(move)
    return Record(game, players, **facts)


WIN = record()
LOSS = record(players=("pine", "person"))


def store(folder, name, game):
    """Write a record that looks old enough to be cached."""
    path = folder / "records" / f"{name}.txt"
    write_file(path, game.text())
    os.utime(path, (1e9, 1e9))
    return path


def entry(character, score, cubes=0, game="quixo", second=False, **facts):
    """The summary of a game in which the person had that score and handicap."""
    you = int(second or cubes < 0)
    winner = {1: you, 0.5: None, 0: 1 - you}[score]
    changes = {"game": game, "character": character, "you": you, "handicap": abs(cubes)}
    return replace(Entry.of(WIN, Path("game.txt")), winner=winner, **changes, **facts)
