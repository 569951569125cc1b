"""Turns a session into what its board's file holds, and back."""

from dataclasses import asdict
from typing import Literal

from ...bridge import FileProblem, InputError, printable
from ...coach.teaching import Patience
from ...formats.schemas import SavedGame
from ...players.spec import LADDER, PERSON, PlayerSpec, parse_seat, recognised
from ...rules import (
    CATALOGUE,
    MARKS,
    Ending,
    Game,
    GridRules,
    Outcome,
    move_name,
    parse_position,
    position_text,
    rules_named,
)
from ...rules.clock import Clock
from .eligibility import Eligibility
from .seats import Seats
from .session import SEVERAL, Session
from .setup import Setup


def saved_game(session: Session) -> SavedGame:
    game = session.game
    seats = session.seats
    clock = session.clock
    return SavedGame(
        game=game.rules.name,
        variant=game.rules.variant,
        start=position_text(game.rules, game.root.position),
        moves=[move_name(game.rules, move) for move in game.moves],
        ply=game.ply,
        forfeit=game.declared.detail if game.declared else "",
        forfeiter=session.forfeiter,
        conceded=_conceded(game.declared),
        out_of_time=bool(game.declared and game.declared.reason is Ending.TIME),
        seats=tuple(str(_harmless(player)) for player in seats.players),
        movers=tuple(seat.mover.stored_name if seat.mover else "" for seat in seats.by_side),
        my_mark="O" if seats.swapped else "X",
        friends=seats.friends,
        score=(seats[0].wins, seats[1].wins),
        placed=list(session.setup.cells),
        to_place=session.setup.turns_left,
        clock=(clock.start, clock.increment, clock.left) if clock else None,
        times=tuple(map(session.times.get, game.main_line)) if clock else (),
        paused=session.paused,
        profile=session.profile,
        said=session.said,
        teaching=session.teaching is not None,
        **asdict(session.eligibility),
    )


def _conceded(outcome: Outcome | None) -> Literal["", "X", "O", "both"]:
    if not outcome or outcome.reason is Ending.FORFEIT:
        return ""
    if outcome.winner is None:
        return "both"
    return "X" if outcome.winner else "O"


def _harmless(player: PlayerSpec) -> PlayerSpec:
    """Return a person in place of a program, since a command is never taken from a file."""
    return PERSON if player.runs_code else player


def restored(name: str, saved: SavedGame) -> Session:
    """Return the session saved for that board. Raises InputError if it breaks the rules."""
    rules = rules_named(name, saved.variant)
    if not _is_consistent(saved, rules):
        raise InputError(FileProblem.DAMAGED)
    game = _replayed(saved, rules)
    waits_for_person = bool(saved.clock and saved.moves and not game.result)
    return Session(
        game,
        _seats(saved),
        Setup(saved.to_place, tuple(saved.placed)),
        Eligibility(saved.helped, saved.practice, saved.endings, saved.rated_against),
        profile=saved.profile,
        paused=saved.paused or waits_for_person,
        looking_back=bool(game.result and game.node.children),
        clock=Clock(*saved.clock) if saved.clock else None,
        times={node: left for node, left in zip(game.main_line, saved.times, strict=False) if left},
        said=saved.said,
        teaching=Patience() if saved.teaching else None,
        forfeiter=saved.forfeiter,
    )


def _is_consistent(saved: SavedGame, rules: GridRules) -> bool:
    most_turns = 0 if saved.moves else 2 * CATALOGUE[rules.name].setup_cubes
    return (
        saved.game == rules.name
        and saved.to_place <= most_turns
        and all(cell < rules.cells for cell in saved.placed)
        and len(saved.seats) == rules.seats
        and (saved.my_mark == "X" or not rules.has_partners)
        and saved.rated_against in ("", *LADDER)
    )


def _replayed(saved: SavedGame, rules: GridRules) -> Game:
    game = Game(rules, parse_position(rules, saved.start))
    for move in saved.moves:
        game.play_text(move)
    if saved.forfeit:
        game.forfeit(printable(saved.forfeit, len(saved.forfeit)))
    elif saved.conceded == "both":
        game.agree_draw()
    elif saved.conceded:
        lose = game.run_out if saved.out_of_time else game.resign
        lose(MARKS.index(saved.conceded))
    game.go_to(saved.ply)
    return game


def _seats(saved: SavedGame) -> Seats:
    players = (_harmless(parse_seat(name)) for name in saved.seats)
    seats = Seats.around(players, MARKS.index(saved.my_mark)).with_friends(saved.friends)
    for seat, name in zip(seats.by_side, saved.movers, strict=True):
        mover = (recognised(name) or SEVERAL) if name else None
        seats = seats.changed(seat.number, mover=mover, wins=saved.score[seat.number])
    return seats
