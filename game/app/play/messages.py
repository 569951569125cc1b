"""Play by message: what two people send each other, and what a message does to the board."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Final

from ...bridge import InputError
from ...formats.annotations import is_annotated
from ...formats.chat import lone_move, records_in
from ...formats.reader import MOST_BYTES, read_record, read_records
from ...formats.record import Record
from ...players.spec import PERSON
from ...rules import Game, move_name
from ...text.translation import phrases, tr, tr_n
from ..notices import GAME_TOPIC, Notices, Words
from ..people.profiles import Profiles
from ..problems import AppProblem
from .eligibility import Eligibility
from .records import seats_for
from .seats import Seats
from .session import Session
from .sessions import Sessions

_TWO_PEOPLE: Final = (str(PERSON), str(PERSON))
_UNNAMED: Final = ("", "")
_OFFER_SECONDS: Final = 30


def _portable(record: Record) -> Record:
    """Return the record without the ids of players, which on another computer are other people."""
    return replace(record, profile="", side_profiles=(None, None))


def _played(session: Session) -> list[int]:
    """Return the moves that stand: all but those that were taken back."""
    game = session.game
    return game.moves if session.looking_back else game.moves[: game.ply]


def _same_start(one: Game, other: Game) -> bool:
    return one.rules is other.rules and one.root.position == other.root.position


def _shared(one: list[int], other: list[int]) -> int:
    """Return how many moves the two games begin with in common."""
    differing = (ply for ply, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


@dataclass(frozen=True)
class Messages:
    """Writes and reads the text of a game between two people."""

    _sessions: Sessions
    _profiles: Profiles
    _notices: Notices

    def outgoing(self) -> str:
        """Return the text to copy for the current game."""
        session = self._sessions.current
        record = self._sessions.record(session)
        if session.seats.remote:
            game = session.game.copy(len(_played(session)))
            record = replace(record, game=game, date="", practice=False)
        return (_portable(record) if session.seats.between_friends else record).text()

    def read(self, text: str) -> list[Record]:
        """Return the games in a pasted text. Words round a game between two people are let be."""
        session = self._sessions.current
        if session.seats.remote and len(text) <= MOST_BYTES and (move := lone_move(text)):
            return [self._with_move(session, move)]
        try:
            records = read_records(text, session.game.rules)
        except InputError:
            if len(text) > MOST_BYTES or not (records := self._from_chat(text)):
                raise
        latest = max(records, key=lambda one: (len(one.game.moves), bool(one.game.result)))
        # A reply may quote the messages before it.
        if all(self._is_message(one) and _leads_to(one.game, latest.game) for one in records):
            return [_portable(latest)]
        return records

    def _with_move(self, session: Session, text: str) -> Record:
        game = session.game.copy(len(_played(session)))
        repeated = game.ply and move_name(game.rules, game.node.move) == text.lower()
        if session.seat_at(game.node).remote:
            game.play_text(text)
        elif not repeated:
            raise InputError(AppProblem.NOT_THEIR_TURN)
        return Record(game.up_to(game.ply))

    def _from_chat(self, text: str) -> list[Record]:
        session = self._sessions.current
        found = records_in(text)
        if not (session.seats.remote or any("X: person\nO: person" in one for one in found)):
            return []
        return [read_record(one, session.game.rules) for one in found]

    def _is_message(self, record: Record) -> bool:
        """Return whether the record may come from the other of two people."""
        board = self._sessions.all[record.game.rules.name]
        unnamed = record.players == _UNNAMED and board.seats.between_friends
        return (record.players == _TWO_PEOPLE or unnamed) and not is_annotated(record.game)

    def receive(self, record: Record, otherwise: Callable[[Record], None]) -> bool:
        """Act on a message, and return whether the record was one.

        One that does not continue the game changes nothing, and a notice offers to open it. A
        finished game is then opened by `otherwise`.
        """
        if not self._is_message(record):
            return False
        session = self._sessions.all[record.game.rules.name]
        if not self._is_about(session, record):
            is_new = record.players == _TWO_PEOPLE and not (record.game.result or record.clock)
            if is_new:
                self._take_up(record, again=False)
            return is_new
        self._sessions.switch(record.game.rules.name)
        if difference := _difference(session, record.game):
            instead = partial(self._take_up, again=bool(session.game.result))
            open_it = partial(otherwise if record.game.result else instead, record)
            offer = (lambda: tr("Open that game")), open_it
            self._notices.say(difference, offer, _OFFER_SECONDS, GAME_TOPIC)
        else:
            self._carry_on(session, record)
        return True

    def _is_about(self, session: Session, record: Record) -> bool:
        """Return whether the record is of the game on that board, or is meant to be."""
        ours = _played(session)
        theirs = record.game.moves
        if not (session.seats.between_friends and _same_start(session.game, record.game)):
            return False
        if not ours:
            return record.players == _UNNAMED and bool(theirs)
        if session.game.result:  # a first move after that begins the rematch
            return bool(session.seats.remote and len(theirs) > 1 and _shared(ours, theirs))
        return bool(session.seats.remote or _shared(ours, theirs))

    def _carry_on(self, session: Session, record: Record) -> None:
        game = record.game
        session.go_to(len(_played(session)))
        new = game.moves[session.game.ply :]
        if len(new) == 1 and not session.seats.remote:
            session.seats = _with_remote(session.seats, session.to_move.number)
            session.clock = None
        if (sender := session.seats.remote) and not sender.name and sender.profile is None:
            session.seats = session.seats.changed(sender.number, name=record.names[sender.side])
        for move in new:
            session.play(move)
        if game.declared:
            session.declare(game.declared)
        if len(new) > 1:
            self._notices.say(
                lambda: tr_n("One move was added.", "{count} moves were added.", len(new)),
                topic=GAME_TOPIC,
            )

    def _take_up(self, record: Record, again: bool) -> None:
        """Put the game on its board. Unless it is played `again`, it counts for the score."""
        me = self._profiles.current
        old = self._sessions.all[record.game.rules.name]
        seats = seats_for(replace(record, players=_TWO_PEOPLE), old, PERSON, self._profiles)
        to_move = seats.of(record.game.position.side)
        mine = next((seat for seat in seats if seat.profile == me.id), to_move)
        if mine.profile is None and not (mine.name and me.name):
            seats = seats.changed(mine.number, profile=me.id)
        seats = _with_remote(seats, 1 - mine.number)
        session = Session(
            record.game, seats, eligibility=Eligibility(practice=again), profile=me.id
        )
        self._sessions.replace(session, phrases("That game is now on the board."))


def _with_remote(seats: Seats, number: int) -> Seats:
    return replace(seats, named=True).changed(number, remote=True)


def _leads_to(one: Game, other: Game) -> bool:
    return _same_start(one, other) and _shared(one.moves, other.moves) == len(one.moves)


def _difference(session: Session, game: Game) -> Words | None:
    """Return words for why that game does not continue the session's, or None if it does."""
    rules = game.rules
    ours = _played(session)
    theirs = game.moves
    shared = _shared(ours, theirs)
    if shared < min(len(ours), len(theirs)):
        return lambda: tr(
            "That game departs from this one at move {number}: it has {theirs}, not {ours}.",
            number=rules.round_of(shared + 1)[0],
            theirs=move_name(rules, theirs[shared]),
            ours=move_name(rules, ours[shared]),
        )
    ended = session.game.result and len(ours) == len(session.game.moves)
    if ended and len(theirs) > len(ours):
        return lambda: tr("That game goes on after this one has ended.")
    # A resignation counts even if it has crossed with a move.
    if len(theirs) > len(ours) or (game.declared and not ended):
        return None
    if len(theirs) == len(ours):
        return lambda: tr("Nothing is new: the board already has those moves.")
    return lambda: tr("That is an older message. The board has gone further.")
