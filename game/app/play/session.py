"""One game in the window: whose turn it is, its clocks, and where undo and redo lead."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Final

from ...bridge import InputError, Reason
from ...coach.teaching import Patience
from ...players.spec import Kind, PlayerSpec
from ...rules import Game, Node, Outcome, open_cells, placed, setup_refusal
from ...rules.catalogue import CATALOGUE, GameInfo
from ...rules.clock import Clock
from ..people.entries import Entry
from ..problems import AppProblem
from .eligibility import Eligibility
from .seats import Seat, Seats
from .setup import Setup

_RESERVE: Final = 0.1  # seconds that a computer keeps, as the window's own delays are not its doing
SEVERAL: Final = PlayerSpec(Kind.SEVERAL)  # the mover of a side that has changed hands


@dataclass(frozen=True)
class SessionEvent:
    """Something has happened in a session."""

    session: "Session"


class Changed(SessionEvent):
    """The session's game, seats or state have changed, or the session has come on show."""


class Moved(Changed):
    """The game's last move has just been played."""


class Thinking(SessionEvent):
    """A computer has begun to think."""


class Ended(SessionEvent):
    """The game has reached an ending that it had not reached before."""


@dataclass(eq=False)
class Session:
    """A game, who sits at it, and how it stands."""

    game: Game
    seats: Seats
    setup: Setup = field(default_factory=Setup)
    eligibility: Eligibility = field(default_factory=Eligibility)
    profile: str = ""  # whose game it is
    paused: bool = False
    looking_back: bool = False  # an earlier position is on show, and no move has been taken back
    clock: Clock | None = None
    times: dict[Node, tuple[float, float]] = field(default_factory=dict)  # the clocks at each node
    teaching: Patience | None = None  # in a teaching game
    said: tuple[int, ...] = ()  # checksums of the character's remarks in this game
    forfeiter: str = ""  # the name of the program that forfeited, whoever has its seat since
    entry: Entry | None = None  # its ending in the history, until the window is closed
    listeners: list[Callable[[SessionEvent], object]] = field(default_factory=list)

    def emit(self, kind: type[SessionEvent] = Changed) -> None:
        for listener in self.listeners:
            listener(kind(self))

    @property
    def info(self) -> GameInfo:
        return CATALOGUE[self.game.rules.name]

    @property
    def handicap(self) -> int:
        """Return the cubes that the first seat was given, or if negative the second seat."""
        return -self.game.handicap if self.seats.swapped else self.game.handicap

    # Who plays.

    @property
    def people(self) -> list[int]:
        """Return the sides that a person plays."""
        return sorted({seat.side for seat in self.seats if seat.is_person})

    @property
    def you(self) -> int | None:
        """Return the side to address as "you", or None unless people play just one side."""
        return self.people[0] if len(self.people) == 1 else None

    @property
    def opponent(self) -> PlayerSpec:
        return self.seats.opponent.player

    @property
    def character(self) -> str | None:
        """Return the character that is the one opponent in this game, or None."""
        return self.opponent.character if self.info.duel else None

    @property
    def can_teach(self) -> bool:
        """Return whether a character faces one person."""
        return bool(self.character) and self.you is not None

    @property
    def teaches(self) -> bool:
        return self.teaching is not None and self.can_teach

    def teach(self, patience: Patience) -> None:
        """Make it a teaching game. Even the teacher's silence is help."""
        self.teaching = patience
        self.eligibility.helped = True

    @property
    def owners(self) -> list[str]:
        """Return the ids of the players whose game it is."""
        named = [seat.profile for seat in self.seats if seat.profile is not None]
        return named or [self.profile]

    @property
    def learned_player(self) -> PlayerSpec | None:
        """Return a seated player who plays from learned values: of two, the one to move."""
        players = [self.to_move.player, *self.seats.players]
        return next((player for player in players if player.has_values), None)

    def set_seat(self, number: int, player: PlayerSpec) -> None:
        self.seats = self.seats.changed(number, player=player)
        self.pause(self.paused and (self.computer_to_move or self.clock is not None))

    # Whose turn it is.

    def seat_at(self, node: Node) -> Seat:
        """Return the seat that is to move at that node."""
        return self.seats.in_turn(self.game.rules.seat(node.position))

    @property
    def to_move(self) -> Seat:
        return self.seat_at(self.game.node)

    @property
    def moved_last(self) -> Seat | None:
        before = self.game.node.parent
        return self.seat_at(before) if before else None

    @property
    def must_pass(self) -> bool:
        return self.game.rules.must_pass(self.game.position)

    @property
    def person_to_move(self) -> bool:
        return self.to_move.is_person and not (self.game.outcome or self.must_pass)

    @property
    def computer_to_move(self) -> bool:
        """Return whether a computer has to move, or to pass for a person who can take no cube."""
        return not (self.person_to_move or self.game.outcome)

    @property
    def thinking(self) -> bool:
        return self.computer_to_move and not self.paused

    def refusal(self) -> Reason | None:
        """Return why a person cannot move, or None if one can."""
        if self.game.outcome:
            return AppProblem.GAME_OVER
        if self.paused and self.clock:
            return AppProblem.CLOCK_STOPPED
        if self.person_to_move:
            return None
        return AppProblem.PAUSED if self.paused else AppProblem.COMPUTERS_TURN

    def takes_premove(self) -> bool:
        """Return whether the one person may choose their next move while a computer thinks."""
        against_clock = self.clock and self.info.duel and self.you is not None
        return bool(against_clock and self.thinking and not self.setup)

    # How the game stands.

    @property
    def counts(self) -> bool:
        """Return whether the game is a first try, which alone can earn stars and a rating."""
        return self.eligibility.counts(self.game)

    @property
    def untouched(self) -> bool:
        """Return whether no person has yet done anything in the game."""
        from_start = self.game.root.position == self.game.rules.start_with(self.game.handicap)
        only_computer_placed = len(self.setup.cells) == 1 and self.you == 1
        no_moves = self.undo_ply is None and not self.game.node.children
        return (from_start or only_computer_placed) and no_moves

    @property
    def left_open(self) -> bool:
        """Return whether there is a game or a position here that has not been played to its end."""
        return bool(self.game.root.children or not self.untouched) and not self.game.result

    def note_help(self) -> None:
        self.eligibility.helped |= not self.game.outcome
        self.emit()

    # The clocks.

    @property
    def clock_running(self) -> bool:
        """Return whether a clock runs, as it does from the first move unless the game waits."""
        waiting = self.paused or self.looking_back or self.game.outcome
        return bool(self.clock and self.game.ply and not waiting)

    def spend(self, seconds: float) -> None:
        """Take time from the side to move. Only a person can run out of it."""
        side = self.game.position.side
        if self.clock:
            self.clock.add(side, -seconds, 0 if self.person_to_move else _RESERVE)
            if not self.clock.left[side]:
                self.game.run_out(side)
                self._announce()

    def pause(self, paused: bool) -> None:
        self.paused = paused
        self.emit()

    def toggle_pause(self) -> None:
        self.pause(not self.paused)

    def _note_times(self) -> None:
        if self.clock:
            self.times[self.game.node] = self.clock.left

    # Moves and endings.

    def play(self, move: int) -> None:
        side = self.game.position.side
        replayed = bool(self.game.node.children)
        if not self.game.ply:
            self._note_times()
        self.game.play(move)
        if self.clock and self.game.ply > 1:
            self.clock.add(side, self.clock.increment)
        self._note_times()
        self._note_mover(side)
        self.looking_back = False
        self.paused = False
        self.eligibility.helped |= replayed and bool(self.people)
        self._announce(Moved)

    def forfeit(self, name: str, why: str) -> None:
        """Declare the game lost by the program that is to move, which has that name."""
        self.forfeiter = name
        self._note_mover(self.game.position.side)
        self.game.forfeit(why)
        self._announce()

    def resign(self, side: int) -> None:
        # A computer or a clock may have ended the game while the question was open.
        if not self.game.outcome:
            self.game.resign(side)
            self._announce()

    def agree_draw(self) -> None:
        if not self.game.outcome:
            self.eligibility.helped |= bool(self.game.node.children)  # moves were taken back
            self.game.agree_draw()
            self._announce()

    def declare(self, outcome: Outcome) -> None:
        """End the game as a message from the other person says that it has ended."""
        self.game.declare(outcome)
        self._announce()

    def _note_mover(self, side: int) -> None:
        seat = self.seats.of(side)
        mover = seat.player if seat.mover in (None, seat.player) else SEVERAL
        self.seats = self.seats.changed(seat.number, mover=mover)

    def _announce(self, change: type[Changed] = Changed) -> None:
        """Tell the listeners of a change, and first of any new ending that it has brought."""
        outcome = self.game.outcome
        if outcome and self.eligibility.note_ending(self.game):
            if self.seats.between_friends and self.counts and outcome.winner is not None:
                winner = self.seats.of(outcome.winner)
                self.seats = self.seats.changed(winner.number, wins=winner.wins + 1)
            self.emit(Ended)
        self.emit(change)

    # The setup.

    def open_cells(self) -> list[int]:
        if self.setup and self.person_to_move:
            return open_cells(self.game.rules, self.game.position)
        return []

    def place(self, cell: int) -> None:
        rules = self.game.rules
        if reason := setup_refusal(rules, self.game.position, cell):
            raise InputError(reason)
        self.game = Game(rules, placed(rules, self.game.position, cell))
        self.setup = self.setup.after(cell)
        self.emit()

    def _earlier_setup(self) -> Setup | None:
        """Return the setup before a person's last turn in it, or None once play has begun."""
        return None if self.game.root.children else self.setup.taken_back(self.people)

    # Undo and redo.

    @property
    def undo_ply(self) -> int | None:
        """Return the ply of a person's last turn, which is before the computer's reply."""
        return next(filter(self._is_stop, reversed(range(self.game.ply))), None)

    @property
    def redo_ply(self) -> int | None:
        """Return the ply of a person's next turn or of the last move, or None if none follows."""
        last = self.game.main_line[-1].ply
        if self.game.ply >= last:
            return None
        return next(filter(self._is_stop, range(self.game.ply + 1, last)), last)

    @property
    def can_undo(self) -> bool:
        return self.undo_ply is not None or self._earlier_setup() is not None

    def undo(self) -> None:
        """Go back to a person's last turn, in the game or else in its setup."""
        earlier = self._earlier_setup()
        if earlier is None:
            self.go_to(self.undo_ply, looking=False)
        else:
            self.setup = earlier
            self.game = Game(self.game.rules, earlier.position(self.game.rules))
            self.pause(False)

    def redo(self) -> None:
        self.go_to(self.redo_ply, self.looking_back)

    def go_to(self, ply: int | None, looking: bool = True) -> None:
        """Show the position after that many plies. The clocks stop for one who is only looking."""
        if ply is None:
            return
        game = self.game
        if not game.node.children:
            self._note_times()  # so that coming back gives no time away
        game.go_to(ply)
        if self.clock:
            self.clock.restore(self.times.get(game.node))
        self.looking_back = looking and bool(game.node.children)
        # A computer that moved at once would wipe out the moves that are being looked through.
        self.pause(self.computer_to_move and bool(game.node.children or not self.people))

    def _is_stop(self, ply: int) -> bool:
        """Return whether undo and redo stop at that ply."""
        node = self.game.main_line[ply]
        passed = node.children[0].move == self.game.rules.pass_move
        return not self.people or (self.seat_at(node).is_person and not passed)
