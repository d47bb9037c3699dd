"""`liars arena`: its options and its report."""

import argparse
import json
from collections.abc import Callable, Sequence
from math import ceil
from statistics import fmean

from games.engine.arena.contest import Contest, rate
from games.engine.arena.tricks import TRICKS
from games.engine.bots import LEVELS, strategy
from games.rules.catalogue import GAMES, set_up, variant_name
from games.rules.errors import InvalidRules

MOST_MATCHES = 100_000
MOST_JOBS = 60


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Plays strategies against each other, each in every seat on the same deals, and prints "
        "their win rates. For example: liars arena hard medium --game duel"
    )
    names = [*LEVELS, *TRICKS]
    each_seat = f"one for each seat: {', '.join(names)}"
    parser.add_argument("strategies", nargs="+", choices=names, metavar="STRATEGY", help=each_seat)
    default = "default: %(default)s"
    parser.add_argument("--game", choices=GAMES, default=next(iter(GAMES)), help=default)
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        type=_house_rule,
        metavar="NAME=VALUE",
        help="a house rule, such as board=3 or order=odds; may be repeated",
    )
    parser.add_argument("--matches", default=200, type=_up_to(MOST_MATCHES), help=default)
    parser.add_argument("--seed", default="0", help=f"any text; it fixes the deals; {default}")
    parser.add_argument("--jobs", default=1, type=_up_to(MOST_JOBS), help=f"processes; {default}")


def run(options: argparse.Namespace) -> None:
    names: list[str] = options.strategies
    try:
        game = set_up(options.game, dict(options.rule), len(names))
    except InvalidRules as error:
        hint = "" if len(names) in GAMES[options.game].seat_counts else " Name a strategy for each."
        raise SystemExit(f"liars arena: {error}{hint}") from None
    players = [TRICKS.get(name) or strategy(name, game) for name in names]
    sets, results = ceil(options.matches / len(names)), []
    # Not at the top: the server is this command too, and would hold it for nothing.
    from tqdm import tqdm

    with tqdm(total=sets * len(names), unit="match", leave=False, disable=None) as bar:
        try:
            for shares in Contest(game, players, options.seed).play(sets, options.jobs):
                results.append(shares)
                bar.update(len(names))
        except KeyboardInterrupt:
            bar.clear()
    if results:
        played = f"{len(results) * len(names):,} matches"
        print(f"{variant_name(game)}: {len(names)} seats, {played}, seed {options.seed}")
        print(*_table(names, results), sep="\n")
    if len(results) < sets:
        raise SystemExit("liars arena: stopped early.")


def _table(names: Sequence[str], results: Sequence[Sequence[float]]) -> list[str]:
    lines = [f"{'strategy':<18}{'wins':>7}   95% interval"]
    for name in dict.fromkeys(names):
        seats = [seat for seat, each in enumerate(names) if each == name]
        wins = rate([fmean(shares[seat] for seat in seats) for shares in results])
        label = f"{name} (each)" if len(seats) > 1 else name
        lines.append(f"{label:<18}{wins.mean:>7.1%}   {wins.low:.1%} to {wins.high:.1%}")
    return lines


def _house_rule(text: str) -> tuple[str, object]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError("write a house rule as NAME=VALUE, such as board=3")
    try:
        return name, json.loads(value.lower())
    except (ValueError, RecursionError):
        return name, value


def _up_to(most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and 1 <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"give a whole number from 1 to {most}")
        return int(text)

    return number
