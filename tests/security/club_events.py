"""The walk's open club with news: announcements, a webhook, a calendar key and a repeat."""

from datetime import timedelta

from accounts.models import ClubMember
from games.clubs import announcements, calendar_feed, repeats, webhook
from games.notifications.announcements import standing
from games.tournaments import organising
from tests.support import clubs

_NEWS = "# Hello\n\n**Sing** [Why](https://a.invalid/)\n\n- Make tea\n- Your move"


def add_club_events(world, service):
    """Gives its secrets' spellings, each with those who may see it."""
    owner, now = world.owner, world.now
    club = clubs.create(owner, name="Regulars")
    clubs.add(club, world.opponent)
    clubs.add(club, world.suspended, is_organiser=True)
    ClubMember.objects.filter(club=club).update(since=now)
    for _ in range(3):
        announcements.announce(club.pk, _NEWS, owner, now)
    webhook.set_address(club.pk, f"{service}/club", owner, now)
    calendar_feed.renew_key(club, owner, now)
    chosen = {"name": "Monthly", "game": "duel", "format": "swiss", "seconds_per_move": 86_400}
    chosen["starts_at"] = now + timedelta(days=9)
    monthly = repeats.create_tournament(club, chosen, "nobody", "month", owner, now)[0]
    organising.announce(monthly.pk, _NEWS, owner, now)
    world.names |= {
        "regulars": club.slug,
        "monthly": monthly.slug,
        "club_announcement": standing(club)[0].pk,
        "monthly_announcement": standing(monthly).get().pk,
        "calendar_key": calendar_feed.key_of(club, owner),
        "next_start": f"{now + timedelta(days=20):%Y-%m-%dT12:00}",
    }
    return {
        "a club's webhook": ([f"{service}/club"], set()),
        "a calendar's key": ([world.names["calendar_key"]], {"owner"}),
    }
