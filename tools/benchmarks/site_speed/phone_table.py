"""A match of poker on a live clock, which each of its players has open on a phone."""

import asyncio
import time
from contextlib import AsyncExitStack, asynccontextmanager

from games.rules.state import CALL
from tools.benchmarks.site_speed import phone
from tools.benchmarks.site_speed.play import BenchmarkMatch, choose_move
from tools.benchmarks.site_speed.wire import connected

CLOCK_SECONDS = 120


class PhoneTable:
    def __init__(self, phones, fewest_cards):
        self.phones, self.fewest_cards, self.bids = phones, fewest_cards, []

    @property
    def mover(self):
        """None once the match has ended."""
        return next((each for each in self.phones if each.has_the_turn), None)

    async def move(self, rng):
        """The seconds that it took to show on each of the other phones."""
        mover, code = self.mover, choose_move("poker", self.fewest_cards, self.bids, rng)
        self.bids = [] if code == CALL else [*self.bids, code]
        version, started = mover.version, time.perf_counter()
        await mover.post("move", version=version, move=code)
        assert mover.version > version, f"The site refused the move {code}."
        shown_at = await asyncio.gather(*(each.shows(version + 1) for each in self.phones))
        return [
            at - started for each, at in zip(self.phones, shown_at, strict=True) if each != mover
        ]

    @property
    def requests(self):
        return sum(len(each.asked) for each in self.phones)


@asynccontextmanager
async def seated(port, people, is_first_visit=False):
    async with connected(port) as api:
        terms = {"game": "poker", "seats": len(people), "seconds_per_move": CLOCK_SECONDS}
        match = await BenchmarkMatch.open(api, people, **terms)
    async with AsyncExitStack() as stack:
        phones = [
            await stack.enter_async_context(
                phone.opened(port, person, f"/m/{match.id}", is_first_visit)
            )
            for person in people
        ]
        await asyncio.gather(*(each.shows(1) for each in phones))
        # No round has fewer cards than two first hands, so a bid that fits those is always legal.
        yield PhoneTable(phones, fewest_cards=2 * match.match["seats"][0]["cards"])
