"""Train an agent and save it. Ctrl+C stops early and keeps what was learned."""

import argparse
import time
from contextlib import closing
from dataclasses import replace
from functools import partial

from .. import bridge as ai
from ..storage.outputs import CURVES_OUTPUT, POLICY_OUTPUT, check_outputs
from ..storage.policies import agent_name, save_agent
from ..storage.signals import cancel_on_stop
from ..training.curves import agents_csv
from ..training.loop import TrainingLoop, rated_run
from ..training.report import weakness
from ..training.wording import measure_lines, result_lines, weakness_words
from .arguments import Parser, file_path, share_bar, warn
from .keeping import Keeper
from .plans import add_plan_arguments, chosen_plan


def add_arguments(parser: Parser) -> None:
    add_plan_arguments(parser)
    parser.add_argument("--csv", type=file_path, metavar="FILE", help="write the curve there too")
    parser.add_argument("--name", help="default: the file's name")
    parser.add_argument("--out", type=file_path, required=True, metavar="FILE")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    plan, start = chosen_plan(arguments)
    out = arguments.out
    rules = plan.rules
    settings = plan.settings
    # A signal only sets a flag, so that the run stops with its table whole.
    token = ai.CancelToken()
    check_outputs((out, POLICY_OUTPUT), (arguments.csv, CURVES_OUTPUT))
    name = agent_name(arguments.name or "", start, out)
    earlier = start.info.runs if start else ()
    so_far = ai.AgentInfo(name, rules.name, rules.variant, settings.learner, runs=earlier)
    training = rated_run(rules, settings, arguments.seconds, start, token)
    began = time.perf_counter()
    with closing(training), cancel_on_stop(token), Keeper() as keeper:
        with share_bar() as bar:

            def carry_on(progress: ai.Progress) -> bool:
                if arguments.csv and progress.point:
                    info = replace(so_far, runs=(*so_far.runs, training.training))
                    keeper.refresh(arguments.csv, partial(agents_csv, [info]))
                bar.set_postfix_str(
                    f"{progress.games:,} games, {training.curve[-1].tally}", refresh=False
                )
                bar.update(progress.share - bar.n)
                return not token.cancelled

            loop = TrainingLoop(training, name, out, warn)
            loop.practise(carry_on)
        seconds = time.perf_counter() - began
        agent = loop.result(token, arguments.report)
        keeper.save(out, partial(save_agent, agent))
        if arguments.csv:
            keeper.refresh(arguments.csv, partial(agents_csv, [agent.info]))
    speed = training.games / seconds
    print(f"{training.games:,} games in {seconds:.1f} s ({speed:,.0f} a second); saved {out}")
    print(*result_lines(agent.info), *measure_lines(agent.info), sep="\n")
    if agent.info.report:
        print(weakness_words(rules, weakness(rules, agent.policy)))
    return 1 if training.divergence or training.failure else 0
