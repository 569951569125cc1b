"""One game in the window: who plays which side, and where undo and redo lead."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Final

from ...bridge import InputError, Position, Reason
from ...formats.schemas import ending_checksum
from ...players.spec import EASIEST, PERSON, Kind, PlayerSpec
from ...rules import Game, Node, open_cells, placed, setup_refusal
from ...rules.clock import Clock
from ...rules.teams import PASS
from ..people.entries import Entry
from ..problems import AppProblem
from .friends import Friends

_RESERVE: Final = 0.1  # seconds that a computer keeps, as the window's own delays are not its doing


@dataclass(frozen=True)
class SessionEvent:
    """Something has happened in a session."""

    session: "Session"


class Changed(SessionEvent):
    """Its game, its seats or its state are no longer as they were, or it has come on show."""


class Moved(Changed):
    """The game's last move has just been played."""


class Thinking(SessionEvent):
    """A computer has begun to think."""


class Ended(SessionEvent):
    """The game has reached an ending that it had not reached before."""


@dataclass(eq=False)
class Session:
    """A game and its two seats: 0 is "me" and 1 is "them". X always starts, so who starts is who has X.

    In the game for four there are four seats, in the order of play.
    """

    game: Game
    seats: list[PlayerSpec] = field(default_factory=lambda: [PERSON, EASIEST])
    x_seat: int = 0
    paused: bool = False
    helped: bool = False  # whether a person has had a hint or taken a move back
    practice: bool = False  # as in `Record`
    movers: list[PlayerSpec | None] = field(
        default_factory=lambda: [None, None]
    )  # who has moved for each side
    to_place: int = 0  # turns that are left of a symmetric setup
    placed: list[int] = field(default_factory=list)
    endings: tuple[int, ...] = ()  # checksums, so that no ending is counted twice
    profile: str = ""  # whose game it is
    friends: Friends | None = None  # two people, by seat
    score: tuple[int, int] = (0, 0)  # their wins so far, if either is a guest
    said: tuple[int, ...] = ()  # checksums of the character's remarks in this game
    clock: Clock | None = None
    times: dict[Node, tuple[float, float]] = field(default_factory=dict)  # the clocks at each node
    looking_back: bool = False  # an earlier position is on show, and no move has been taken back
    forfeiter: str = ""  # the name of the program that forfeited, whoever has its seat since
    rated_against: str = ""  # the character to whom leaving this game would be a loss
    entry: Entry | None = None  # of its ending, until the window is closed
    listeners: list[Callable[[SessionEvent], object]] = field(default_factory=list)

    def emit(self, kind: type[SessionEvent] = Changed) -> None:
        for listener in self.listeners:
            listener(kind(self))

    def seat_of(self, side: int) -> int:
        return side ^ self.x_seat

    def player(self, side: int) -> PlayerSpec:
        return self.seats[self.seat_of(side)]

    @property
    def people(self) -> list[int]:
        """The sides that a person plays."""
        return [side for side in (0, 1) if PERSON in self.seats[self.seat_of(side) :: 2]]

    @property
    def you(self) -> int | None:
        return self.people[0] if len(self.people) == 1 else None

    @property
    def for_four(self) -> bool:
        return len(self.seats) > 2

    def seat_at(self, position: Position) -> int:
        """The one that is to move there."""
        return self.game.rules.seat(position) ^ self.x_seat

    @property
    def mover(self) -> PlayerSpec:
        return self.seats[self.seat_at(self.game.position)]

    @property
    def must_pass(self) -> bool:
        return self.for_four and self.game.rules.is_legal(self.game.position, PASS)

    @property
    def clock_running(self) -> bool:
        """It starts with the first move, and waits while the game is paused or looked through."""
        waiting = self.paused or self.looking_back or self.game.outcome
        return bool(self.clock and self.game.ply and not waiting)

    @property
    def computer_moved_last(self) -> bool:
        before = self.game.node.parent
        return before is not None and self.seats[self.seat_at(before.position)] != PERSON

    def spend(self, seconds: float) -> None:
        """Of the time of the side to move. A computer that is nearly out of time moves at once."""
        side = self.game.position.side
        if self.clock:
            self.clock.add(side, -seconds, 0 if self.person_to_move else _RESERVE)
            if not self.clock.left[side]:
                self.game.run_out(side)
                self._declared()

    @property
    def opponent_seat(self) -> int:
        """The seat that the difficulty control changes."""
        return 0 if self.seats[1] == PERSON != self.seats[0] else 1

    @property
    def opponent(self) -> PlayerSpec:
        return self.seats[self.opponent_seat]

    @property
    def between_friends(self) -> bool:
        return self.seats == [PERSON, PERSON]

    @property
    def friend_ids(self) -> list[str]:
        """The ids of the named players among two people, in the order of their seats."""
        return [one.profile for one in self.friends or () if one.profile is not None]

    @property
    def owners(self) -> list[str]:
        """The ids of the players whose game it is."""
        return self.friend_ids or [self.profile]

    @property
    def counts(self) -> bool:
        """Whether it is a first try: the game has had no ending, or stands at its first."""
        first = not self.endings or (
            self.game.outcome and self.endings[0] == ending_checksum(self.game)
        )
        return bool(first) and not self.practice

    @property
    def learned_player(self) -> PlayerSpec | None:
        """A seated player who plays from learned values; of two, the one to move."""
        side = self.game.position.side
        return next(
            (one for one in (self.player(side), self.player(1 - side)) if one.has_values), None
        )

    @property
    def person_to_move(self) -> bool:
        return self.mover == PERSON and not (self.game.outcome or self.must_pass)

    @property
    def computer_to_move(self) -> bool:
        """It also passes for a person who can take no cube."""
        return not (self.person_to_move or self.game.outcome)

    @property
    def thinking(self) -> bool:
        return self.computer_to_move and not self.paused

    @property
    def untouched(self) -> bool:
        """Whether no person has yet done anything in it."""
        fresh = self.game.root.position == self.game.rules.start or (
            len(self.placed),
            self.you,
        ) == (1, 1)
        return fresh and self.undo_ply is None and not self.game.node.children

    @property
    def left_open(self) -> bool:
        """Whether there is a game or a position in it that has not been played to its end."""
        return bool(self.game.root.children or not self.untouched) and not self.game.result

    @property
    def undo_ply(self) -> int | None:
        """Back to a person's last turn, taking the computer's reply with it."""
        return next(filter(self._is_stop, reversed(range(self.game.ply))), None)

    @property
    def redo_ply(self) -> int | None:
        ply = self.game.ply
        last = self.game.main_line[-1].ply
        return next(filter(self._is_stop, range(ply + 1, last)), last) if ply < last else None

    def refusal(self) -> Reason | None:
        if self.game.outcome:
            return AppProblem.GAME_OVER
        if self.paused and self.clock:
            return AppProblem.CLOCK_STOPPED
        return (
            None
            if self.person_to_move
            else AppProblem.PAUSED
            if self.paused
            else AppProblem.COMPUTERS_TURN
        )

    def play(self, move: int) -> None:
        side = self.game.position.side
        replayed = bool(self.game.node.children)
        if self.clock and not self.game.ply:
            self.times[self.game.node] = self.clock.left
        self.game.play(move)
        if self.clock:
            if self.game.ply > 1:
                self.clock.add(side, self.clock.increment)
            self.times[self.game.node] = self.clock.left
        self._note_mover(side)
        self.looking_back = False
        self.helped |= replayed and bool(self.people)
        self.paused = False
        self._note_ending()
        self.emit(Moved)

    def forfeit(self, name: str, why: str) -> None:
        """The program of that name, which is to move, loses."""
        self.forfeiter = name
        self._note_mover(self.game.position.side)
        self.game.forfeit(why)
        self._declared()

    def resign(self, side: int) -> None:
        if (
            not self.game.outcome
        ):  # a computer or a clock may have ended it while the question was open
            self.game.resign(side)
            self._declared()

    def agree_draw(self) -> None:
        if not self.game.outcome:
            self.helped |= bool(self.game.node.children)  # moves were taken back to get here
            self.game.agree_draw()
            self._declared()

    def _note_mover(self, side: int) -> None:
        same = self.movers[side] in (None, self.player(side))
        self.movers[side] = self.player(side) if same else PlayerSpec(Kind.SEVERAL)

    def _declared(self) -> None:
        self._note_ending()
        self.emit()

    def open_cells(self) -> list[int]:
        return (
            open_cells(self.game.rules, self.game.position)
            if self.to_place and self.person_to_move
            else []
        )

    def place(self, cell: int) -> None:
        if reason := setup_refusal(self.game.rules, self.game.position, cell):
            raise InputError(reason)
        self._place(cell)
        self.emit()

    def go_to(self, ply: int | None) -> None:
        """Show the position after that many plies. Unlike an undo, this stops the clocks."""
        self._step_to(ply, looking=True)

    def _step_to(self, ply: int | None, looking: bool) -> None:
        if ply is None:
            return
        game = self.game
        if self.clock and not game.node.children:
            self.times[game.node] = self.clock.left  # so that coming back gives no time away
        game.go_to(ply)
        if self.clock:
            self.clock.restore(self.times.get(game.node))
        self.looking_back = looking and bool(game.node.children)
        # A computer that moved at once would wipe out the moves that are being looked through.
        self.pause(self.computer_to_move and bool(game.node.children or not self.people))

    @property
    def can_undo(self) -> bool:
        return self.undo_ply is not None or bool(self._setup_turns())

    def _setup_turns(self) -> list[int]:
        """A person's, until play has begun."""
        return (
            []
            if self.game.root.children
            else [turn for turn in range(len(self.placed)) if turn % 2 in self.people]
        )

    def undo(self) -> None:
        """Before play has begun, this takes the setup back to a person's last turn in it."""
        if not (turns := self._setup_turns()):
            self._step_to(self.undo_ply, looking=False)
            return
        kept = self.placed[: turns[-1]]
        self.to_place = self.to_place + len(self.placed)
        self.game = Game(self.game.rules)
        self.placed = []
        for cell in kept:
            self._place(cell)
        self.pause(False)

    def redo(self) -> None:
        self._step_to(self.redo_ply, self.looking_back)

    def pause(self, paused: bool) -> None:
        self.paused = paused
        self.emit()

    def set_seat(self, seat: int, player: PlayerSpec) -> None:
        self.seats[seat] = player
        self.pause(self.paused and (self.computer_to_move or self.clock is not None))

    def note_help(self) -> None:
        self.helped |= not self.game.outcome
        self.emit()

    def _is_stop(self, ply: int) -> bool:
        node = self.game.main_line[ply]
        return not self.people or (
            self.seats[self.seat_at(node.position)] == PERSON and node.children[0].move != PASS
        )

    def _place(self, cell: int) -> None:
        self.game = Game(self.game.rules, placed(self.game.rules, self.game.position, cell))
        self.placed.append(cell)
        self.to_place -= 1

    def _note_ending(self) -> None:
        if self.game.outcome and (checksum := ending_checksum(self.game)) not in self.endings:
            self.endings += (checksum,)
            if (
                self.between_friends
                and self.counts
                and (winner := self.game.outcome.winner) is not None
            ):
                self.score = (
                    self.score[0] + (self.seat_of(winner) == 0),
                    self.score[1] + self.seat_of(winner),
                )
            self.emit(Ended)
