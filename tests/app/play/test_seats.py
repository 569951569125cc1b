"""Who sits where, and the setup that comes before play."""

import pytest

from game.app.play.seats import Seats
from game.app.play.setup import Setup
from game.formats.schemas import Person
from game.players.spec import LADDER, PERSON

OAK = LADDER["oak"]
PINE = LADDER["pine"]


@pytest.mark.parametrize(("first_side", "players"), [(0, [PERSON, OAK]), (1, [OAK, PERSON])])
def test_a_side_is_found_whichever_seat_starts(first_side, players):
    seats = Seats.around([PERSON, OAK], first_side)
    assert [seats.of(side).player for side in (0, 1)] == players
    assert [seats.in_turn(turn).player for turn in (0, 1)] == players
    assert (seats.opponent.player, seats.swapped) == (OAK, first_side == 1)


def test_partners_share_a_side_and_move_in_the_order_of_their_seats():
    seats = Seats.around([PERSON, OAK, PINE, PERSON])
    assert [seat.player for seat in seats.team(0)] == [PERSON, PINE]
    assert [seats.in_turn(turn).number for turn in range(4)] == [0, 1, 2, 3]
    assert not seats.between_friends


def test_a_name_stays_with_its_seat_and_a_change_leaves_the_old_seats_alone():
    friends = Person("Ann", "a"), Person("Ben")
    seats = Seats.around([PERSON, PERSON], first_side=1).with_friends(friends)
    assert (seats.of(1).name, seats.of(1).profile, seats.friends) == ("Ann", "a", friends)
    assert seats.changed(0, player=OAK).opponent.number == 0
    assert seats.between_friends


@pytest.mark.parametrize(
    ("sides", "earlier"), [([0], Setup(2, (0, 1))), ([1], Setup(3, (0,))), ([], None)]
)
def test_a_setup_is_taken_back_to_a_persons_last_turn(sides, earlier):
    assert Setup(4).after(0).after(1).after(2).taken_back(sides) == earlier
