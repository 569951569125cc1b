"""Work with policy files."""

import argparse
from collections.abc import Callable
from dataclasses import fields

import numpy as np

from .. import bridge as ai
from ..arena.match import play_batched
from ..formats.json_policy.exporting import Export
from ..formats.json_policy.importing import import_policy
from ..formats.table_csv import write_table
from ..rules import GAMES
from ..storage.atomic import replacing
from ..storage.outputs import JSON_OUTPUT, POLICY_OUTPUT, TABLE_OUTPUT, check_outputs
from ..storage.policies import clean_name, load_agent, name_from_file, save_agent
from ..text.numbers import file_size
from ..training.wording import history_of, measure_lines, result_lines, settings_of, size_of
from .arguments import Parser, file_path, number, share_bar
from .problems import CommandProblem


def add_arguments(parser: Parser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    def action(
        name: str, run: Callable[[argparse.Namespace], None], words: str
    ) -> argparse.ArgumentParser:
        command: argparse.ArgumentParser = actions.add_parser(name, help=words, description=words)
        command.add_argument("file", type=file_path, metavar="FILE")
        if name != "info":
            command.add_argument("--out", type=file_path, required=True, metavar="FILE")
        command.set_defaults(run=run)
        return command

    action("info", run_info, "say what is in a policy file, and where it came from")
    action("import", run_import, "read the JSON policy of another Quixo Q-learner")
    action("export", run_export, "write a 5x5 Q-table as such a JSON policy")
    action("table", run_table, "write a table's values and visit counts as CSV")
    cut = action("prune", run_prune, "make a table smaller, and report what that costs")
    count = number(int, 1, 10**9)
    cut.add_argument(
        "--min-visits", type=count, metavar="N", help="keep positions met at least this often"
    )
    cut.add_argument(
        "--min-moves",
        type=count,
        metavar="N",
        help="keep positions with at least this many moves tried",
    )
    cut.add_argument(
        "--min-value",
        type=number(float, -1e9, 1e9),
        metavar="V",
        help="keep values of at least this",
    )
    cut.add_argument(
        "--top", type=count, metavar="K", help="keep the best K moves of each position"
    )
    cut.add_argument("--decimals", type=number(int, 0, 30), metavar="N", help="round the values")
    cut.add_argument(
        "--games",
        type=count,
        default=10_000,
        metavar="N",
        help="to measure by, against random (default: 10,000)",
    )


def run_info(arguments: argparse.Namespace) -> None:
    agent = load_agent(arguments.file, getattr(arguments, "game", None))
    info = agent.info
    print(
        f"{clean_name(info.name)}: {info.learner} for {GAMES[info.game].title}, "
        f"{file_size(arguments.file.stat().st_size)}"
    )
    print(*agent.policy.statistics(size_of(info)), sep="\n")
    for line in history_of(info):
        print("origin:", line)
    for run in info.runs[-1:]:
        print("settings:", "; ".join(f"{label} {value}" for label, value in settings_of(run)))
    for line in (*result_lines(info), *measure_lines(info)):
        print("after training,", line)


def run_import(arguments: argparse.Namespace) -> None:
    check_outputs((arguments.out, POLICY_OUTPUT))
    with share_bar(leave=False, delay=0.5) as bar:
        agent = import_policy(
            arguments.file, name_from_file(arguments.file), lambda share: bar.update(share - bar.n)
        )
    save_agent(agent, arguments.out)
    print(f"imported {size_of(agent.info)}; saved {arguments.out}")
    print("\n".join(agent.info.notes[1:]) or "nothing was left out")


def run_export(arguments: argparse.Namespace) -> None:
    export = Export(load_agent(arguments.file))
    check_outputs((arguments.out, JSON_OUTPUT))
    positions, size = export.size()
    print(f"writing about {positions:,} positions, {file_size(size)}", flush=True)
    with share_bar(leave=False, delay=0.5) as bar, replacing(arguments.out) as stream:
        export.write(stream, lambda share: bar.update(share - bar.n))
    print(f"saved {arguments.out}, {file_size(arguments.out.stat().st_size)}")


def run_table(arguments: argparse.Namespace) -> None:
    agent = load_agent(arguments.file, getattr(arguments, "game", None))
    values = len(ai.table_of(agent.policy).entries.values)
    check_outputs((arguments.out, TABLE_OUTPUT))
    with share_bar(leave=False, delay=0.5) as bar, replacing(arguments.out) as stream:
        write_table(agent, stream, lambda share: bar.update(share - bar.n))
    print(f"saved {values:,} values as {arguments.out}")


def _summary(agent: ai.Agent, size: int, games: int) -> str:
    mine, theirs = np.random.default_rng(0).spawn(2)
    tally = play_batched(
        ai.PolicyPlayer(agent.policy, mine), ai.RandomPlayer(agent.policy.rules, theirs), games
    )
    return (
        f"{agent.info.size:,} positions, {file_size(size)}; "
        f"against random over {games:,} games {tally}"
    )


def run_prune(arguments: argparse.Namespace) -> None:
    pruning = ai.Pruning(
        **{field.name: getattr(arguments, field.name) for field in fields(ai.Pruning)}
    )
    agent = load_agent(arguments.file, getattr(arguments, "game", None))
    size = arguments.file.stat().st_size
    ai.require(pruning != ai.Pruning(), CommandProblem.NOTHING_TO_CUT)
    check_outputs((arguments.out, POLICY_OUTPUT))
    pruned = ai.prune(agent, pruning)
    save_agent(pruned, arguments.out)
    print("before:", _summary(agent, size, arguments.games))
    print("after: ", _summary(pruned, arguments.out.stat().st_size, arguments.games))
