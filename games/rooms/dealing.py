"""Starts a room's matches, and stops those that its players have given up."""

import contextlib
import secrets
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime
from itertools import chain, combinations, islice

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from games.engine.formats.tables import even_sizes
from games.limits.rates import DEALS
from games.lobby.actions import start_drawn
from games.lobby.plans import TablePlan, check_may_start
from games.matches import access as match_access
from games.matches import parties, turns
from games.matches.models import Closure, Seat
from games.rooms import queries, score
from games.rooms.access import lock_as_dealer, lock_as_host
from games.rooms.errors import AlreadyDealt, TooFewPlayers
from games.rooms.models import Member, Room
from games.rules.errors import Refusal

_shuffler = secrets.SystemRandom()
_SEATINGS_TRIED = 50
_SEATS_REMEMBERED = 200


@transaction.atomic
def deal(room_id: int, dealer: Player, now: datetime) -> list[str]:
    """Returns the new matches. The second of two deals at once meets `AlreadyDealt`."""
    check_may_start(dealer, now)
    room = lock_as_dealer(room_id, dealer, now)
    if queries.in_play(room).exists():
        raise AlreadyDealt(_("A match is still in play. Deal again when it is over."))
    parties.note_seen(room.party_id, dealer, now)
    ready = [each.id for each in queries.members(room, now) if each.is_dealt_in]
    members = list(queries.present(room).filter(pk__in=ready))
    seat_counts = room.terms.game().seat_counts
    if not members or len(members) + len(room.bots) < seat_counts[0]:
        raise TooFewPlayers(_("Nobody else is ready to play. Invite a friend, or add a bot."))
    DEALS.spend(str(room.pk), now)

    sizes = even_sizes(len(members), seat_counts[-1])
    if sizes[-1] + len(room.bots) < seat_counts[0]:
        for _seat in range(sizes.pop()):
            members.remove(_odd_one_out(room, members, now))
    if not score.is_evening_on(room, now):
        room.evening_began_at = now
    room.dealt_at = now
    room.save(update_fields=["dealt_at", "evening_began_at"])
    room.members.update(sits_out=False)
    return [_start(room, table, now) for table in _mixed(room, members, sizes)]


def _odd_one_out(room: Room, members: Sequence[Member], now: datetime) -> Member:
    """They take it in turns, and whoever missed the last deal is spared."""
    last_deal = room.members.filter(seats__match__created_at=room.dealt_at) if room.dealt_at else ()
    played = set(last_deal)
    member = min(
        _shuffler.sample(members, len(members)),
        key=lambda each: (each not in played, each.waited_at or room.created_at),
    )
    member.waited_at = now
    member.save(update_fields=["waited_at"])
    return member


def _mixed(room: Room, members: Sequence[Member], sizes: Sequence[int]) -> list[list[Member]]:
    """Of some random seatings, the one whose players have met least of late."""
    seats = Seat.objects.filter(room_members__room=room).order_by("-pk")[:_SEATS_REMEMBERED]
    earlier = defaultdict(list)
    for match_id, member_id in seats.values_list("match", "room_members"):
        earlier[match_id].append(member_id)
    met = Counter(chain.from_iterable(combinations(sorted(keys), 2) for keys in earlier.values()))

    def seating() -> list[list[Member]]:
        queue = iter(_shuffler.sample(members, len(members)))
        return [list(islice(queue, size)) for size in sizes]

    def repeats(tables: list[list[Member]]) -> int:
        keys = (sorted(member.pk for member in table) for table in tables)
        return sum(met[pair] ** 2 for table in keys for pair in combinations(table, 2))

    return min((seating() for _try in range(_SEATINGS_TRIED)), key=repeats)


def _start(room: Room, table: Sequence[Member], now: datetime) -> str:
    terms = room.terms
    bots = terms.bots[: terms.game().seat_counts[-1] - len(table)]
    game = terms.game(len(table) + len(bots))
    plan = TablePlan(
        game, terms.seconds_per_move, private=True, bots=bots, party=room.party, club=room.club
    )
    match_id = start_drawn([member.player for member in table], plan, now, room.forfeits_by)
    seats = {seat.player_id: seat for seat in Seat.objects.filter(match=match_id)}
    for member in table:
        member.seats.add(seats[member.player_id])
    return match_id


def stop_play(room_id: int, host: Player, now: datetime) -> None:
    """The matches in play count for nobody. A transaction each, since none may lock two."""
    with transaction.atomic():
        keys = list(queries.in_play(lock_as_host(room_id, host)).values_list("pk", flat=True))
    for match_id in keys:
        with contextlib.suppress(Refusal), transaction.atomic():  # It has ended meanwhile.
            match, seats = match_access.lock(match_id)
            match_access.check_playing(match)
            turns.stop(match, seats, Closure.CALLED_OFF, now)
