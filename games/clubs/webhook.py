"""A club's channel in Discord or Slack, as its organisers set it."""

from contextlib import suppress
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import Club, Player
from games.clubs import access
from games.matches.errors import InvalidInput
from games.notifications import group_webhooks
from games.notifications.models import Group
from games.rooms.models import Room


@transaction.atomic
def set_address(club_id: int, url: str, by: Player, now: datetime) -> None:
    """An empty address removes it."""
    club, group = access.lock_as_organiser(club_id, by, now), Group(club_id=club_id)
    if url:
        group_webhooks.set_address(group, url, by, now)
        service = group_webhooks.state_of(group).service
        text = _("Connected a webhook at %(service)s.") % {"service": service}
    else:
        group_webhooks.remove(group)
        text = _("Removed the webhook.")
    audit.record(club, audit.Act.NOTE, by, now, text)


def take_over(room: Room, club: Club, host: Player, now: datetime) -> None:
    """The channel that hears of a promoted room's play also hears the club's announcements."""
    if url := group_webhooks.address_of(Group(party_id=room.party_id)):
        with suppress(InvalidInput):  # The operator no longer allows that host.
            set_address(club.pk, url, host, now)
