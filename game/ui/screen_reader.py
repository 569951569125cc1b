"""The window as screen readers see it, through AccessKit. Until one asks, nothing is built."""

import ctypes
import hashlib
import queue
import re
import sys
from collections.abc import Hashable
from functools import partial
from typing import Any, Final

import accesskit
import pygame

from ..bridge import printable
from ..storage.log import log_error
from ..text.translation import tr
from .context import Ui
from .controls import Part, Role
from .keys import Key
from .layout import Area
from .states import Range, Typing
from .transcript import Transcript

_ROLES: Final[dict[Role, str]] = {
    "button": "BUTTON",
    "radio": "RADIO_BUTTON",
    "switch": "SWITCH",
    "slider": "SLIDER",
    "field": "TEXT_INPUT",
    "menu": "COMBO_BOX",
    "item": "MENU_ITEM",
    "group": "GROUP",
    "grid": "GRID",
    "row": "ROW",
    "cell": "CELL",
    "label": "LABEL",
    "image": "IMAGE",
}
_WINDOW: Final = 0
# A word with the spaces after it. AccessKit holds its length in one byte.
_WORD: Final = re.compile(r"\S{1,200}\s{0,50}|\s{1,250}")


def _number(name: str) -> int:
    """Return the id of a part's node, which is the same in every frame and never the window's."""
    digest = hashlib.blake2b(name.encode(errors="replace"), digest_size=7).digest()
    return int.from_bytes(digest) + 1


class ScreenReader:
    """The link to AccessKit, whose requests come from another thread and wait for the next frame.

    AccessKit holds a lock while it waits for the interpreter to tell us of a listener. So our
    handlers run no Python code, and we call it only after that news: either would deadlock.
    """

    def __init__(self, window: pygame.Window) -> None:
        self.listening = False
        self._focused = False
        self._window = window
        self._requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._parts: dict[int, Part] = {}
        self._heard: dict[str, tuple[str, Hashable]] = {}
        self._said = ""
        self._sayings = 0
        self._adapter: Any = None
        try:
            if pygame.display.get_driver() not in ("dummy", "offscreen"):
                self._adapter = self._connect(window)
        except Exception as error:  # the game can still be played by those who see it
            log_error(error)

    def _connect(self, window: pygame.Window) -> Any:
        start = partial(self._requests.put, True)
        stop = partial(self._requests.put, False)
        if sys.platform == "win32":
            return accesskit.windows.SubclassingAdapter(window.handle, start, self._requests.put)
        if sys.platform == "darwin":
            accesskit.macos.add_focus_forwarder_to_window_class("SDLWindow")
            return accesskit.macos.SubclassingAdapter.for_window(
                _capsule(window.handle), start, self._requests.put
            )
        return accesskit.unix.Adapter(start, self._requests.put, stop)

    def window_focused(self, focused: bool) -> None:
        self._focused = focused
        if not (self.listening and self._adapter):
            return
        if sys.platform == "darwin":
            _raise_events(self._adapter.update_view_focus_state(focused))
        elif sys.platform != "win32":
            self._adapter.update_window_focus_state(focused)

    def obey(self, ui: Ui) -> bool:
        """Carry out one request, as the next may depend on it. Return whether there was one."""
        if self._requests.empty():
            return False
        request = self._requests.get()
        if isinstance(request, bool):
            self.listening = request
            self.window_focused(self._focused)
        elif part := self._parts.get(request.target):
            if request.action == accesskit.Action.CLICK and part.click:
                ui.controls.activate(part.click)
            elif request.action == accesskit.Action.SET_VALUE and isinstance(part.state, Range):
                kind, value = request.data
                if kind == accesskit.ActionDataKind.NUMERIC_VALUE:
                    ui.controls.activate(partial(part.state.change, value))
            elif part.id in ui.controls.all:
                ui.controls.activate(partial(ui.controls.focus, part.id))
                if request.action == accesskit.Action.INCREMENT:
                    ui.controls.key(Key("right"))
                elif request.action == accesskit.Action.DECREMENT:
                    ui.controls.key(Key("left"))
        return True

    def publish(self, ui: Ui, transcript: Transcript) -> None:
        """Tell the screen reader what the frame showed, and have it say what is new."""
        fresh = [
            news[0]
            for topic, news in transcript.news.items()
            if news[0] and news != self._heard.get(topic)
        ]
        self._heard = transcript.news
        if fresh:
            self._said = " ".join(dict.fromkeys(fresh))
            self._sayings += 1
        if self._adapter:
            if sys.platform not in ("win32", "darwin"):  # there AccessKit asks the system itself
                place = _bounds(pygame.Rect(self._window.position, self._window.size))
                self._adapter.set_root_window_bounds(place, place)
            _raise_events(self._adapter.update_if_active(partial(self.tree, ui, transcript)))

    def tree(self, ui: Ui, transcript: Transcript) -> Any:
        nodes: list[tuple[int, Any]] = []
        self._parts = {}
        window = accesskit.Node(accesskit.Role.WINDOW)
        window.set_label("Cubeline")
        window.set_bounds(_bounds(ui.surface.get_rect()))
        parts = {part.id: part for part in transcript.parts(ui.controls.focused)}
        if self._said:  # a new node each time, so that the same words are said again
            parts["news"] = Part(f"news:{self._sayings}", "label", self._said, Area(0, 0, 1, 1))
        window.set_children([self._add(ui, nodes, part) for part in parts.values()])
        update = accesskit.TreeUpdate(
            next((number for number, part in self._parts.items() if part.focused), _WINDOW)
        )
        update.nodes.extend([(_WINDOW, window), *nodes])
        update.tree = accesskit.Tree(_WINDOW)
        return update

    def _add(self, ui: Ui, nodes: list[tuple[int, Any]], part: Part) -> int:
        node = accesskit.Node(getattr(accesskit.Role, _ROLES[part.role]))
        number = _number(part.id)
        bounds = _bounds(ui.rect(part.area))
        (node.set_value if part.role == "label" else node.set_label)(printable(part.name, 1000))
        node.set_bounds(bounds)
        node.set_children([self._add(ui, nodes, child) for child in part.children])
        if part.id.startswith("news:"):
            node.set_live(accesskit.Live.POLITE)
        if part.role == "field":
            run_number = _number(f"{part.id}:text run")
            run = _add_text(node, run_number, part)
            run.set_bounds(bounds)
            nodes.append((run_number, run))
        else:
            _set_state(node, part)
        if not part.enabled:
            node.set_disabled()
        elif part.role not in ("label", "row", "grid"):
            actions = [
                "FOCUS",
                *(["CLICK"] if part.click else []),
                *(["INCREMENT", "DECREMENT", "SET_VALUE"] if part.role == "slider" else []),
            ]
            for action in actions:
                node.add_action(getattr(accesskit.Action, action))
        self._parts[number] = part
        nodes.append((number, node))
        return number


def _bounds(rect: pygame.Rect) -> Any:
    return accesskit.Rect(rect.left, rect.top, rect.right, rect.bottom)


def _set_state(node: Any, part: Part) -> None:
    state = part.state
    if isinstance(state, Range):
        node.set_value(state.words)
        node.set_numeric_value(state.value)
        node.set_min_numeric_value(state.low)
        node.set_max_numeric_value(state.high)
    elif isinstance(state, str):
        node.set_value(printable(state, 1000))
        node.set_description(printable(state, 1000))
    elif part.role in ("radio", "switch"):
        node.set_toggled(accesskit.Toggled.TRUE if state else accesskit.Toggled.FALSE)
    elif state:
        # On Windows `set_selected` would take away the Invoke action, even when set to false.
        node.set_description(tr("Selected"))


def _add_text(field: Any, run_number: int, part: Part) -> Any:
    """Give a field the text run by which it is read letter by letter, and return that run."""
    typing = part.state if isinstance(part.state, Typing) else Typing(str(part.state), 0, 0)
    text = printable(typing.text, len(typing.text))
    run = accesskit.Node(accesskit.Role.TEXT_RUN)
    run.set_value(text)
    run.set_character_lengths([len(letter.encode()) for letter in text])
    run.set_word_lengths([len(word) for word in _WORD.findall(text)] or [0])
    field.set_children([run_number])
    anchor = accesskit.TextPosition(run_number, typing.anchor)
    caret = accesskit.TextPosition(run_number, typing.caret)
    field.set_text_selection(accesskit.TextSelection(anchor, caret))
    return run


def _raise_events(events: Any) -> None:
    """Raise the events that Windows and macOS hand back for when no lock is held."""
    if events is not None:
        events.raise_events()


def _capsule(pointer: int) -> object:
    prototype = ctypes.PYFUNCTYPE(
        ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p
    )
    return prototype(("PyCapsule_New", ctypes.pythonapi))(pointer, None, None)
