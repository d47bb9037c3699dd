"""The walk's members-only club, which approves its newcomers."""

from datetime import timedelta

from games.clubs import membership
from games.web.desk.roster_preview import Preview
from tests.support import clubs


def add_private_club(world):
    """Gives its secrets' spellings, each with those who may see it."""
    owner, now = world.owner, world.now
    club = clubs.private(owner, world.opponent, name="Back Room", needs_approval=True)
    clubs.add(club, world.suspended, is_organiser=True)
    membership.invite(club.pk, [world.players["elsewhere"]], owner, now)
    membership.join(club.pk, world.extra, now, club.link_key)
    world.names |= {
        "back_room": club.slug,
        "club_key": club.link_key,
        "link_day": f"{now + timedelta(days=9):%F}",
        "club_preview": Preview.of_upload(b"rival\nlate@example.invalid").signed(),
        "opponent_id": world.opponent.pk,
        "suspended_id": world.suspended.pk,
    }
    return {"a club's link": ([club.link_key], {"owner", "admin"})}
