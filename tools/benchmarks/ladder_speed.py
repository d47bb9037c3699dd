"""What a large ladder costs, on real sites over loopback. DATABASE_URL chooses PostgreSQL."""

import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from types import SimpleNamespace

import httpx

from tests.support import api_play
from tests.support.site import new_site

_CSRF_TOKEN = "a" * 32
_FIRST_RESULT = "/m/00000001/rating"


@contextmanager
def crowded_site(members, results, seats=2):
    with (
        tempfile.TemporaryDirectory() as folder,
        new_site(Path(folder), LIARS_RATE_LIMITS="off") as site,
    ):
        site.run("migrate")
        code = f"from tools.benchmarks.crowd import fill; fill({members}, {results}, {seats})"
        command = [*site.command, "shell", "--no-imports", "-c", code]
        session = subprocess.check_output(command, env=site.env, text=True).strip()
        site.start()
        with httpx.Client(
            base_url=site.url,
            cookies={"sessionid": session, "csrftoken": _CSRF_TOKEN},
            headers={"X-CSRFToken": _CSRF_TOKEN},
            follow_redirects=True,
            trust_env=False,
            timeout=60,
        ) as pages:
            yield SimpleNamespace(pages=pages, players=site.players("ada", "bo"), members=members)


def seconds(request, *args, **options):
    started = time.perf_counter()
    request(*args, **options).raise_for_status()
    return time.perf_counter() - started


STANDINGS = {
    "first page": lambda site: seconds(site.pages.get, "/ladders/poker"),
    "middle page": lambda site: seconds(
        site.pages.get, f"/ladders/poker?page={site.members // 100}"
    ),
    "last page": lambda site: seconds(site.pages.get, f"/ladders/poker?page={site.members // 50}"),
    "jump to me": lambda site: seconds(site.pages.get, "/ladders/poker/me"),
    "search": lambda site: seconds(site.pages.get, "/ladders/poker?name=p1"),
    "API, middle": lambda site: seconds(
        site.players[0].get, f"/ladders/poker?offset={site.members // 2}"
    ),
}


def standings(small=5_000, large=50_000, repeats=60):
    """The median seconds for each page on each site, asked in turn."""
    with crowded_site(small, 2 * small) as few, crowded_site(large, 2 * large) as many:
        for name, timed in STANDINGS.items():
            pairs = [(timed(few), timed(many)) for _ in range(repeats)]
            yield name, *map(median, zip(*pairs, strict=True))


def timed_moves(players):
    """Endless."""
    while True:
        path = api_play.create(*players)
        match = players[0].get(path).json()
        while match["status"] == "playing":
            mover = players[match["seats"][match["turn"]]["player"] == "bo"]
            move = "call" if match["round"]["bids"] else "1x3"
            body = {"version": match["version"], "move": move}
            yield seconds(mover.post, f"{path}/moves", json=body)
            match = mover.get(path).json()


def replay(seats, results=100_000, members=2_000, calm_moves=200):
    """Voids the first result. Gives the replay's seconds, and moves' before and during it."""
    with crowded_site(members, results, seats) as site:
        moves = timed_moves(site.players)
        calm, during = [next(moves) for _ in range(calm_moves)], []
        started = time.perf_counter()
        page = site.pages.post(_FIRST_RESULT, data={"void": "", "reason": "A benchmark"})
        assert "Done, and on record" in page.text
        while not during or "being worked out again" in page.text:
            during += [next(moves) for _ in range(3)]
            page = site.pages.get(_FIRST_RESULT).raise_for_status()
        return time.perf_counter() - started, calm, during


def _spread(times):
    figures = (median(times), quantiles(times, n=20, method="inclusive")[-1], max(times))
    return "median {:.0f}, p95 {:.0f}, slowest {:.0f} ms".format(*(1000 * t for t in figures))


def main():
    for name, few, many in standings():
        both = f"{1000 * few:.0f} ms at 5,000 members, {1000 * many:.0f} ms at 50,000"
        print(f"{name}: {both}, ratio {many / few:.2f}", flush=True)
    for seats in (2, 8):
        took, calm, during = replay(seats)
        print(f"replay of 100,000 results at tables of {seats}: {took:.1f} s")
        print(f"  a move before it: {_spread(calm)}")
        print(f"  a move during it: {_spread(during)} ({len(during)} moves)", flush=True)


if __name__ == "__main__":
    main()
