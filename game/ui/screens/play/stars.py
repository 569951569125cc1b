"""What a character's stars ask for, and the wood that three of them win."""

from functools import partial
from typing import Final

from ....app.people.achievements import Standing, StarHunt
from ....app.people.stars import Goal, goals_of
from ....app.play.seats import Seat
from ....app.services import Services
from ....players.spec import LADDER
from ....text.translation import tr
from ...blocks import Block, column, fixed, paragraph, place_middle, row
from ...board import art
from ...context import Ui
from ...controls import Part
from ...faces import wood_of
from ...layout import Area
from ...metrics import Height, Icon, Space
from ...routes import Go, Route
from ...theme import BUTTON, GOLD, LARGE, STRONG, Colour
from ...widgets.buttons import button
from ...widgets.dialogs import dialog
from ...widgets.forms import switch_block
from .cards import pictured

_CUBE: Final = 72
_ROW_SHARES: Final = (4, 1)  # a goal, and its button


def goal_block(
    ui: Ui, goal: Goal, star: Colour, ink: Colour, new: bool = False, wide: bool = True
) -> Block:
    """Return a star of that colour, beside what it asks for."""
    style = BUTTON if new else LARGE
    words = paragraph(ui, goal.words(), style if wide else STRONG, ink)
    tag = ui.width(tr("New!"), BUTTON) + Space.SMALL if new and wide else 0

    def height(width: float) -> float:
        return max(Height.ROW, words.height(width - Icon.LARGE - Space.SMALL - tag) + Space.TIGHT)

    def draw(area: Area) -> None:
        centre = area.cut_left(Icon.LARGE, Space.SMALL).center
        ui.icon("star", centre, Icon.LARGE if new else Icon.MEDIUM, star)
        if tag:
            ui.text(tr("New!"), area.cut_right(tag), BUTTON, ink, "right")
        place_middle(area, words, area.w)

    return Block(height, draw)


def open_stars(ui: Ui, services: Services, go: Go, game: str, character: str) -> None:
    """Open a dialog with that character's stars, a game for each missing one, and its wood."""
    name = services.sessions.describe(LADDER[character])[0]

    def play(goal: Goal) -> None:
        ui.close()
        services.sessions.accept(StarHunt.of(game, character, goal).challenge)
        go(Route.PLAY)

    def goal_row(number: int, goal: Goal, earned: bool) -> Block:
        def draw_action(area: Area) -> None:
            place = area.middle(area.w, Height.CONTROL)
            if earned:
                ui.icon("tick", place.center, Icon.NORMAL, ui.theme.good)
                ui.mention(Part(f"stars:{number}", "label", tr("Earned"), place))
            else:
                button(ui, f"stars:{number}", place, tr("Play"), partial(play, goal))

        words = goal_block(ui, goal, GOLD if earned else ui.theme.chosen, ui.theme.text)
        return row([words, fixed(Height.CONTROL, draw_action)], _ROW_SHARES)

    def draw(ui: Ui) -> None:
        achievements = services.achievements
        standing = achievements.standings[game, character] if achievements else Standing()
        goals = goals_of(game, character)
        rows = [goal_row(star.value, goal, star in standing.stars) for star, goal in goals.items()]
        won = achievements is not None and character in achievements.woods()
        content = column([column(rows), _wood(ui, services, character, name, won)], Space.WIDE)
        dialog(ui, tr("Stars against {name}", name=name), content)

    ui.open(draw, "close")


def _wood(ui: Ui, services: Services, character: str, name: str, won: bool) -> Block:
    """Return a cube of the character's wood, and once that is won a switch for it."""
    new_games = services.sessions.new_games

    def draw_cube(area: Area) -> None:
        ui.stamp(art.cube(ui.pixels(area.w), 0, wood=wood_of(character)), area.center)

    def change(on: bool) -> None:
        new_games.choose(wood=character if on else "")

    if not won:
        words = tr("Three stars win you {name}'s wood for your cubes.", name=name)
        return pictured(_CUBE, draw_cube, paragraph(ui, words, LARGE, ui.theme.muted), Space.LARGE)
    chosen = new_games.choices.wood == character
    switch = switch_block(ui, "stars:wood", tr("Use this wood"), chosen, change)
    return pictured(_CUBE, draw_cube, switch, Space.LARGE)


def chosen_wood(services: Services, profile: str | None) -> Colour | None:
    """Return the wood of that player's cubes, or None for plain ones, which a guest has."""
    return None if profile is None else wood_of(services.preferences.choices_of(profile).wood)


def seated_woods(services: Services) -> art.Woods:
    """Return the woods of X's and O's cubes in the current game."""
    session = services.sessions.current

    def wood(seat: Seat) -> Colour | None:
        owner = seat.profile if session.seats.between_friends else session.profile
        return chosen_wood(services, owner) if seat.is_person and session.info.duel else None

    x, o = session.seats.by_side
    return wood(x), wood(o)
