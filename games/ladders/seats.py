"""Who has played, or is playing, with whom on a ladder.

Each query can start from only one index. SQLite, which has no statistics here, would otherwise
try every match of the ladder for every player.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from datetime import datetime
from itertools import permutations

from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet

from games.ladders.models import Ladder, RatedMatch
from games.matches.models import Event, Seat
from games.matches.queries import IS_FINISHED_SEAT
from games.matches.reliability import timed_out

_IS_RUNNING = Q(match__version__gt=0, match__ended_at=None)


def seats_on(ladder: Ladder) -> QuerySet[Seat]:
    is_here = Exists(RatedMatch.objects.filter(pk=OuterRef("match"), ladder=ladder))
    return Seat.objects.filter(is_here).order_by()


def going_for(ladder: Ladder, player: int) -> int:
    """A match that goes on without them is not going for them."""
    return seats_on(ladder).filter(_IS_RUNNING, player=player, place=None).count()


def going_for_each(ladder: Ladder) -> Counter[int]:
    """The same for everyone, by player's key."""
    unsettled = ladder.matches.filter(state=RatedMatch.State.UNSETTLED).values("pk")
    seats = Seat.objects.filter(_IS_RUNNING, match__in=unsettled, place=None).order_by()
    return Counter(seats.values_list("player", flat=True))


def meetings(
    ladder: Ladder, players: Collection[int], since: datetime
) -> defaultdict[int, Counter[int]]:
    """How often each has met each other, in matches that run or have finished since then."""
    counts = _IS_RUNNING | Q(IS_FINISHED_SEAT, match__ended_at__gt=since)
    tables = defaultdict(list)
    seats = seats_on(ladder).filter(counts, player__in=players)
    for match, player in seats.values_list("match", "player"):
        tables[match].append(player)
    met: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for table in tables.values():
        for one, other in permutations(table, 2):
            met[one][other] += 1
    return met


def late_twice_running(ladder: Ladder, since: Mapping[int, datetime]) -> list[int]:
    """Those with two timeouts since their moment, and since a match that they saw through."""
    seats = seats_on(ladder).filter(player__in=since.keys())
    seen_through = seats.filter(IS_FINISHED_SEAT, ~timed_out(), has_moved=True)
    cleared = dict(seen_through.values_list("player").annotate(Max("match__ended_at")))
    timeouts = seats.filter(match__events__kind=Event.Kind.TIMEOUT, match__events__seat=F("number"))
    running = Counter(
        player
        for player, at in timeouts.values_list("player", "match__events__at")
        if at > max(since[player], cleared.get(player, since[player]))
    )
    return [player for player, count in running.items() if count > 1]
