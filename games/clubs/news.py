"""Tells people of their own place in a club, and its organisers of who is asking."""

from collections.abc import Collection
from datetime import datetime

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Club, Player
from games.clubs.queries import able_organisers, admins
from games.notifications import actions as notices
from games.notifications import daily_limits


def tell(
    club: Club,
    players: Collection[Player],
    what: str,
    subject: str,
    body: str,
    now: datetime,
    sender: Player | None = None,
    path: str = "",
) -> None:
    """Each `what` once a day at most, or doing and undoing it could pester."""
    keys = daily_limits.players_to_tell([each.pk for each in players if each != sender], now)
    notices.tell_news(
        notices.Kind.CLUB,
        dict.fromkeys(sorted(keys), body),
        f"{what} {club.pk} {now:%F}",
        subject % {"club": club},
        path or club.get_absolute_url(),
        now,
        sender=sender,
    )


def tell_of_request(club: Club, asker: Player, now: datetime) -> None:
    body = _("%(name)s asks to join. You can answer on the club’s desk.") % {"name": asker}
    told = list(able_organisers(club, now) or admins())
    subject, desk = _("%(club)s: somebody asks to join"), reverse("club_desk", args=[club.slug])
    tell(club, told, f"request {asker.pk}", subject, body, now, asker, desk)
