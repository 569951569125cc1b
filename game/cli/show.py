"""Print the position after some moves."""

import argparse
import json

from game.cli.arguments import Parser, add_game, chosen_game, file_path
from game.match import Match
from game.reader import read_file
from game.rules.notation import MARKS, board_rows, move_name, parse_position, position_text
from game.wording import ending


def add_arguments(parser: Parser) -> None:
    add_game(parser)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--file", type=file_path, metavar="RECORD", help="a saved game, or a list of moves")
    source.add_argument("--from", dest="start", metavar="POSITION", help='such as "X../.O./... X"')
    parser.add_argument("rest", nargs="*", metavar="MOVE", help="such as e3-a3, or b2 in tic-tac-toe")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    game = chosen_game(arguments)
    if arguments.file:
        match = read_file(arguments.file, game).match
        game = match.game
    else:
        match = Match(game, None if arguments.start is None else parse_position(game, arguments.start))
    for move in " ".join(arguments.rest).split():
        match.play_text(move)
    position, outcome = position_text(game, match.position), match.outcome
    legal = [move_name(game, move) for move in match.legal_moves]
    if arguments.json:
        winner = MARKS[outcome.winner] if outcome and outcome.winner is not None else None
        reason = outcome.reason if outcome else None
        print(
            json.dumps(
                {
                    "position": position,
                    "legal": legal,
                    "over": bool(outcome),
                    "winner": winner,
                    "reason": reason,
                }
            )
        )
        return
    for index, row in enumerate(board_rows(game, match.position)):
        print(game.size - index, *row)
    print(" ", *"abcde"[: game.size])
    print(position)
    print(
        "{}. {}".format(*ending(game, outcome))
        if outcome
        else f"{MARKS[match.position.side]} to move: {' '.join(legal)}"
    )
