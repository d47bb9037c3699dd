"""“Keep some matches going for me”: the wish, and who is waiting because of one."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime, timedelta
from itertools import permutations

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet

from accounts import relations
from accounts.models import Player
from games import clocks
from games.clocks import DAY, HOUR
from games.ladders import access, members
from games.ladders.models import Ladder, Seek
from games.matches import vacations
from games.matches.errors import InvalidInput
from games.matches.models import Event, Seat, Status
from games.matches.queries import check_not_suspended
from games.notifications import actions as notices
from games.rules.catalogue import GAMES
from games.seating import Waiter

MOST_WANTED = 10
# A drawn match starts unannounced, so its clock must outlast a night.
SHORTEST_CLOCK = 12 * HOUR
RECENT = timedelta(days=7)
# Few, since every further choice splits the players who wait.
_SITE_CLOCKS, _SITE_SEAT_COUNTS = (DAY, 3 * DAY), (2, 4)


def clocks_of(ladder: Ladder) -> list[int]:
    offered = [ladder.seconds_per_move] if ladder.seconds_per_move else _SITE_CLOCKS
    return [seconds for seconds in offered if seconds >= SHORTEST_CLOCK]


def seat_counts_of(ladder: Ladder) -> list[int]:
    offered = [ladder.seat_count] if ladder.seat_count else _SITE_SEAT_COUNTS
    return [count for count in offered if count in GAMES[ladder.game].seat_counts]


@transaction.atomic
def keep_going(
    ladder_id: int, player: Player, wanted: int, seats: int, seconds_per_move: int, now: datetime
) -> None:
    check_not_suspended(player, now)
    ladder = access.lock(ladder_id)
    if not 1 <= wanted <= MOST_WANTED:
        raise InvalidInput(f"You can have 1 to {MOST_WANTED} matches kept going.")
    if seats not in seat_counts_of(ladder) or seconds_per_move not in clocks_of(ladder):
        raise InvalidInput(
            "This ladder draws no tables of that size and clock. "
            f"A drawn table needs {clocks.in_words(SHORTEST_CLOCK)} or more a move."
        )
    terms = {"wanted": wanted, "seat_count": seats, "seconds_per_move": seconds_per_move}
    Seek.objects.update_or_create(
        member=members.enrol(ladder, player, now),
        defaults={**terms, "made_at": now, "is_stopped": False},
    )
    ladder.due_at = now
    ladder.save(update_fields=["due_at"])


@transaction.atomic
def stop(ladder_id: int, player: Player) -> None:
    Seek.objects.filter(member__ladder=access.lock(ladder_id), member__player=player).delete()


def live(ladder: Ladder) -> QuerySet[Seek]:
    return Seek.objects.filter(member__ladder=ladder, is_stopped=False)


def seats_on(ladder: Ladder) -> QuerySet[Seat]:
    return Seat.objects.filter(match__rating__ladder=ladder)


def matches_going(ladder: Ladder, players: Collection[int]) -> Counter[int]:
    """By player's key. A match that goes on without them is not going for them."""
    seats = seats_on(ladder).filter(player__in=players, match__status=Status.PLAYING, place=None)
    return Counter(dict(seats.order_by().values_list("player").annotate(Count("pk"))))


def waiting(ladder: Ladder, now: datetime) -> list[Seek]:
    """The seeks that can be given a match now. It times their waits, and stops the late."""
    seeks = {seek.member.player_id: seek for seek in live(ladder).select_related("member__player")}
    going, away = matches_going(ladder, seeks), vacations.away(seeks, now)
    short = {
        key: seek
        for key, seek in seeks.items()
        if going[key] < seek.wanted and key not in away and _can_play(seek.member.player, now)
    }
    for key in _late_twice_running(ladder, short):
        _stop_for_lateness(ladder, short.pop(key), now)
    keys = [seek.pk for seek in short.values()]
    live(ladder).exclude(pk__in=keys).exclude(waiting_since=None).update(waiting_since=None)
    Seek.objects.filter(pk__in=keys, waiting_since=None).update(waiting_since=now)
    return list(short.values())


def as_waiters(ladder: Ladder, seeks: Collection[Seek], now: datetime) -> Iterator[Waiter]:
    players = {seek.member.player_id for seek in seeks}
    apart = relations.blocks_among(players)
    if ladder.rest_days:
        resting = meetings(ladder, players, now - timedelta(days=ladder.rest_days))
        apart = {key: apart[key] | resting[key].keys() for key in players}
    recent = meetings(ladder, players, now - RECENT)
    for seek in seeks:
        key, waited = seek.member.player_id, now - (seek.waiting_since or now)
        yield Waiter(key, seek.member.rating, waited, apart[key], recent[key])


def meetings(
    ladder: Ladder, players: Collection[int], since: datetime
) -> defaultdict[int, Counter[int]]:
    """How often each has met each other, in matches that run or have finished since then."""
    counts = Q(match__status=Status.PLAYING) | Q(
        match__status=Status.FINISHED, match__ended_at__gt=since
    )
    tables = defaultdict(list)
    seats = seats_on(ladder).filter(counts, player__in=players).order_by()
    for match, player in seats.values_list("match", "player"):
        tables[match].append(player)
    met: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for table in tables.values():
        for one, other in permutations(table, 2):
            met[one][other] += 1
    return met


def _can_play(player: Player, now: datetime) -> bool:
    return player.is_active and not player.is_suspended(now)


def _late_twice_running(ladder: Ladder, seeks: dict[int, Seek]) -> list[int]:
    """Those with two timeouts since they asked, and no match seen through in time between."""
    timeouts = seats_on(ladder).filter(
        player__in=seeks, match__events__kind=Event.Kind.TIMEOUT, match__events__seat=F("number")
    )
    times, matches = defaultdict(list), defaultdict(set)
    for player, match, at in timeouts.values_list("player", "match", "match__events__at"):
        matches[player].add(match)
        if at > seeks[player].made_at:
            times[player].append(at)
    late = []
    for player, moments in times.items():
        in_time = seats_on(ladder).filter(player=player, match__status=Status.FINISHED)
        in_time = in_time.exclude(match__in=matches[player])
        if (
            len(moments) > 1
            and not in_time.filter(match__ended_at__gt=sorted(moments)[-2]).exists()
        ):
            late.append(player)
    return late


def _stop_for_lateness(ladder: Ladder, seek: Seek, now: datetime) -> None:
    Seek.objects.filter(pk=seek.pk).update(is_stopped=True, waiting_since=None)
    body = "You ran out of time twice running, so no more are drawn for you until you ask again."
    notices.tell_ladder_news(
        {seek.member.player_id: body},
        f"seek {seek.pk} {seek.made_at.timestamp()}",
        f"{ladder.name}: no new matches for now",
        ladder.get_absolute_url(),
        now,
    )
