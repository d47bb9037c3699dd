"""A club's events as iCalendar, and the secret addresses at which members' apps fetch them."""

from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import icalendar
from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from accounts import clubs
from accounts.models import Club, Player
from games.clubs import access, events
from games.clubs.models import CalendarKey
from games.matches.errors import Forbidden
from games.notifications.models import new_key

KEPT_FOR = timedelta(days=90)
_REFRESH = timedelta(hours=1)
# Nobody knows when a tournament will end, so its event marks the start.
_LENGTH = timedelta(hours=1)


def key_of(club: Club, player: Player | None) -> str | None:
    own = _live_keys().filter(member__club=club, member__player=player)
    return own.values_list("key", flat=True).first() if player else None


def club_opened_by(slug: str, key: str) -> Club | None:
    opened = _live_keys().filter(key=key).values("member__club")
    return Club.objects.filter(slug=slug, pk__in=opened).first()


@transaction.atomic
def renew_key(club: Club, player: Player, now: datetime) -> None:
    access.lock(club.pk)
    if (member := clubs.joined().filter(club=club, player=player).first()) is None:
        raise Forbidden(_("Only the club’s members have an address of their own."))
    fresh = {"key": new_key(), "created_at": now}
    CalendarKey.objects.update_or_create(member=member, defaults=fresh)


def _live_keys() -> QuerySet[CalendarKey]:
    """One from before a member left stays dead if they come back."""
    members = clubs.joined().filter(player__is_active=True)
    return CalendarKey.objects.filter(member__in=members, created_at__gte=F("member__since"))


def feed(club: Club, now: datetime) -> bytes:
    calendar = icalendar.Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Liars//Club calendar//EN")  # Not translated: an identifier.
    # The names with an X are the older ones, which Google and Outlook still read.
    for name in ("name", "x-wr-calname"):
        calendar.add(name, icalendar.vText(club.name))
    calendar.add("refresh-interval", icalendar.vDuration(_REFRESH), {"value": "DURATION"})
    calendar.add("x-published-ttl", icalendar.vDuration(_REFRESH))
    for event in events.since(club, now - KEPT_FOR, now):
        calendar.add_component(_component(event, club, now))
    return bytes(calendar.to_ical())


def _component(event: events.ClubEvent, club: Club, now: datetime) -> icalendar.Event:
    link = settings.SITE_URL + (event.path or club.get_absolute_url())
    about = "".join(each for each in event.about if each.isprintable() or each == "\n")
    component = icalendar.Event()
    component.add("uid", f"{event.key}@{urlsplit(settings.SITE_URL).hostname}")
    component.add("sequence", event.version)
    component.add("dtstamp", now.astimezone(UTC))
    component.add("dtstart", event.at.astimezone(UTC))
    component.add("dtend", event.at.astimezone(UTC) + _LENGTH)
    component.add("summary", event.title)
    component.add("description", f"{about}\n\n{link}".strip())
    component.add("url", link)
    component.add("status", "CANCELLED" if event.is_cancelled else "CONFIRMED")
    component.add("transp", "TRANSPARENT")
    return component
