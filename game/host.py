"""Runs the three games for the window: takes moves, asks computers for theirs, and keeps it all saved."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np

from ai.errors import InputError
from ai.models.policy import Policy
from ai.players.base import Player
from ai.players.policy import PolicyPlayer
from ai.rules import Position
from game import sitting as sittings
from game.match import Match
from game.notices import Notices
from game.roster import describe, make_player
from game.rules import GAMES
from game.rules.grid import GridGame
from game.sitting import AGENT, EASY, PERSON, Sitting
from game.store.documents import Document
from game.store.library import Library
from game.store.preferences import PACES, Preferences
from game.thinker import Thinker
from game.worker import Worker

_REPLY_PAUSE: Final = 0.25  # an instant reply is hard to follow


class Step(NamedTuple):
    """One move for the picture to catch up with."""

    before: Position
    move: int
    backwards: bool = False


class Host:
    def __init__(
        self, folder: Path, preferences: Preferences, library: Library, saver: Worker, notices: Notices
    ) -> None:
        self._preferences = preferences
        self._library = library
        self._saver = saver
        self._notices = notices
        self._thinker = Thinker()
        self._waited = 0.0
        self._files = {
            name: Document(
                folder / f"{name}.json", f"The saved {game.title} game", sittings.VERSION, notices.warn
            )
            for name, game in GAMES.items()
        }
        self.sittings = {
            name: self._files[name].load(partial(Sitting.from_json, game=game)) or Sitting(Match(game))
            for name, game in GAMES.items()
        }
        # Told of each change to the board: the steps that lead to it, or none if it should jump.
        self.on_change: Callable[[list[Step]], None] = lambda steps: None
        self.on_finish: Callable[[Sitting], None] = lambda sitting: None

    @property
    def sitting(self) -> Sitting:
        return self.sittings[self._preferences.game]

    @property
    def game(self) -> GridGame:
        return self.sitting.match.game

    @property
    def thinking(self) -> bool:
        return self.sitting.computer_to_move and not self.sitting.paused

    def switch(self, game: str) -> None:
        if game != self._preferences.game:
            self._preferences.game = game
            self._changed([])

    def play(self, move: int) -> None:
        match = self.sitting.match
        step = Step(match.position, move)
        match.play(move)
        self.sitting.paused = False
        self._changed([step])
        if match.outcome:
            self.on_finish(self.sitting)

    def go_to(self, ply: int | None) -> None:
        match = self.sitting.match
        if ply is None or ply == match.ply:
            return
        back = ply < match.ply
        plies = range(match.ply - 1, ply - 1, -1) if back else range(match.ply, ply)
        steps = [Step(match.positions[at], match.moves[at], back) for at in plies]
        self.sitting.go_to(ply)
        self._changed(steps if len(steps) <= 2 else [])

    def undo(self) -> None:
        self.go_to(self.sitting.undo_ply)

    def redo(self) -> None:
        self.go_to(self.sitting.redo_ply)

    def pause(self, paused: bool) -> None:
        self.sitting.paused = paused
        self._thinker.cancel()
        self._save(self.sitting)

    def new_game(self, seats: list[str] | None = None) -> None:
        old = self.sitting
        new = old.rematch(self._preferences.starts)
        new.seats = seats or new.seats
        self._put(new)
        if old.match.moves and not old.match.outcome:
            self._notices.say("A new game has begun.", ("Back to the old one", partial(self._put, old)))

    def challenge(self, game: str, opponent: str) -> None:
        """A fresh game between the user and that opponent."""
        self.switch(game)
        self.new_game([PERSON, opponent])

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
        match = self.sitting.match
        # It counts at once if no person has moved yet, and otherwise from the next game.
        if (
            starts != "alternate"
            and self.sitting.people
            and self.sitting.undo_ply is None
            and match.ply == len(match.moves)
        ):
            self._put(self.sitting.rematch(starts))

    def describe(self, player: str) -> tuple[str, str]:
        if player == PERSON:
            return "Person", "someone at this computer"
        if not player.startswith(AGENT):
            return describe(player, self.game)
        agent_id = player.removeprefix(AGENT)
        return self._library[
            agent_id
        ].card.name if agent_id in self._library else "Missing agent", "your agent"

    def advance(self, seconds: float, board_at_rest: bool) -> bool:
        """Let a computer think, and play its move once the board is still. True if anything changed."""
        sitting, match = self.sitting, self.sitting.match
        if not self.thinking:
            return False
        side = match.position.side
        player = sitting.player(side)
        self._thinker.ask((sitting, match.ply, player), partial(self.hire, player, match.game), match.turn)
        self._waited += seconds * board_at_rest
        if not board_at_rest or self._waited < (
            _REPLY_PAUSE if sitting.people else PACES[self._preferences.pace][0]
        ):
            return False
        try:
            move = self._thinker.collect()
        except Exception as error:
            stand_in = PERSON if player == EASY else EASY
            self._notices.fail(error, f"{self.describe(stand_in)[0]} takes that seat.")
            self.seat(sitting.seat_of(side), stand_in)
            return True
        if move is not None:
            self.play(move)
        return move is not None

    def policy_of(self, player: str, game: GridGame) -> Policy:
        """Of a player who has one. As slow as `hire`."""
        hired = self.hire(player, game)
        assert isinstance(hired, PolicyPlayer)
        return hired.policy

    def hire(self, player: str, game: GridGame) -> Player:
        """Slow when it has a file to read, so call it off the main thread."""
        rng = np.random.default_rng()
        if not player.startswith(AGENT):
            return make_player(player, game, rng)
        agent = self._library.load(player.removeprefix(AGENT))
        if agent.card.game != game.name:
            raise InputError(f"{agent.card.name} does not play {game.title}")
        return PolicyPlayer(agent.policy, rng)

    def close(self) -> None:
        self._thinker.close()

    def _put(self, sitting: Sitting) -> None:
        self._preferences.game = sitting.match.game.name
        self.sittings[self._preferences.game] = sitting
        self._changed([])

    def _changed(self, steps: list[Step]) -> None:
        self._thinker.cancel()
        self._waited = 0.0
        self._save(self.sitting)
        self.on_change(steps)

    def _save(self, sitting: Sitting) -> None:
        self._saver.submit(partial(self._files[sitting.match.game.name].save, sitting.to_json()))
