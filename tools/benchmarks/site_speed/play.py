"""Clients that play real matches through the API, choosing each move from the last answer."""

import asyncio
import random
import time
from collections import Counter, deque
from functools import cache
from itertools import cycle, starmap
from typing import NamedTuple

from games.rules.catalogue import set_up
from games.rules.state import CALL, PlacedBid, SeatView, Standing
from tools.benchmarks.site_speed.wire import connected

# All on the default clock of a day.
KINDS = (
    {"game": "poker", "seats": 2, "ladder": "poker"},
    {"game": "duel", "seats": 2},
    {"game": "poker", "seats": 2},
    {"game": "poker", "seats": 4},
)
CHANCE_OF_A_CALL = 0.3
_LOWEST_RAISES = 5
_TABLES_AT_ONCE = 6
_MOVES_IN_A_SHORT_MATCH = 8


class Person(NamedTuple):
    name: str
    token: str
    session: str


class Originals(NamedTuple):
    """The keys of matches among four players, whose own keys run on from the first."""

    first_player: int
    running: list[str]
    finished: list[str]
    waiting: list[str]


class Cast(NamedTuple):
    viewer: Person  # Who has the originals, and so the same matches at any size.
    players: list[Person]
    originals: Originals


class Load:
    """What a number of clients got done."""

    def __init__(self):
        self.started = self.ended = time.perf_counter()
        self.latencies = []
        self.kinds = Counter()

    def count(self, started, kind=None):
        self.ended = time.perf_counter()
        self.latencies.append(self.ended - started)
        self.kinds[kind] += 1

    @property
    def rate(self):
        return len(self.latencies) / (self.ended - self.started)


@cache
def _legal_moves(game, cards, standing_bid, bid_count):
    """Under the usual rules these turn on nothing else, and on no hand."""
    bids = (PlacedBid(1, standing_bid),) * bid_count
    view = SeatView(0, (), (), (Standing(cards), Standing(0)), 1, 0, bids)
    moves = set_up(game, {}, 2).legal_moves(view)
    return [move for move in moves if move != CALL][:_LOWEST_RAISES], CALL in moves


def choose_move(game, cards, bids, rng):
    standing = bids[-1] if bids else None
    raises, may_call = _legal_moves(game, cards, standing, min(len(bids), 2))
    is_calling = may_call and (not raises or rng.random() < CHANCE_OF_A_CALL)
    return CALL if is_calling else rng.choice(raises)


class BenchmarkMatch:
    def __init__(self, match, people):
        self.match, self.id = match, match["id"]
        self.people = {person.name: person for person in people}

    @classmethod
    async def open(cls, http, people, **terms):
        match = await http.api(people[0], "/matches", terms)
        for guest in people[1:]:
            match = await http.api(guest, f"/matches/{match['id']}/join", "")
        return cls(match, people)

    @property
    def is_playing(self):
        return self.match["status"] == "playing"

    @property
    def mover(self):
        return self.people[self.match["seats"][self.match["turn"]]["player"]]

    def choose(self, rng):
        cards = sum(seat["cards"] for seat in self.match["seats"])
        bids = [bid["bid"] for bid in self.match["round"]["bids"]]
        return choose_move(self.match["game"], cards, bids, rng)

    async def move(self, http, code):
        body = {"version": self.match["version"], "move": code}
        self.match = await http.api(self.mover, f"/matches/{self.id}/moves", body)
        assert self.match["version"] == body["version"] + 1


class Clients:
    """Each goes round a few tables of its own, and takes a fresh one when a match ends."""

    def __init__(self, port, people, count):
        self.port, self.people, self.rng = port, people, random.Random(0)
        self.tables = [deque() for _ in range(count)]
        self.kinds = cycle(KINDS)

    async def prepare(self, each):
        """Opens tables enough for each client to make so many moves."""

        async def client(tables):
            async with connected(self.port) as http:
                while len(tables) < min(each, _TABLES_AT_ONCE + each / _MOVES_IN_A_SHORT_MATCH):
                    tables.append(await self._open(http))

        await asyncio.gather(*map(client, self.tables))

    async def _open(self, http):
        kind = next(self.kinds)
        return await BenchmarkMatch.open(http, self.rng.sample(self.people, kind["seats"]), **kind)

    async def play(self, each=None, until=None, asking_first=False, rate=None):
        """So many moves each, or until the condition holds. With no rate, flat out."""
        load = Load()

        async def client(number, tables):
            async with connected(self.port) as http:
                made = 0
                while made != each and not (made and until and until()):
                    if rate:
                        due = load.started + (made * len(self.tables) + number) / rate
                        await asyncio.sleep(due - time.perf_counter())
                    table = tables.popleft() if tables else await self._open(http)
                    code, started = table.choose(self.rng), time.perf_counter()
                    if asking_first:
                        legal = await http.api(table.mover, f"/matches/{table.id}/legal-moves")
                        assert code in legal["moves"]
                    await table.move(http, code)
                    load.count(started, "calls" if code == CALL else "bids")
                    made += 1
                    if table.is_playing:
                        tables.insert(_TABLES_AT_ONCE - 1, table)

        await asyncio.gather(*starmap(client, enumerate(self.tables)))
        return load
