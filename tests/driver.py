"""The program without its window. Tests reach its services only through here."""

import os
import time

from game.app.play.seats import Seats
from game.app.play.session import Session
from game.app.services import Services
from game.players.spec import parse_seat
from game.rules.notation import move_name

PATIENCE = float(os.environ.get("PATIENCE", 60))  # seconds; only a failing test waits this long


class Program:
    def __init__(self, folder, services=None):
        self._services = services or Services(folder)
        self._sessions = self._services.sessions

    @classmethod
    def of(cls, app):
        """For a window that the program has opened by itself."""
        return cls(None, app.services)

    # What it shows.

    preferences = property(lambda self: self._services.preferences)
    progress = property(lambda self: self._services.progress)
    library = property(lambda self: self._services.library)
    history = property(lambda self: self._services.history)
    notices = property(lambda self: self._services.notices.items)
    trainer = property(lambda self: self._services.lab.trainer)
    experiments = property(lambda self: self._services.experiments)
    training = property(lambda self: self._services.lab.training)
    busy = property(lambda self: self._services.tasks.busy())
    session = property(lambda self: self._sessions.current)
    thinking = property(lambda self: self.session.thinking)
    game = property(lambda self: self.session.game)
    opponent = property(lambda self: str(self.session.opponent))
    profiles = property(lambda self: self._services.profiles)
    achievements = property(lambda self: self._services.achievements)
    speech = property(lambda self: self._services.chatter.line(self.session))
    seats = property(lambda self: [str(player) for player in self.session.seats.players])
    players = property(lambda self: [str(seat.player) for seat in self.session.seats.by_side])
    messages = property(lambda self: [notice.text for notice in self.notices])
    problems = property(lambda self: [notice.text for notice in self.notices if notice.problem])
    record = property(lambda self: self._sessions.record(self.session).text())
    message = property(lambda self: self._services.messages.outgoing())
    choices = property(lambda self: self._sessions.new_games.choices)
    names = property(lambda self: self._sessions.names(self.session))
    score = property(lambda self: self._sessions.score(self.session))
    open_cells = property(lambda self: self.session.open_cells())

    @property
    def past_games(self):
        self._services.tasks.wait("history")
        games = (
            one
            for key, games in self.history.index.lists.items()
            if key[2] == "all"
            for one in games
        )
        return sorted(games, key=lambda one: one.path)

    def standing(self, game, character):
        self._services.tasks.wait("history")
        return self.achievements.standings[game, character]

    @property
    def moves(self):
        return [move_name(self.game.rules, move) for move in self.game.moves[: self.game.ply]]

    @property
    def plan(self):
        return self._services.lab.plan

    @plan.setter
    def plan(self, plan):
        self._services.lab.plan = plan

    def session_of(self, name):
        return self._sessions.all[name]

    def agent(self, agent_id):
        return self.library.loader(agent_id)()

    def listen(self, listener):
        self._sessions.listeners.append(listener)

    # What a person can do.

    def move(self, *moves):
        """Each is a name or a number, and is played for whichever side is to move."""
        for move in moves:
            self.session.play(self.session.game.parse(move) if isinstance(move, str) else move)

    def set_up(self, game, seats=("person", "balsa")):
        self._sessions.put(Session(game, Seats.around(map(parse_seat, seats))))

    def switch(self, name):
        self._sessions.switch(name)

    def new_game(self, seats=()):
        self._sessions.begin(
            self.preferences.game,
            list(map(parse_seat, seats or self.seats)),
            self.session.seats.friends,
        )
        self._agree_to_leave()

    def challenge(self, name, opponent):
        self._sessions.challenge(name, parse_seat(opponent))
        self._agree_to_leave()

    def begin(self, name, seats, terms, friends=None):
        self._sessions.begin(name, list(map(parse_seat, seats)), friends, terms)
        self._agree_to_leave()

    def rematch(self):
        self._sessions.rematch()

    def accept(self, challenge):
        self._sessions.accept(challenge)
        self._agree_to_leave()

    def _agree_to_leave(self):
        if leaving := self._sessions.take_leaving():
            leaving.proceed()

    def choose(self, **changes):
        self._sessions.new_games.choose(**changes)

    def game_going(self, profile, game):
        return self._sessions.game_going(profile, game)

    def set_seat(self, seat, player):
        self.session.set_seat(seat, parse_seat(player))

    def set_opponent(self, player):
        self.set_seat(self.session.seats.opponent.number, player)

    def undo(self):
        self.session.undo()

    def redo(self):
        self.session.redo()

    def go_to(self, ply):
        self.session.go_to(ply)

    def pause(self, paused):
        self.session.pause(paused)

    def paste(self, text):
        self._services.opener.paste(text)
        self._agree_to_leave()

    def open_record(self, record):
        self._sessions.take_up(record, "Opened.")
        self._agree_to_leave()

    def train(self, name):
        return self._services.lab.train(name)

    def delete_agent(self, agent_id):
        self._services.lab.delete_agent(agent_id)

    # Time.

    def tick(self, animating=False):
        """True if a computer moved. Notices do not age."""
        self._services.tasks.poll()
        return self._services.computers.tick(10, animating)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE  # only so that a hang ends
        while not condition():
            assert time.monotonic() < deadline, f"never happened; the notices are {self.messages}"
            self.tick()
            time.sleep(0.001)

    def settle(self):
        self.until(lambda: not self.thinking)

    def save(self):
        """Until all background work is done. No computer moves meanwhile."""
        self._services.save_changes()
        self._services.tasks.wait()

    def close(self):
        self._services.tasks.wait("history")
        self._services.close()
