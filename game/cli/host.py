"""Not for people: the process in which a `py:` player runs."""

import argparse
import json
from pathlib import Path

from ..api.hosting import serve
from ..rules.catalogue import rules_named
from .arguments import Parser


def add_arguments(parser: Parser) -> None:
    for name in ("board", "variant", "file"):
        parser.add_argument(name)
    parser.add_argument("call", type=json.loads)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    serve(rules_named(arguments.board, arguments.variant), Path(arguments.file), arguments.call)
