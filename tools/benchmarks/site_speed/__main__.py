import argparse
import resource
import signal
import sys

from tools.benchmarks.site_speed.parts import PARTS, measure
from tools.benchmarks.site_speed.report import HEADING
from tools.benchmarks.site_speed.run import Run


def _options():
    parser = argparse.ArgumentParser(prog=f"python -m {__package__}")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--scale", type=float, default=1, help="of every count; default: 1")
    options = parser.parse_args()
    if unknown := [name for name in options.parts if name not in PARTS]:
        parser.error(f"there is no part “{unknown[0]}”. Try {', '.join(PARTS)}.")
    if not 0 < options.scale <= 10:
        parser.error("the scale must be above 0, and at most 10.")
    return options


def main():
    options = _options()
    # The usual limit of 1,024 open files is too few for the sockets. The sites inherit this one.
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    # So that the servers are stopped, as they are on Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    print(HEADING, flush=True)
    has_missed = False
    with Run(options.scale) as run:
        for row in measure(run, options.parts or PARTS):
            print(row, flush=True)
            has_missed |= row.is_met is False
    return int(has_missed)


if __name__ == "__main__":
    sys.exit(main())
