"""The game on each board, kept so that closing the window loses nothing."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Final, Literal
from weakref import WeakKeyDictionary

from ...bridge import FileProblem, InputError, printable
from ...formats.record import Record
from ...formats.schemas import SavedGame
from ...players.spec import EASIEST, LADDER, PERSON, Kind, PlayerSpec, parse_seat, recognised
from ...rules import (
    CATALOGUE,
    MARKS,
    Ending,
    Game,
    Outcome,
    move_name,
    parse_position,
    position_text,
    rules_named,
)
from ...rules.catalogue import ALL_GAMES
from ...rules.clock import Clock
from ...rules.grid import GridRules
from ...storage.atomic import new_id, write_file
from ...storage.documents import Document
from ...text.translation import tr
from ..notices import Notices
from ..people.history import RECORDS
from ..saver import Saver
from .session import Session

_AS_THEY_ARE: Final = (
    "paused",
    "helped",
    "practice",
    "to_place",
    "endings",
    "profile",
    "friends",
    "score",
    "said",
    "forfeiter",
    "rated_against",
)


def saved_game(session: Session) -> SavedGame:
    game = session.game
    rules = session.game.rules
    clock = session.clock
    return SavedGame(
        game=rules.name,
        variant=rules.variant,
        start=position_text(rules, game.root.position),
        moves=[move_name(rules, move) for move in game.moves],
        ply=game.ply,
        forfeit=game.declared.detail if game.declared else "",
        conceded=_conceded(game.declared),
        seats=tuple(str(_harmless(seat)) for seat in session.seats),
        clock=(clock.start, clock.increment, clock.left) if clock else None,
        times=tuple(map(session.times.get, game.main_line)) if clock else (),
        out_of_time=bool(game.declared and game.declared.reason is Ending.TIME),
        movers=tuple(mover.stored_name if mover else "" for mover in session.movers),
        placed=list(session.placed),
        my_mark="O" if session.x_seat else "X",
        **{name: getattr(session, name) for name in _AS_THEY_ARE},
    )


def _conceded(outcome: Outcome | None) -> Literal["", "X", "O", "both"]:
    if not outcome or outcome.reason is Ending.FORFEIT:
        return ""
    return "both" if outcome.winner is None else "X" if outcome.winner else "O"


def restored(name: str, saved: SavedGame) -> Session:
    """The moves are replayed, so a saved game is checked by the rules themselves."""
    rules = rules_named(name, saved.variant)
    most_turns = 0 if saved.moves else 2 * CATALOGUE[name].setup_cubes
    if (
        saved.game != name
        or saved.to_place > most_turns
        or max(saved.placed, default=0) >= rules.cells
    ):
        raise InputError(FileProblem.DAMAGED)
    if len(saved.seats) != rules.seats or (rules.seats > 2 and saved.my_mark != "X"):
        raise InputError(FileProblem.DAMAGED)
    if saved.rated_against not in ("", *LADDER):
        raise InputError(FileProblem.DAMAGED)
    game = Game(rules, parse_position(rules, saved.start))
    for move in saved.moves:
        game.play_text(move)
    if saved.forfeit:
        game.forfeit(printable(saved.forfeit, len(saved.forfeit)))
    elif saved.conceded == "both":
        game.agree_draw()
    elif saved.conceded:
        (game.run_out if saved.out_of_time else game.resign)(MARKS.index(saved.conceded))
    game.go_to(saved.ply)
    saved.paused |= bool(
        saved.clock and saved.moves and not game.result
    )  # until the person is ready
    return Session(
        game,
        [_harmless(parse_seat(seat)) for seat in saved.seats],
        MARKS.index(saved.my_mark),
        movers=[
            recognised(mover) or PlayerSpec(Kind.SEVERAL) if mover else None
            for mover in saved.movers
        ],
        placed=saved.placed,
        clock=Clock(*saved.clock) if saved.clock else None,
        times={node: left for node, left in zip(game.main_line, saved.times, strict=False) if left},
        looking_back=bool(game.result and game.node.children),
        **{field: getattr(saved, field) for field in _AS_THEY_ARE},
    )


def _fresh(rules: GridRules) -> Session:
    return Session(Game(rules), [PERSON, EASIEST] * (rules.seats // 2))


def _harmless(seat: PlayerSpec) -> PlayerSpec:
    """A command is never taken from a file: its seat comes back as a person."""
    return PERSON if seat.runs_code else seat


class Autosave:
    """If another copy of the program has changed a board's file, our game goes to the list of games."""

    def __init__(self, folder: Path, saver: Saver, notices: Notices) -> None:
        self._records = folder / RECORDS
        self._saver = saver
        self._notices = notices
        self._files = {
            name: Document(folder / "games" / f"{name}.json", SavedGame, notices.warn)
            for name in ALL_GAMES
        }
        self._latest: dict[str, SavedGame] = {}
        self._spares: WeakKeyDictionary[Session, Path] = WeakKeyDictionary()
        self._told = False

    def load(self, name: str) -> Session:
        session = self._files[name].load(partial(restored, name)) or _fresh(ALL_GAMES[name])
        self._latest[name] = saved_game(session)
        return session

    def save(self, session: Session, record: Record) -> None:
        saved = saved_game(session)
        if saved == self._latest[saved.game]:  # merely showing a board must not claim its file
            return
        self._latest[saved.game] = saved
        file = self._files[saved.game]
        spare = self._spares.setdefault(session, self._records / f"{new_id()}.txt")
        # A finished game is in the list anyway.
        text = replace(record.whole(), practice=True).text() if session.left_open else ""

        def write() -> bool:
            if (displaced := not file.save(saved)) and text:
                write_file(spare, text)
            elif displaced:
                spare.unlink(missing_ok=True)
            return displaced and bool(text)

        self._saver.write(file, write, self._written)

    def _written(self, displaced: bool) -> None:
        if displaced and not self._told:
            self._told = True
            self._notices.say(
                lambda: tr(
                    "Another copy of Cubeline has this board. Next time, this game will be under "
                    "Learn, Games."
                )
            )
