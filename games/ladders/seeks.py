"""“Keep some matches going for me”: the wish, and who is waiting because of one."""

from collections.abc import Collection, Iterator
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import relations
from accounts.models import Player
from games.engine import clocks
from games.engine.clocks import DAY
from games.engine.seating import Waiter
from games.ladders import access, members
from games.ladders.models import Ladder, Seek
from games.ladders.seats import going_for_each, late_twice_running, meetings
from games.matches import vacations
from games.matches.access import check_not_suspended
from games.matches.announce import hint_searches
from games.matches.errors import Forbidden, InvalidInput
from games.notifications import actions as notices
from games.rules.catalogue import GAMES

MOST_WANTED = 10
RECENT = timedelta(days=7)
# Few, since every further choice splits the players who wait.
_SITE_CLOCKS, _SITE_SEAT_COUNTS = (DAY, 3 * DAY), (2, 4)


def clocks_of(ladder: Ladder) -> list[int]:
    offered = [ladder.seconds_per_move] if ladder.seconds_per_move else _SITE_CLOCKS
    # A drawn match starts unannounced.
    return [seconds for seconds in offered if seconds >= clocks.OVERNIGHT_CLOCK]


def seat_counts_of(ladder: Ladder) -> list[int]:
    offered = [ladder.seat_count] if ladder.seat_count else _SITE_SEAT_COUNTS
    possible = GAMES[ladder.game].seat_counts
    return [count for count in offered if count in possible] or [possible[0]]


@transaction.atomic
def keep_going(
    ladder_id: int, player: Player, wanted: int, seats: int, seconds_per_move: int, now: datetime
) -> None:
    check_not_suspended(player, now)
    if player.is_bot:
        raise Forbidden(
            _("The ladder finds no matches for a bot. People have to choose to play it.")
        )
    ladder = access.lock(ladder_id)
    if not 1 <= wanted <= MOST_WANTED:
        raise InvalidInput(_("You can keep 1 to %(most)s matches going.") % {"most": MOST_WANTED})
    if seats not in seat_counts_of(ladder) or seconds_per_move not in clocks_of(ladder):
        raise InvalidInput(
            _(
                "This ladder cannot find you matches of that size and clock. Those that it starts "
                "need %(clock)s or more a turn."
            )
            % {"clock": clocks.in_words(clocks.OVERNIGHT_CLOCK)}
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
    hint_searches([player.pk])


def live(ladder: Ladder) -> QuerySet[Seek]:
    return Seek.objects.filter(member__ladder=ladder, is_stopped=False)


def waiting(ladder: Ladder, now: datetime) -> list[Seek]:
    """The seeks that can be given a match now. It times their waits, and stops the late."""
    seeks = {seek.member.player_id: seek for seek in live(ladder).select_related("member__player")}
    if not seeks:
        return []
    going, away = going_for_each(ladder), vacations.away(seeks, now)
    short = {
        key: seek
        for key, seek in seeks.items()
        if going[key] < seek.wanted and key not in away and _can_play(seek.member.player, now)
    }
    for key in late_twice_running(ladder, {key: seek.made_at for key, seek in short.items()}):
        _stop_for_lateness(ladder, short.pop(key), now)
    if changed := [key for key in seeks if (key in short) != bool(seeks[key].waiting_since)]:
        hint_searches(changed)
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


def _can_play(player: Player, now: datetime) -> bool:
    return player.is_active and not (player.is_bot or player.is_suspended(now))


def _stop_for_lateness(ladder: Ladder, seek: Seek, now: datetime) -> None:
    Seek.objects.filter(pk=seek.pk).update(is_stopped=True, waiting_since=None)
    body = _("You ran out of time twice in a row, so you get no new matches until you ask again.")
    notices.tell_news(
        notices.Kind.LADDER,
        {seek.member.player_id: body},
        f"seek {seek.pk} {seek.made_at.timestamp()}",
        _("%(ladder)s: no new matches for now") % {"ladder": ladder},
        ladder.get_absolute_url(),
        now,
    )
