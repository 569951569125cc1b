"""A link to the chapter of the course that teaches an idea."""

from functools import partial

from ...coach.ideas import Idea
from ...text.translation import tr
from ..blocks import Block, fixed
from ..context import Ui
from ..layout import Area
from ..metrics import Height, Space
from ..routes import Go, Route
from ..theme import STRONG
from .buttons import button


def chapter_link(ui: Ui, go: Go, idea: Idea | None) -> Block | None:
    """Return a button that names the idea and opens its chapter, or None if there is no idea."""
    if not idea:
        return None
    click = partial(go, Route.COURSE, idea)
    label = tr("Chapter {number}: {title}", number=idea.chapter, title=idea.heading)

    def draw(area: Area) -> None:
        if ui.width(label, STRONG) < area.w - Space.LARGE:
            button(ui, "chapter", area, label, click)
        else:
            button(ui, "chapter", area, idea.heading, click, icon="learn")

    return fixed(Height.ROW, draw)
