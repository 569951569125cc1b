"""Runs the three games for the window: takes moves, asks computers for theirs, and keeps it all saved."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Final

from ai.errors import InputError
from ai.players.base import Budget, ForfeitError, Turn
from ai.rules import is_small
from game import placing
from game.coach.facts import losing_line
from game.desk import Desk, Step
from game.match import Match
from game.notices import Notices
from game.record import Record
from game.rules import GAMES, game_named
from game.rules.grid import GridGame
from game.seating import Seating
from game.sitting import AGENT, EASY, PERSON, Sitting
from game.store.library import Library
from game.store.preferences import PACES, WARNED_LEVELS, Preferences
from game.store.saved import SavedGames
from game.thinker import Thinker
from game.worker import Worker

_REPLY_PAUSE: Final = 0.25  # an instant reply is hard to follow
_NEEDS_NO_FILE: Final = "minimuddled"


class Host(Desk):
    def __init__(
        self, folder: Path, preferences: Preferences, library: Library, saver: Worker, notices: Notices
    ) -> None:
        self._preferences = preferences
        self._notices = notices
        self._thinker = Thinker[int]()
        self._waited = 0.0
        self._saved = SavedGames(folder, saver, notices)
        self.sittings = {name: self._saved.load(game) for name, game in GAMES.items()}
        super().__init__(Match(GAMES[preferences.game]))
        self.sitting = self.sittings[preferences.game]
        self.seating = Seating(library)
        self.on_finish: Callable[[Sitting], None] = lambda sitting: None
        self.on_shelve: Callable[[Record], Callable[[], None]] = lambda record: lambda: None

    @property
    def thinking(self) -> bool:
        return self.sitting.computer_to_move and not self.sitting.paused

    def describe(self, player: str) -> tuple[str, str]:
        return self.seating.describe(player, self.game)

    def record(self, sitting: Sitting | None = None) -> Record:
        sitting = sitting or self.sitting
        x, o = (
            f"{self.describe(name)[0]} (agent)" if name.startswith(AGENT) else name for name in sitting.names
        )
        return Record(
            sitting.match, (x, o), time.strftime("%Y-%m-%d %H:%M"), sitting.helped, sitting.practice
        )

    def refusal(self) -> str:
        sitting = self.sitting
        if sitting.match.outcome:
            return "the game is over: play a rematch, or undo"
        if sitting.person_to_move:
            return ""
        name = self.describe(sitting.player(sitting.match.position.side))[0]
        return f"it is {name}'s turn" + ", and the game is paused" * sitting.paused

    def choosable(self) -> set[int]:
        if self.sitting.to_place and self.sitting.person_to_move:
            return set(placing.open_cells(self.game, self.sitting.match.position))
        return super().choosable()

    def warning(self, move: int) -> str:
        gentle = self.sitting.level in WARNED_LEVELS or len(self.sitting.people) == 2
        wanted = {"on": True, "off": False, "auto": gentle}[self._preferences.warning]
        return losing_line(self.sitting.match, move) if wanted else ""

    def touch(self, cell: int) -> bool:
        if not self.sitting.to_place:
            return False
        if reason := placing.refusal(self.game, self.sitting.match.position, cell):
            raise InputError(reason)
        self.sitting.place(cell)
        self._changed([])
        return True

    def switch(self, game: str) -> None:
        if game != self._preferences.game:
            self.put(self.sittings[game])

    def play(self, move: int) -> None:
        self.sitting.note_mover()
        super().play(move)
        self._note_ending()

    def undo(self) -> None:
        if self.sitting.undo_ply is None and self.sitting.take_back_cube():
            self._changed([])
        else:
            self.go_to(self.sitting.undo_ply)

    def redo(self) -> None:
        self.go_to(self.sitting.redo_ply)

    def note_help(self) -> None:
        if not self.sitting.match.outcome:
            self.sitting.helped = True
            self._save(self.sitting)

    def pause(self, paused: bool) -> None:
        self.sitting.paused = paused
        self._thinker.cancel()
        self._save(self.sitting)

    def new_game(self, seats: list[str] | None = None) -> None:
        new = self._rematch()
        new.seats = seats or new.seats
        self.replace(new, "A new game has begun.")

    def challenge(self, game: str, opponent: str) -> None:
        """A fresh game between the user and that opponent."""
        self.switch(game)
        self.new_game([PERSON, opponent])

    def take_up(self, record: Record, words: str, opponent: str | None = None) -> None:
        """Go on with that game, on the user's old side or else to move. The opponent stays unless named."""
        match, old = record.match, self.sittings[record.match.game.name]
        side = match.position.side if record.you is None else record.you
        seats = [PERSON, opponent or old.seats[old.opponent_seat]]
        self.replace(Sitting(match, seats, side, practice=True), words)

    def replace(self, sitting: Sitting, words: str) -> None:
        """An unfinished game that makes way is kept in the list of games, and offered back."""
        old = self.sittings[sitting.match.game.name]
        self.put(sitting)
        if old.left_open:
            take_out = self.on_shelve(self.record(old).whole())

            def go_back() -> None:
                take_out()
                self.replace(old, "The old game is back.")

            self._notices.say(words, ("Back to the other one", go_back))

    def put(self, sitting: Sitting) -> None:
        self._preferences.game = sitting.match.game.name
        self.sitting = self.sittings[self._preferences.game] = sitting
        self._changed([])

    def seat(self, seat: int, player: str) -> None:
        self.sitting.seats[seat] = player
        self.sitting.paused &= self.sitting.computer_to_move
        self._thinker.cancel()
        self._save(self.sitting)

    def set_level(self, level: int, everywhere: bool = False) -> None:
        self.seat(self.sitting.opponent_seat, f"level:{level}")
        for other in self.sittings.values() if everywhere else ():
            if other.level:
                other.seats[other.opponent_seat] = f"level:{level}"
                self._save(other)

    def set_starts(self, starts: str) -> None:
        self._preferences.starts = starts
        sitting = self.sitting
        # It counts at once if no person has moved yet, and otherwise from the next game.
        if starts != "alternate" and sitting.people and sitting.untouched:
            self.put(self._rematch())

    def advance(self, seconds: float, board_at_rest: bool) -> bool:
        """Let a computer think, and play its move once the board is still. True if anything changed."""
        sitting, match = self.sitting, self.sitting.match
        if not self.thinking:
            return False
        side = match.position.side
        player = sitting.player(side)
        think = partial(self._think, player, match.game, match.turn, bool(sitting.to_place))
        self._thinker.ask((sitting, match.ply, player), think)
        self._waited += seconds * board_at_rest
        pause = _REPLY_PAUSE if sitting.people else PACES[self._preferences.pace][0]
        if not board_at_rest or self._waited < pause * (3 if sitting.to_place else 1):
            return False
        try:
            choice = self._thinker.collect()
        except ForfeitError as error:
            match.forfeit = str(error)
            self._changed([])
            self._note_ending()
            return True
        except Exception as error:
            stand_in = (
                PERSON
                if player == _NEEDS_NO_FILE
                else _NEEDS_NO_FILE
                if player.startswith(("level", "master"))
                else EASY
            )
            self._notices.fail(error, f"{self.describe(stand_in)[0]} takes that seat.")
            self.seat(sitting.seat_of(side), stand_in)
            return True
        if choice is not None and not self.touch(choice):
            self.play(choice)
        return choice is not None

    def close(self) -> None:
        self._thinker.close()
        self.seating.close()

    def _think(self, player: str, game: GridGame, turn: Turn, is_placing: bool, budget: Budget) -> int:
        if is_placing:
            return placing.choose_cell(game, turn.position, player not in ("random", EASY))
        return self.seating.hire(player, game).choose(turn, budget)

    def _rematch(self) -> Sitting:
        preferences, large = self._preferences, not is_small(self.game)
        game = game_named(self.game.name, "fill" if large and preferences.fill_wins else "standard")
        return self.sitting.rematch(preferences.starts, game, preferences.setup_cubes * large)

    def _note_ending(self) -> None:
        sitting, match = self.sitting, self.sitting.match
        if match.outcome and sitting.ended_with != match.moves:
            sitting.ended_with = list(match.moves)
            self.on_finish(sitting)
            sitting.practice = True
            self._save(sitting)

    def _changed(self, steps: list[Step]) -> None:
        self._thinker.cancel()
        self._waited = 0.0
        self._save(self.sitting)
        super()._changed(steps)

    def _save(self, sitting: Sitting) -> None:
        self._saved.save(sitting, self.record(sitting))
