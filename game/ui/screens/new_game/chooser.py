"""The New game screen: whom to play, on which board, and who starts."""

from functools import partial
from typing import Final

from ....app.play.setup import Terms
from ....app.services import Services
from ....players.spec import PlayerSpec
from ....rules import CATALOGUE
from ....text.translation import phrases, tr
from ...blocks import column, padded, paragraph, place_middle
from ...context import Ui
from ...keys import DIRECTIONS, Key
from ...layout import Area
from ...metrics import Height, Space, Width
from ...routes import Go, Route
from ...theme import BUTTON, LARGE, STRONG
from ...widgets.buttons import button, segmented
from ...widgets.forms import button_block
from ..base import Screen
from ..pages import title
from .cards import MOST_ACROSS, draw_opponents
from .four import draw_table_for_four
from .friends import draw_friends
from .options import options
from .selection import Selection, Tab

_TABS: Final = phrases(
    {
        Tab.OPPONENTS: "Opponents",
        Tab.FRIEND: "Two players",
        Tab.TEAMS: "Four players",
        Tab.CLASSIC: "Classic",
        Tab.AGENTS: "Your agents",
    }
)
_DETAILS: Final = phrases(
    {
        Tab.OPPONENTS: "The harder the wood, the harder the game.",
        Tab.FRIEND: "Each of you keeps your colour, and you take turns to start.",
        Tab.TEAMS: "Partners sit opposite each other. Any seat can be a person or a character.",
        Tab.CLASSIC: "Textbook programs. You can also watch two of them play.",
        Tab.AGENTS: "The ones that you trained or imported.",
    }
)
_ONE_ROW_FOOTER: Final = 1120  # the width that the options and the buttons need side by side
_OPTION_WIDTH: Final = 190
_PLAY_WIDTH: Final = 210
_RESUME_WIDTH: Final = 160
_OFFER_MARGIN: Final = 90  # beside the buttons of a page with no agents


class NewGameScreen(Screen):
    """Sets up the next game. Nothing changes on the board until it is begun."""

    margin = Space.SECTION
    tab = Route.PLAY

    def __init__(self, services: Services, go: Go) -> None:
        super().__init__(services, go)
        self._selection = Selection(services)

    def enter(self, route: Route, agent_id: str) -> None:
        self.services.library.rescan()
        selection = Selection(self.services)
        selection.page = Tab(route.page or selection.page)
        if route is Route.NEW_GAME_FOR_FOUR:  # which is the way back from the lesson on the dot
            selection.four = self._selection.four
        self._selection = selection

    def key(self, ui: Ui, key: Key) -> bool:
        opponent = self._selection.opponent()
        if key.name == "escape":
            self.go(Route.PLAY)
        elif key.activates:
            self._begin()
        elif key.name in DIRECTIONS and opponent:
            across, down = DIRECTIONS[key.name]
            offered = self._selection.offered()
            index = offered.index(opponent) + across + MOST_ACROSS * down
            self._selection.pick(offered[index % len(offered)])
        else:
            return False
        return True

    def draw(self, ui: Ui, area: Area) -> Area:
        selection = self._selection
        title(ui, area, tr("Who will you play?"), self._detail(ui))
        tabs = {page: tr(label) for page, label in _TABS.items()}
        place = area.cut_top(Height.CONTROL, Space.MEDIUM).cut_left(min(area.w, Width.PAGE))
        segmented(
            ui, "new", place, tabs, selection.page, partial(setattr, selection, "page"), STRONG
        )
        buttons = area.cut_bottom(Height.BUTTON, Space.SMALL)
        choices = buttons if area.w >= _ONE_ROW_FOOTER else area.cut_bottom(Height.BUTTON)
        area.cut_bottom(Space.MEDIUM)
        if selection.page is Tab.TEAMS:
            draw_table_for_four(ui, area, selection.four, partial(self.go, Route.TUTORIAL_FOR_FOUR))
        elif selection.page is Tab.FRIEND:
            draw_friends(ui, self.services, area, selection)
        elif selection.offered():
            draw_opponents(ui, self.services, area, selection, self._pick)
        else:
            self._draw_no_agents(ui, area)
        self._draw_footer(ui, choices, buttons)
        return area.cut_right(Width.SIDE)

    def _detail(self, ui: Ui) -> str:
        """Return the line under the title. Once stars have been won, it names the next."""
        selection = self._selection
        if selection.match:
            words = tr("An even game for you: {game}.", game=selection.match.words())
            ui.announce("match", words)
            return words
        if selection.page is Tab.FRIEND and selection.handicap:
            return tr("Whoever gets the cubes plays X and moves first.")
        achievements = self.services.achievements
        opponent = selection.opponent()
        if achievements and opponent and opponent.character:
            hunt = achievements.next_star(selection.game, opponent.character)
            unusual = opponent.character in CATALOGUE[selection.game].out_of_reach
            if hunt and (unusual or achievements.stars(selection.game)):
                name = selection.describe(opponent)[0]
                return tr("Next star against {name}: {goal}", name=name, goal=hunt.goal.words())
        return tr(_DETAILS[selection.page])

    def _draw_no_agents(self, ui: Ui, area: Area) -> None:
        words = tr("You have no agent for this board yet.")
        choose_file = self.services.opener.choose_file
        offers = [
            button_block(ui, "new:train", tr("Train a new agent"), partial(self.go, Route.TRAIN)),
            button_block(ui, "new:python", tr("Open a Python player"), choose_file),
        ]
        content = [
            paragraph(ui, words, LARGE, ui.theme.muted, "centre"),
            padded(column(offers), _OFFER_MARGIN, 0),
        ]
        place_middle(area, column(content, Space.LARGE), Width.DIALOG)

    def _draw_footer(self, ui: Ui, choices: Area, buttons: Area) -> None:
        """Draw the options and the buttons, whose areas may be one and the same."""
        selection = self._selection
        sessions = self.services.sessions
        play = buttons.cut_right(_PLAY_WIDTH, Space.SMALL)
        left_open = sessions.all[selection.board].left_open
        resume = buttons.cut_right(_RESUME_WIDTH, Space.SMALL) if left_open else None
        draws = list(options(ui, sessions.new_games, selection))
        room = choices.cut_left(min(choices.w, _OPTION_WIDTH * len(draws)))
        for draw, place in zip(draws, room.columns(len(draws), Space.SMALL), strict=True):
            draw(place)
        if resume:
            button(ui, "new:resume", resume, tr("Go on playing"), self._resume)
        opponent = selection.opponent()
        label = tr("Play {name}", name=selection.describe(opponent)[0]) if opponent else tr("Play")
        begin = self._begin if selection.players() else None
        button(ui, "new:play", play, label, begin, primary=True, style=BUTTON)

    def _pick(self, player: PlayerSpec) -> None:
        """Choose that opponent. A second click on the same card begins the game."""
        if player == self._selection.opponent():
            self._begin()
        self._selection.pick(player)

    def _begin(self) -> None:
        selection = self._selection
        if selection.match:
            self.services.sessions.accept(selection.match)
            self.go(Route.PLAY)
        elif players := selection.players():
            friends = selection.friends if selection.page is Tab.FRIEND else None
            terms = Terms(selection.handicap)
            self.services.sessions.begin(selection.board, players, friends, terms)
            self.go(Route.PLAY)

    def _resume(self) -> None:
        self.services.sessions.switch(self._selection.board)
        self.go(Route.PLAY)
