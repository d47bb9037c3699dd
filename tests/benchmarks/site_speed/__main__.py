import argparse
import asyncio
import sys

from tests.benchmarks.site_speed import moves
from tests.benchmarks.site_speed.report import HEADING
from tests.benchmarks.site_speed.run import Run

PARTS = {"moves": moves.measure}


def main():
    parser = argparse.ArgumentParser(prog=f"python -m {__package__}")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of: {', '.join(PARTS)}")
    parser.add_argument("--scale", type=float, default=1, help="of every count; default: 1")
    options = parser.parse_args()
    print(HEADING, flush=True)
    rows = []
    with Run(options.scale) as run:
        for name in options.parts or PARTS:
            rows += (new := asyncio.run(PARTS[name](run)))
            print(*new, sep="\n", flush=True)
    return int(any(row.is_met is False for row in rows))


if __name__ == "__main__":
    sys.exit(main())
