"""What the searches and learners assume of every game in the catalogue."""

import pytest

from game.rules import CATALOGUE

every_ruleset = pytest.mark.parametrize(
    "rules",
    [rules for entry in CATALOGUE.values() for rules in (entry.rules, *entry.variants)],
    ids=lambda rules: f"{rules.name}-{rules.variant}",
)


@every_ruleset
def test_every_line_is_as_long_as_the_board_is_wide(rules):
    assert {line.bit_count() for line in rules.lines} == {rules.size}


@every_ruleset
def test_turning_or_mirroring_the_board_keeps_its_lines_and_moves(rules):
    for image in rules.cell_symmetries.tolist():
        lines = {sum(1 << image[cell] for cell in rules.cells_of(line)) for line in rules.lines}
        assert lines == set(rules.lines)
        assert {(image[take], image[put]) for take, put in rules.paths} == set(rules.paths)
