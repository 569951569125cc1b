"""The font, and wrapping."""

import ast
import re
import string
import tracemalloc

import pygame

from game.installation import ROOT
from game.ui.paint import text
from game.ui.theme import WEIGHTS


def test_every_character_of_the_interface_is_in_the_font():
    paths = [path for package in ("ai", "game") for path in (ROOT / package).rglob("*.py")]
    sources = [path.read_text("utf-8") for path in paths]
    # Only a file with escapes or other letters can add to ASCII.
    unusual = [
        source for source in sources if not source.isascii() or re.search(r"\\[uUxN]", source)
    ]
    nodes = (node for source in unusual for node in ast.walk(ast.parse(source)))
    constants = [node.value for node in nodes if isinstance(node, ast.Constant)]
    words = string.printable + "".join(value for value in constants if isinstance(value, str))
    letters = "".join({letter for letter in words if letter.isprintable()})
    for weight in WEIGHTS:
        font = text.font(text.Face(15, weight))
        shapes = {
            letter: pygame.image.tobytes(font.render(f"{letter} ", True, "white"), "RGBA")
            for letter in letters + "中文"
        }
        assert {letter for letter, shape in shapes.items() if shape == shapes["中"]} == {"中", "文"}


def test_wrapping_a_long_text_keeps_all_of_it_in_little_memory(window):
    words = "wood " * 20_000
    tracemalloc.start()
    lines = text.wrapped(words, text.Face(14, "Regular"), 300)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (" ".join(lines).split(), peak < 5_000_000) == (words.split(), True)
