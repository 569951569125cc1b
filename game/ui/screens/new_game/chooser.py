"""Choosing a game: whom to play, on which board, and who starts."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Final

from ....app.play.friends import colour_name, identified, retyped
from ....app.play.new_games import NewGames
from ....app.services import Services
from ....coach.moods import Mood
from ....formats.schemas import Person, Starter
from ....players.spec import CLASSICS, EASIEST, LADDER, PERSON, Kind, PlayerSpec
from ....players.wording import describe
from ....rules import CATALOGUE, DEFAULT_GAME, GAMES
from ....text.results import game_titles
from ....text.translation import phrases, tr
from ...board import art
from ...context import Ui
from ...controls import Control
from ...faces import draw_face, draw_stars
from ...keys import DIRECTIONS, Key
from ...layout import Area
from ...routes import Go, Route
from ...theme import BODY, BUTTON, LARGE, SMALL, SPEECH, STRONG, Style
from ...widgets.buttons import button, card, segmented
from ...widgets.field import field
from ...widgets.popups import dropdown
from ...widgets.scroll import scrolling
from ..base import Screen, panel, title
from .clock import clock_label, draw_clock_choices
from .four import draw_table_for_four
from .variants import draw_variants

_TABS: Final = phrases(
    {
        "opponents": "Opponents",
        "friend": "Two players",
        "teams": "Four players",
        "classic": "Classic",
        "agents": "Your agents",
    }
)
_DETAILS: Final = phrases(
    {
        "opponents": "The harder the wood, the harder the game.",
        "friend": "Each of you keeps your colour, and you take turns to start.",
        "teams": "Partners sit opposite each other. Any seat can be a person or a character.",
        "classic": "Textbook programs. You can also watch two of them play.",
        "agents": "The ones that you trained or imported.",
    }
)
_STARTERS: Final[dict[Starter, str]] = phrases(
    {"me": "You start", "them": "They start", "alternate": "Take turns", "random": "Either starts"}
)


class NewGameScreen(Screen):
    """Sets up the next game. Nothing changes on the board until it is begun."""

    margin = 26
    tab = Route.PLAY

    def __init__(self, services: Services, go: Go) -> None:
        super().__init__(services, go)
        self._page = "opponents"
        self._game = DEFAULT_GAME
        self._friends = Person(), Person()
        # the opponent, and who has the user's own seat
        self._picked = EASIEST
        self._first = PERSON

        self._four = services.sessions.all["teams"].seats.players

    def enter(self, route: Route, agent_id: str) -> None:
        services = self.services
        session = self.services.sessions.current
        services.library.rescan()
        self._game = services.preferences.game
        self._picked = services.sessions.new_games.usual_seats(self._game).opponent.player
        self._first = PERSON
        usual = {Kind.PERSON: "friend", Kind.CHARACTER: "opponents", Kind.AGENT: "agents"}.get(
            self._picked.kind, "classic"
        )
        self._page = route.page or usual
        if route is not Route.NEW_GAME_FOR_FOUR:  # which is the way back from the lesson on the dot
            self._four = services.sessions.new_games.usual_seats("teams").players
        if session.for_four:
            self._game = DEFAULT_GAME
            self._page = route.page or "teams"
        self._friends = services.sessions.new_games.usual_friends()

    def key(self, ui: Ui, key: Key) -> bool:
        if key.name == "escape":
            self.go(Route.PLAY)
        elif key.activates:
            self._begin()
        elif key.name in DIRECTIONS and (choices := self._choices()):
            across, down = DIRECTIONS[key.name]
            self._picked = choices[
                (choices.index(self._chosen() or choices[0]) + across + 5 * down) % len(choices)
            ]
        else:
            return False
        return True

    def draw(self, ui: Ui, area: Area) -> Area:
        title(ui, area, tr("Who will you play?"), tr(_DETAILS[self._page]))
        tabs = {name: tr(label) for name, label in _TABS.items()}
        segmented(
            ui,
            "new",
            area.cut_top(44, 16).cut_left(min(area.w, 720)),
            tabs,
            self._page,
            partial(setattr, self, "_page"),
            STRONG,
        )
        footer = area.cut_bottom(102 if area.w < 1120 else 50, 18)
        if self._page == "teams":
            draw_table_for_four(ui, area, self._four, partial(self.go, Route.TUTORIAL_FOR_FOUR))
        elif self._page == "friend":
            self._draw_friends(ui, area)
        elif choices := self._choices():
            self._draw_cards(ui, area, choices)
        else:
            place = area.middle(420, 120)
            ui.paragraph(
                tr("You have no agent for this board yet."), place, LARGE, ui.theme.muted, "centre"
            )
            python = place.middle(220, 46).move(0, 56)
            button(ui, "new:python", python, tr("Open a Python player"), self.choose_file)
            button(
                ui,
                "new:train",
                place.middle(220, 46),
                tr("Train a new agent"),
                partial(self.go, Route.TRAIN),
            )
        self._draw_footer(ui, footer)
        return area.cut_right(360)

    def _choices(self) -> list[PlayerSpec]:
        if self._page == "opponents":
            return [LADDER[name] for name in CATALOGUE[self._game].characters]
        if self._page == "agents":
            return [
                PlayerSpec(Kind.AGENT, text=one.id)
                for one in self.services.library.listings(self._game)
            ]
        seated = self.services.sessions.all[self._game].opponent
        # Whoever is seated keeps its tuning, and stays on offer if the command line seated it.
        players = {kind: PlayerSpec(kind) for kind in CLASSICS}
        players |= (
            {seated.kind: seated}
            if seated.kind not in (Kind.PERSON, Kind.CHARACTER, Kind.AGENT)
            else {}
        )
        return list(players.values()) if self._page == "classic" else []

    def _chosen(self) -> PlayerSpec | None:
        choices = self._choices()
        return (
            PERSON
            if self._page in ("friend", "teams")
            else self._picked
            if self._picked in choices
            else next(iter(choices), None)
        )

    def _describe(self, player: PlayerSpec) -> tuple[str, str]:
        name, detail = describe(player, GAMES[self._game])
        return self.services.library.name_of(player.agent_id) or name, detail

    def _seats(self) -> list[PlayerSpec]:
        """Return who would play, or nobody if the page has no opponent to offer."""
        if self._page == "teams":
            return self._four
        if not (opponent := self._chosen()):
            return []
        watching = self._page in ("classic", "agents") and self._first in self._watchable()
        return [self._first if watching else PERSON, opponent]

    def _begin(self) -> None:
        if seats := self._seats():
            friends = self._friends if self._page == "friend" else None
            self.services.sessions.begin(self._board, seats, friends)
            self.go(Route.PLAY)

    def _watchable(self) -> list[PlayerSpec]:
        agents = (
            PlayerSpec(Kind.AGENT, text=one.id)
            for one in self.services.library.listings(self._game)
        )
        return [
            PERSON,
            *(LADDER[name] for name in CATALOGUE[self._game].characters),
            *map(PlayerSpec, CLASSICS),
            *agents,
        ]

    def _pick(self, player: PlayerSpec) -> None:
        """A second click on the same card begins the game."""
        if player == self._chosen():
            self._begin()
        self._picked = player

    def _draw_cards(self, ui: Ui, area: Area, choices: list[PlayerSpec]) -> None:
        across = (
            min(len(choices), 4 if ui.upright else 5)
            if self._page == "opponents"
            else 3
            if len(choices) <= 6 or ui.upright
            else 4
        )
        down = math.ceil(len(choices) / across)
        height = max(150, min(300, (area.h - 14 * (down - 1)) / down))
        chosen = self._chosen()
        with scrolling(ui, "new:cards", area) as rows:
            for start in range(0, len(choices), across):
                row = rows.cut_top(height, 14 if start + across < len(choices) else 0)
                for number, (player, place) in enumerate(
                    zip(choices[start:], row.columns(across, 14), strict=False), start + 1
                ):
                    if place.colliderect(area):
                        self._draw_card(ui, place, player, number, player == chosen)
                    else:
                        ui.add(Control(f"pick:{player}", place, partial(self._pick, player)))

    def _draw_card(self, ui: Ui, area: Area, player: PlayerSpec, number: int, chosen: bool) -> None:
        hovered = card(ui, f"pick:{player}", area, partial(self._pick, player), chosen)
        (name, detail) = self._describe(player)
        inside = area.inset(8, 14)
        if player.character:
            ui.text(str(number), Area(area.x + 14, area.y + 12, 30, 20), STRONG, ui.theme.muted)
            stars = self.services.history.stars(
                self.services.profiles.current.id, self._game, player.character
            )
            draw_stars(ui, inside.cut_bottom(24, 4).middle(78, 24), stars)
        lines = 1 if inside.w > 190 * ui.text_scale else 2
        ui.paragraph(
            detail, inside.cut_bottom(lines * ui.leading(SMALL), 2), SMALL, ui.theme.muted, "centre"
        )
        ui.text(name, inside.cut_bottom(30, 8), Style(22, "SemiBold"), align="centre")
        size = min(inside.h, inside.w - 44, 140)
        draw_face(
            ui,
            inside.middle(size, size),
            player,
            Mood.PLEASED if hovered else Mood.CALM,
            ui.controls.pointer,
        )

    def _rename(self, seat: int, name: str) -> None:
        profiles = self.services.profiles
        red, blue = self._friends
        person = retyped(self._friends[seat], name, profiles)
        if person.profile == self._friends[1 - seat].profile:
            person = Person(person.name)
        self._friends = identified((red, person) if seat else (person, blue), profiles)

    def _draw_friends(self, ui: Ui, area: Area) -> None:
        for seat, place in enumerate(area.middle(760, 360).columns(2, 24)):
            inside = panel(ui, place).inset(14)
            field(
                ui,
                f"new:name:{seat}",
                inside.cut_bottom(50, 6),
                self._friends[seat].name,
                partial(self._rename, seat),
                colour_name(seat),
                style=SPEECH,
            )
            ui.text(tr("Type your name"), inside.cut_bottom(24, 12), BODY, ui.theme.muted)
            ui.stamp(art.cube(ui.pixels(min(170, inside.w)), seat, seat), inside.center)

    def _draw_footer(self, ui: Ui, area: Area) -> None:
        chosen = self._chosen()
        last = area.cut_bottom(50, 8) if area.h > 60 else area
        start = last.cut_right(210, 10)
        resume = (
            last.cut_right(160, 10) if self.services.sessions.all[self._board].left_open else None
        )
        options = self._options(ui)
        for draw, place in zip(
            options,
            area.cut_left(min(area.w, 190 * len(options))).columns(len(options), 8),
            strict=True,
        ):
            draw(place)
        if resume:
            button(ui, "new:resume", resume, tr("Go on playing"), self._resume)
        label = (
            tr("Play {name}", name=self._describe(chosen)[0])
            if chosen and chosen != PERSON
            else tr("Play")
        )
        button(ui, "new:play", start, label, self._begin if chosen else None, True, style=BUTTON)

    @property
    def _board(self) -> str:
        return "teams" if self._page == "teams" else self._game

    def _options(self, ui: Ui) -> list[Callable[[Area], None]]:
        """What draws each control of the footer that this page needs."""
        new_games = self.services.sessions.new_games
        page = self._page

        def choice(
            name: str, labels: Mapping[Any, str], value: Any, change: Callable[[Any], None]
        ) -> Callable[[Area], None]:
            return lambda place: dropdown(ui, name, place, labels, value, change)

        def opener(
            name: str, label: str, draw: Callable[[NewGames, Ui], None], focus: str
        ) -> Callable[[Area], None]:
            return lambda place: button(
                ui,
                name,
                place,
                label,
                partial(ui.open, partial(draw, new_games), focus),
                style=BODY,
            )

        options = (
            []
            if page == "teams"
            else [choice("new:game", game_titles(), self._game, partial(setattr, self, "_game"))]
        )
        if page not in ("friend", "teams"):
            starters = {name: tr(label) for name, label in _STARTERS.items()}
            options.append(
                choice(
                    "starts",
                    starters,
                    new_games.choices.starts,
                    lambda who: new_games.choose(starts=who),
                )
            )
        if page in ("classic", "agents"):
            players = {
                one: tr("You play")
                if one == PERSON
                else tr("Watch {name}", name=self._describe(one)[0])
                for one in self._watchable()
            }
            first = self._first if self._first in players else PERSON
            options.append(choice("new:first", players, first, partial(setattr, self, "_first")))
        if CATALOGUE[self._board].variants:
            options.append(opener("variants", self._variant_label(), draw_variants, "setup"))
        return [
            *options,
            opener("new:clock", clock_label(new_games.choices), draw_clock_choices, "clock"),
        ]

    def _variant_label(self) -> str:
        new_games = self.services.sessions.new_games
        rules = new_games.rules_for(self._board, self._seats())
        if new_games.choices.setup_cubes or rules in CATALOGUE[self._board].variants:
            return tr("Variant on")
        return tr("Standard rules") if new_games.choices.fill_wins else tr("Variants")

    def _resume(self) -> None:
        self.services.sessions.switch(self._board)
        self.go(Route.PLAY)
