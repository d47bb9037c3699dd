"""Who has had enough invitations and news for one day. The outbox itself is the count."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import Count, QuerySet

from games.notifications.models import Notice

MOST_NEWS_A_DAY = 50
MOST_MAILS_A_DAY = 20


def players_to_tell(players: Collection[int], now: datetime) -> set[int]:
    """The rest are invited or entered all the same, and see it on the site."""
    kinds = [Notice.Kind.CLUB, Notice.Kind.LADDER, Notice.Kind.TOURNAMENT]
    news = Notice.objects.filter(kind__in=kinds)
    return set(players) - _flooded(news.filter(player__in=players), "player", MOST_NEWS_A_DAY, now)


def flooded_addresses(addresses: Collection[str], subject_start: str, now: datetime) -> set[str]:
    """Their owners have no account, and so can neither block the sender nor unsubscribe."""
    mails = Notice.objects.filter(player=None, subject__startswith=subject_start)
    return _flooded(mails.filter(address__in=addresses), "address", MOST_MAILS_A_DAY, now)


def _flooded(notices: QuerySet[Notice], field: str, most: int, now: datetime) -> set[Any]:
    if not settings.RATE_LIMITS:
        return set()
    today = notices.filter(created_at__gt=now - timedelta(days=1)).order_by().values(field)
    return set(today.annotate(had=Count("pk")).filter(had__gte=most).values_list(field, flat=True))
