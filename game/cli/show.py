"""Print the position after some moves."""

import argparse
import json
import re

from ..rules import MARKS, Game, move_name, parse_position, position_text
from ..rules.notation import board_text
from ..text.results import ending
from .arguments import Parser, add_game, chosen_rules, file_path


def add_arguments(parser: Parser) -> None:
    add_game(parser)
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "--file", type=file_path, metavar="RECORD", help="a saved game, or a list of moves"
    )
    source.add_argument("--from", dest="start", metavar="POSITION", help='such as "X../.O./... X"')
    parser.add_argument(
        "rest", nargs="*", metavar="MOVE", help="such as e3-a3, or b2 in tic-tac-toe"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    rules = chosen_rules(arguments)
    if arguments.file:
        from ..formats.reader import read_file  # here, because it is slow to import

        game = read_file(arguments.file, rules).game
        rules = game.rules
    else:
        start = None if arguments.start is None else parse_position(rules, arguments.start)
        game = Game(rules, start)
    for move in " ".join(arguments.rest).split():
        game.play_text(move)
    position = position_text(rules, game.position)
    outcome = game.outcome
    legal = [move_name(rules, move) for move in game.legal_moves]
    if arguments.json:
        winner = MARKS[outcome.winner] if outcome and outcome.winner is not None else None
        reason = outcome.reason if outcome else None
        result = {
            "over": bool(outcome),
            "winner": winner,
            "reason": reason,
            "handicap": game.handicap,
        }
        print(json.dumps({"position": position, "legal": legal, **result}))
        return
    print(board_text(rules, game.position))
    print(position)
    if game.handicap:
        print(f"X has a handicap of {game.handicap}.")
    to_move = f"{rules.marks[rules.seat(game.position)]} to move: {' '.join(legal)}"
    status = "{}. {}".format(*ending(rules, outcome)) if outcome else to_move
    # The reason for a forfeit comes from the file, and a terminal must not obey it.
    print(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", status))
