"""Blocks measure themselves, and are drawn where their measures say."""

import pygame
import pytest

from game.ui import blocks
from game.ui.blocks import Block, column, fixed, padded, paragraph, row
from game.ui.layout import Area
from game.ui.paint.canvas import Canvas
from game.ui.theme import BODY, Theme


@pytest.fixture
def drawn():
    return []


def test_a_column_stacks_its_blocks_and_leaves_out_none(drawn):
    stack = column([fixed(10, drawn.append), None, fixed(20, drawn.append)], gap=5)
    stack.draw(Area(1, 2, 100, 500))
    assert drawn == [Area(1, 2, 100, 10), Area(1, 17, 100, 20)]
    assert stack.height(100) == 35
    assert column([None]).height(100) == 0


def test_a_row_measures_each_block_at_its_share_of_the_width(drawn):
    square = Block(lambda width: width, drawn.append)
    pair = row([square, square], shares=[1, 3], gap=20)
    blocks.place_top(Area(0, 0, 100, 500), pair)
    assert drawn == [Area(0, 0, 20, 60), Area(40, 0, 60, 60)]


def test_padding_narrows_the_content_before_it_is_measured(drawn):
    square = padded(Block(lambda width: width, drawn.append), across=10, down=5)
    blocks.place_top(Area(0, 0, 100, 500), square)
    assert drawn == [Area(10, 5, 80, 80)]
    assert square.height(100) == 90


def test_placing_cuts_the_block_and_the_gap_off_the_area(drawn):
    area = Area(0, 0, 100, 100)
    blocks.place_top(area, fixed(10, drawn.append), gap=5)
    blocks.place_bottom(area, fixed(20, drawn.append), gap=5)
    blocks.place_middle(area, fixed(30, drawn.append), width=400)
    assert drawn == [Area(0, 0, 100, 10), Area(0, 80, 100, 20), Area(0, 30, 100, 30)]
    assert area == Area(0, 15, 100, 60)


@pytest.mark.parametrize("text_scale", [1, 1.25])
def test_a_boxed_paragraph_paints_all_of_its_height_and_no_more(text_scale):
    canvas = Canvas(pygame.Surface((200, 600), pygame.SRCALPHA), 1, Theme(), text_scale)
    words = paragraph(canvas, "Slide the cubes, and make a line of five. " * 3)
    box = blocks.boxed(canvas, words)
    blocks.place_top(canvas.area, box)
    assert words.height(2000) == canvas.leading(BODY) < words.height(200)
    assert canvas.surface.get_bounding_rect().size == (200, round(box.height(200)))
