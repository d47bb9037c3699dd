"""A club's announcements, which go to its page, its members' notices and its webhook."""

from datetime import datetime

from django.db import transaction

from accounts import clubs
from accounts.models import Player
from games.clubs import access
from games.notifications import announcements, daily_limits, group_webhooks
from games.notifications.models import Group


@transaction.atomic
def announce(club_id: int, text: str, by: Player, now: datetime) -> None:
    club = access.lock_as_organiser(club_id, by, now)
    entry = announcements.record(club, text, by, now)
    members = clubs.members_of(club).exclude(pk=by.pk).values_list("pk", flat=True)
    announcements.tell(club, entry, sorted(daily_limits.players_to_tell(list(members), now)))
    group_webhooks.note_news(Group(club_id=club.pk), now)


@transaction.atomic
def take_down(club_id: int, announcement: int, by: Player, now: datetime) -> None:
    announcements.take_down(access.lock_as_organiser(club_id, by, now), announcement, by, now)
