"""The program without its window. Tests reach its services only through here."""

import time

from game.home import Home
from game.rules.notation import move_name, parse_move
from game.sitting import Sitting


class Program:
    def __init__(self, folder, services=None):
        self._services = services or Home(folder)
        self._games = self._services.host

    @classmethod
    def of(cls, app):
        """For a window that the program has opened by itself."""
        return cls(None, app.home)

    # What it shows.

    preferences = property(lambda self: self._services.preferences)
    progress = property(lambda self: self._services.progress)
    library = property(lambda self: self._services.library)
    history = property(lambda self: self._services.archive)
    notices = property(lambda self: self._services.notices.items)
    trainer = property(lambda self: self._services.trainer)
    training = property(lambda self: self._services.training)
    attempt = property(lambda self: self._services.attempt)
    busy = property(lambda self: self._services.busy)
    thinking = property(lambda self: self._games.thinking)
    session = property(lambda self: self._games.sitting)
    match = property(lambda self: self.session.match)
    seats = property(lambda self: [str(seat) for seat in self.session.seats])
    players = property(lambda self: [str(self.session.player(side)) for side in (0, 1)])
    messages = property(lambda self: [notice.text for notice in self.notices])
    problems = property(lambda self: [notice.text for notice in self.notices if notice.problem])
    record = property(lambda self: self._games.record().text())
    open_cells = property(lambda self: self._games.choosable())

    @property
    def moves(self):
        return [move_name(self.match.game, move) for move in self.match.moves[: self.match.ply]]

    @property
    def plan(self):
        return self._services.plan

    @plan.setter
    def plan(self, plan):
        self._services.plan = plan

    def session_of(self, name):
        return self._games.sittings[name]

    # What a person can do.

    def move(self, *moves):
        """Each is a name or a number, and is played for whichever side is to move."""
        for move in moves:
            named = isinstance(move, str)
            self._games.play(parse_move(self.match.game, self.match.position, move) if named else move)

    def set_up(self, match, seats=("person", "level:1")):
        self._games.put(Sitting(match, list(seats)))

    def switch(self, name):
        self._games.switch(name)

    def new_game(self, seats=None):
        self._games.new_game(seats)

    def challenge(self, name, opponent):
        self._games.challenge(name, opponent)

    def set_seat(self, seat, player):
        self._games.seat(seat, player)

    def set_level(self, level):
        self._games.set_level(level)

    def set_starts(self, starts):
        self._games.set_starts(starts)

    def undo(self):
        self._games.undo()

    def redo(self):
        self._games.redo()

    def go_to(self, ply):
        self._games.go_to(ply)

    def pause(self, paused):
        self._games.pause(paused)

    def open_record(self, record):
        self._services.open_record(record)

    def train(self, name):
        return self._services.train(name)

    def delete_agent(self, agent_id):
        self._services.delete_agent(agent_id)

    # Time.

    def tick(self, animating=False):
        """True if a computer moved."""
        self._services.poll()
        return self._games.advance(10, not animating)

    def until(self, condition):
        deadline = time.monotonic() + 60  # only so that a hang ends
        while not condition():
            assert time.monotonic() < deadline, f"never happened; the notices are {self.messages}"
            self.tick()
            time.sleep(0.001)

    def settle(self):
        self.until(lambda: not self.thinking)

    def save(self):
        """Until all background work is done. No computer moves meanwhile."""
        self._services.save_changes()
        while self.busy:
            self._services.poll()
            time.sleep(0.0002)

    def close(self):
        self._services.close()
