"""The words beside the board in the course."""

from functools import partial
from typing import Final

from ....coach.chapters import cubes_of
from ....coach.course import Course
from ....coach.ideas import Idea
from ....coach.moods import Mood
from ....coach.reasons import Verdict
from ....players.spec import LADDER
from ....players.wording import describe
from ....text.translation import explain, tr, tr_n
from ...blocks import column, fixed, line, paragraph, place_bottom, place_middle, place_top
from ...context import Ui
from ...faces import draw_face
from ...layout import Area
from ...metrics import Height, Space
from ...theme import BODY, DISPLAY, HEADLINE, SPEECH, STRONG, TITLE, Colour, Style
from ...widgets.buttons import progress_bar

_TASK: Final = Style(25, "Medium")
_NARROW_SIDE: Final = 260  # up to this width the words are in smaller type
_ASIDE_SHARE: Final = 0.87  # of the size of the task's type
_FACE_SHARE: Final = 0.28  # of the panel's width
_LARGEST_FACE: Final = 96


def draw_lesson(ui: Ui, side: Area, course: Course, idea: Idea | None, complaint: str) -> None:
    """Draw the progress, the task or how it went, and the opponent if there is one."""
    lesson = course.lesson
    bars = side.cut_top(Height.BAR, Space.WIDE).columns(len(course.lessons), Space.TIGHT)
    for index, bar in enumerate(bars):
        progress_bar(ui, bar, index < course.number + course.passed)
    large, style = (DISPLAY, _TASK) if side.w > _NARROW_SIDE else (HEADLINE, SPEECH)
    title = tr(lesson.title)
    if idea and not title:
        finished = course.passed and course.on_last
        title = tr("Chapter finished!") if finished else idea.heading
    place_top(side, paragraph(ui, title, large), Space.MEDIUM)
    name = describe(LADDER[lesson.opponent], course.rules)[0] if lesson.opponent else ""
    if lesson.opponent:
        height = Height.BUTTON if ui.upright else min(_LARGEST_FACE, side.w * _FACE_SHARE)
        place_bottom(side, fixed(height, partial(_draw_opponent, ui, course, name)), Space.SMALL)
    if idea is Idea.BLANKS:
        x, o = (len(cubes_of(course.game, mark)) for mark in (0, 1))
        place_bottom(side, line(ui, tr("Cubes: X {x}, O {o}", x=x, o=o), TITLE), Space.SMALL)
    words, colour = _words(ui, course, name)
    if lesson.example:
        # A move that is only to be copied is taken back at once, so its miss stands below the task.
        miss = tr(course.miss)
        ui.paragraph(words, side, style, colour)
        side.cut_top(Space.LARGE)
        if aside := complaint or miss:
            ui.paragraph(
                aside, side, style._replace(size=style.size * _ASIDE_SHARE), ui.theme.accent
            )
        ui.announce("lesson", miss or words, lesson)
    else:
        ui.paragraph(complaint or words, side, style, ui.theme.accent if complaint else colour)
        ui.announce("lesson", words, lesson)


def _words(ui: Ui, course: Course, opponent: str) -> tuple[str, Colour | None]:
    if course.passed:
        return tr(course.lesson.praise), ui.theme.good
    if course.failed:
        return tr(course.miss), ui.theme.accent
    if course.to_win:
        return explain(Verdict.RIGHT, count=course.to_win), None
    return tr(course.lesson.task, name=opponent), None


def _draw_opponent(ui: Ui, course: Course, name: str, area: Area) -> None:
    player = LADDER[course.lesson.opponent]
    mood = Mood.THINKING if course.waiting else Mood.CALM
    if course.passed or course.failed:
        mood = Mood.BEATEN if course.passed else Mood.PLEASED
    draw_face(ui, area.cut_left(area.h, Space.MEDIUM), player, mood, ui.controls.pointer)
    left = tr_n("One move left", "{count} moves left", course.lesson.moves_left(course.game))
    words = [line(ui, name, STRONG), line(ui, left, BODY, ui.theme.muted)]
    place_middle(area, column(words, Space.HAIR), area.w)
