"""The long run. It exits 1 if a check fails."""

import argparse
import signal
import sys

from tests.faults import figures
from tests.faults.checks import CHECKS, no_move_takes_a_second_without_redis
from tests.faults.run import Plan, run
from tests.faults.stack import new_stack

parser = argparse.ArgumentParser(prog="python -m tests.faults", description=__doc__)
parser.add_argument("--seed", type=int, default=1, help="default: %(default)s")
parser.add_argument("--matches", type=int, default=400, help="at least; default: %(default)s")
options = parser.parse_args()
plan = Plan(
    options.seed,
    options.matches,
    cycles=3,
    players=12,
    tables=8,
    bot_tables=3,
    tournaments=2,
    stages=4,
    hurries=False,
)
# So that the processes are ended on the way out.
signal.signal(signal.SIGTERM, signal.default_int_handler)
with new_stack(seconds=900 + plan.matches) as stack:
    record, stored = run(stack, plan)
    checks = [*CHECKS, no_move_takes_a_second_without_redis]
    problems = [problem for check in checks for problem in check(record, stored)]
    print(f"\n{figures.table(record, stored)}\n")
    print("\n".join([*problems, stack.last_words()]) if problems else "Every check holds.")
sys.exit(bool(problems))
