"""Plays a game from the accessibility tree alone. The system's Python runs it on a private bus."""

import json
import subprocess
import sys
import time

import pyatspi
from gi.repository import GLib

said = []


def nodes(node):
    yield node
    for child in node:
        yield from nodes(child) if child else ()


def until(find):
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        while GLib.MainContext.default().iteration(False):
            pass
        try:
            if found := find(list(nodes(pyatspi.Registry.getDesktop(0)))):
                return found
        except GLib.Error:  # the tree changed as it was being read
            pass
        time.sleep(0.05)
    raise TimeoutError(f"never found; it said {said}")


def named(start, role):
    return lambda tree: [
        node for node in tree if node.name.startswith(start) and role in node.getRoleName()
    ]


def click(start, role="button"):
    until(named(start, role))[0].queryAction().doAction(0)


def over():
    return any(words in line for line in said for words in ("You win", " wins ", "A draw"))


def play_last_offered():
    """Returns what was said, once the game is over or waits for this player again."""
    heard = len(said)
    moves = until(
        lambda tree: [node for node in named("Play ", "button")(tree) if "-" in node.name]
    )
    moves[-1].queryAction().doAction(0)
    until(
        lambda _: (
            over() or any("Your move" in line or "Choose it again" in line for line in said[heard:])
        )
    )
    return " ".join(said[heard:])


pyatspi.Registry.registerEventListener(
    lambda event: said.append(event.any_data), "object:announcement"
)
status = (
    "--session --print-reply --dest=org.a11y.Bus /org/a11y/bus org.freedesktop.DBus.Properties.Set "
    "string:org.a11y.Status"
)
for name in ("IsEnabled", "ScreenReaderEnabled"):
    subprocess.run(
        ["dbus-send", *status.split(), f"string:{name}", "variant:boolean:true"],
        check=True,
        capture_output=True,
    )
game = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
try:
    welcome = named("Play the computer", "button")
    if welcome(until(lambda tree: welcome(tree) or named("row ", "row")(tree))):
        click("Play the computer")
        click("Play Balsa")
    rows = [node.name for node in until(named("row ", "row"))]
    for _ in range(150):
        free = until(
            lambda tree: over() or [node for node in tree if node.name.endswith("can be chosen")]
        )
        if over():
            break
        next((cell for cell in free if "blank" in cell.name), free[0]).queryAction().doAction(0)
        if "Choose it again" in play_last_offered():  # a move that loses at once must be confirmed
            time.sleep(1)  # any sooner counts as a double click
            play_last_offered()
    print(json.dumps({"rows": rows, "said": said}))
finally:
    game.terminate()
    game.wait()
