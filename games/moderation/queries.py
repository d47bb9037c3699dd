from datetime import datetime

from django.db.models import Min, OuterRef, Prefetch, QuerySet, Subquery

from accounts.models import Player
from accounts.names import name_column
from games.matches.models import ChatMessage
from games.moderation.models import Report

QUEUE_LENGTH = 50


def waiting_count() -> int:
    return Report.objects.filter(verdict="").values("message").distinct().count()


def queue() -> list[ChatMessage]:
    """The reported messages that have waited longest, each with the one said before it."""
    before = ChatMessage.objects.filter(match=OuterRef("match"), pk__lt=OuterRef("pk"))
    previous = before.order_by("-pk")[:1]
    waiting = Report.objects.filter(verdict="").select_related("reporter").order_by("pk")
    messages = (
        ChatMessage.objects.filter(reports__verdict="")
        .annotate(
            reported_at=Min("reports__created_at"),
            previous_text=Subquery(previous.values("text")),
            previous_author=Subquery(previous.values(name=name_column("author"))),
        )
        .select_related("author")
        .prefetch_related(Prefetch("reports", waiting))
    )
    return list(messages.order_by("reported_at")[:QUEUE_LENGTH])


def suspended(now: datetime) -> QuerySet[Player]:
    return Player.objects.filter(suspended_until__gt=now).order_by("suspended_until")
