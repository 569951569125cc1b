"""Seeded random events over the window. `python -m tests.monkey EVENTS [SEED]` is a long run."""

import gc
import json
import mmap
import os
import random
import sys
import tempfile
import threading
from collections import Counter
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import tests.conftest  # noqa: F401 (it chooses SDL's drivers, so it must come first)

# isort: split
import pygame

from game.rules.notation import move_name, position_text
from game.storage.policies import save_agent
from game.ui.routes import Route
from tests import oracle
from tests.examples import small_agent
from tests.window import Window

KEYS = [pygame.K_TAB] * 8 + [
    pygame.K_RETURN,
    pygame.K_LEFT,
    pygame.K_RIGHT,
    pygame.K_UP,
    pygame.K_DOWN,
] * 3
KEYS += [
    pygame.K_ESCAPE,
    pygame.K_F1,
    pygame.K_F11,
    pygame.K_HOME,
    pygame.K_END,
    pygame.K_BACKSPACE,
    pygame.K_PAGEUP,
    pygame.K_PAGEDOWN,
    pygame.K_DELETE,
    *b" zynhrvcpmost1",
]
DEEP_SCREENS = [
    "experiment",
    "teach",
    "lecture",
    "experiment lecture",
    "tournament",
    "puzzles",
    "new game:teams",
    "course:teams",
]
TEXTS = [
    "",
    "0",
    "1",
    "0,5",
    "-3",
    "2000",
    "1e99",
    "nan",
    "../x",
    "=1+1",
    "🙂",
    "\u200b",
    "я" * 500,
    "\0",
    "e3-a3 a1-e1",
    "b2",
    "X../.O./... X",
]


def droppable(folder):
    files = {
        "game.txt": "1. e3-a3 a1-e1",
        "over.txt": "a1 b1 a2 b2 a3",
        "lines.txt": "1. e3-a3 {Hm} a1-e1 (1... a5-e5 2. c5-c1)",
        "four.txt": "Game: teams\nClock: 60+2 30+2\n1. e3-a3p a1-e1",
        "small.txt": "Game: quixo4\n1. a4-d4",
        "bad.txt": "e3-e3",
        "empty": "",
        "cut.json": '{"a',
    }
    files["theirs.json"] = json.dumps({"-1" * 25 + "0": {"(4, 2);Move.LEFT": 0.5}})
    for name, text in files.items():
        (folder / name).write_text(text)
    save_agent(small_agent(), folder / "agent.npz")
    return [folder / name for name in (*files, "agent.npz", "missing", ".")]


def act(window, dice, files):
    """Post a gesture, and say how many events it took."""
    display, roll = window.app.display.window, dice.random()

    def spot():
        rules, roll = window.game.rules, dice.random()
        if roll < 0.5 and window.ui.controls.all:
            return window.spot(dice.choice(list(window.ui.controls.all)))
        if roll < 0.9 and window.board.geometry.rules is rules:
            name = move_name(rules, dice.choice(window.board.hand.moves or range(len(rules.moves))))
            return window.spot(name if window.board.hand.moves else name[:2])
        return tuple(dice.randrange(-20, side + 20) for side in display.size)

    if dice.random() < 0.01:  # or the screens that lie three clicks deep would hardly be met
        window.ui.close()
        window.app.shell.go(Route(dice.choice(DEEP_SCREENS)))
        window.ui.moving = True
        return 0
    if roll < 0.62:
        start = spot()
        end = spot() if roll < 0.12 else start
        window.post(pygame.MOUSEMOTION, pos=start)
        window.post(pygame.MOUSEBUTTONDOWN, pos=start, button=dice.choice([1] * 19 + [3]))
        window.post(pygame.MOUSEMOTION, pos=end)
        window.post(pygame.MOUSEBUTTONUP, pos=end, button=1)
        return 4
    if roll < 0.92:
        mod = dice.choice([0] * 6 + [pygame.KMOD_CTRL | pygame.KMOD_GUI, pygame.KMOD_SHIFT])
        window.post(pygame.KEYDOWN, key=dice.choice(KEYS), mod=mod, scancode=0)
    elif roll < 0.96:
        window.post(pygame.TEXTINPUT, text=dice.choice(TEXTS))
    elif roll < 0.99:
        window.post(pygame.MOUSEWHEEL, y=dice.randint(-6, 6))
    elif roll < 0.995:
        window.post(pygame.DROPFILE, file=str(dice.choice(files)))
    else:
        display.size = dice.randint(300, 900), dice.randint(300, 900)
    return 1


def assert_legal(game):
    board = oracle.read(position_text(game.rules, game.positions[0]), game.rules.slides)
    for move, position in zip(game.moves, game.positions[1:], strict=True):
        assert oracle.result(board) is None and move_name(game.rules, move) in oracle.moves(board)
        board = oracle.after(board, move_name(game.rules, move))
        assert str(board) == position_text(game.rules, position)


def megabytes():
    gc.collect()
    statm = Path("/proc/self/statm")
    return int(statm.read_text().split()[1]) * mmap.PAGESIZE / 1e6 if statm.exists() else 0


def run(folder, events, seed, report=None):
    """Returns how many gestures each screen got, and in how many a computer thought or trained."""
    dice, threads, sent, seen = random.Random(seed), set(threading.enumerate()), 0, Counter()
    files = droppable(folder)
    with (
        patch("game.app.transfers.show_folder"),
        patch("game.ui.clipboard.paste", lambda: dice.choice(TEXTS)),
        patch("game.ui.clipboard.copy"),
        patch("game.storage.dialogs.dialog_command", lambda _: [os.devnull]),
        closing(Window(folder / "home")) as window,
    ):
        window.resize(800, 600)
        while sent < events:
            before, sent = sent, sent + act(window, dice, files)
            window.frame(dice.choice([0, 0.016, 0.3, 2]))
            seen.update(
                [
                    window.app.shell.showing,
                    *["thinking"] * window.thinking,
                    *["training"] * window.training,
                ]
            )
            assert not [notice.text for notice in window.notices if "went wrong" in notice.text]
            if sent // 40 > before // 40 and window.game.rules.seats == 2:
                assert_legal(window.game)
            if report and sent * 10 // events > before * 10 // events:
                report(f"{sent:,} events, {megabytes():.0f} MB, {threading.active_count()} threads")
    assert set(threading.enumerate()) <= threads
    with closing(Window(folder / "home")) as again:
        assert not again.problems
    return seen


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as place:
        os.environ["CUBELINE_HOME"] = tempfile.mkdtemp()  # the log outlives the run
        print(
            dict(run(Path(place), int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0, print))
        )
