"""Not for people: the process that draws the figure of `Curve.plot`."""

import argparse
from pathlib import Path

from ..formats.curves import read_curves
from ..training.comparison import Comparison
from .arguments import Parser
from .desktop import require_pygame


def add_arguments(parser: Parser) -> None:
    for name in ("csv", "png", "metric"):
        parser.add_argument(name)
    parser.set_defaults(run=run)


def comparison_png(comparison: Comparison, view: str) -> bytes:
    """Return the figure of that view, or of the score if the runs lack it."""
    from ..ui.figure import figure_png
    from ..ui.screens.train.compared import comparison_figure

    return figure_png(comparison_figure(comparison, view if view in comparison.views else "score"))


def run(arguments: argparse.Namespace) -> None:
    require_pygame()
    comparison = Comparison.of(read_curves(Path(arguments.csv)))
    with Path(arguments.png).open("xb") as file:
        file.write(comparison_png(comparison, arguments.metric))
