"""Train an agent and save it. Ctrl+C stops early and keeps what was learned."""

import argparse
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

from .. import bridge as ai
from ..formats.curves import curves_csv
from ..players.factory import practice_depth
from ..storage.atomic import SaveError, new_id, write_file
from ..storage.outputs import CURVES_OUTPUT, POLICY_OUTPUT, check_outputs
from ..storage.policies import clean_name, save_agent
from ..storage.signals import on_stop
from ..text.translation import explain
from ..training.loop import TrainingLoop, rated_run
from ..training.report import weakness
from ..training.wording import result_line, weakness_words
from .arguments import Parser, file_path, share_bar
from .plans import add_plan_arguments, chosen_plan
from .problems import CommandProblem


def add_arguments(parser: Parser) -> None:
    add_plan_arguments(parser)
    parser.add_argument("--csv", type=file_path, metavar="FILE", help="write the curve there too")
    parser.add_argument("--name", help="default: the file's name")
    parser.add_argument("--out", type=file_path, required=True, metavar="FILE")
    parser.set_defaults(run=run)


def _save_or_rescue(agent: ai.Agent, path: Path) -> None:
    """The temporary folder is often on another disk."""
    try:
        save_agent(agent, path)
    except SaveError as error:
        with suppress(SaveError):
            save_agent(agent, spare := Path(tempfile.gettempdir()) / f"cubeline-{new_id()}.npz")
            raise ai.InputError(CommandProblem.RESCUED, cause=error, path=spare) from None
        raise


def run(arguments: argparse.Namespace) -> int:
    plan, start = chosen_plan(arguments)
    out, rules, settings = arguments.out, plan.rules, plan.settings
    # A signal only sets a flag, so that the run stops with its table whole.
    interrupted = threading.Event()
    training = rated_run(rules, settings, arguments.seconds, start, interrupted.is_set)
    check_outputs((out, POLICY_OUTPUT), (arguments.csv, CURVES_OUTPUT))
    name = clean_name(arguments.name or (start.info.name if start else "")) or clean_name(out.stem)
    began = time.perf_counter()
    with on_stop(lambda *_: interrupted.set()):
        with share_bar() as bar:

            def carry_on(progress: ai.Progress) -> bool:
                bar.set_postfix_str(f"{progress.games:,} games, {training.curve[-1].tally}", refresh=False)
                bar.update(progress.share - bar.n)
                return not interrupted.is_set()

            loop = TrainingLoop(training, name, out, lambda news: bar.write(explain(news), sys.stderr))
            loop.practise(carry_on)
        seconds = time.perf_counter() - began
        agent = loop.result(lambda: interrupted.is_set() or not arguments.report)
        _save_or_rescue(agent, out)
    if arguments.csv:
        write_file(arguments.csv, curves_csv([agent.info], practice_depth))
    print(
        f"{training.games:,} games in {seconds:.1f} s ({training.games / seconds:,.0f} a second); saved {out}"
    )
    for opponent, tally in agent.info.report or [(settings.measure, training.curve[-1].tally)]:
        print(result_line(rules, opponent, tally))
    if agent.info.report:
        print(weakness_words(rules, weakness(rules, agent.policy)))
    return int(bool(training.divergence))
