from datetime import datetime

from django.db.models import Min, OuterRef, Prefetch, Q, QuerySet, Subquery

from accounts.models import Player
from accounts.names import name_column
from games.matches.models import ChatMessage
from games.moderation.models import Report

QUEUE_LENGTH = 50
MESSAGES_TO_CHOOSE_FROM = 50


def moderators() -> QuerySet[Player]:
    return Player.objects.filter(Q(is_moderator=True) | Q(is_superuser=True), is_active=True)


def waiting_count() -> int:
    return Report.objects.filter(verdict="").values("accused", "message").distinct().count()


def queue() -> list[ChatMessage]:
    """The reported messages that have waited longest, each with the one said before it."""
    same_talk = Q(party=OuterRef("party")) | Q(match=OuterRef("match"))
    before = ChatMessage.objects.filter(same_talk, pk__lt=OuterRef("pk"))
    previous = before.order_by("-pk")[:1]
    messages = (
        ChatMessage.objects.filter(reports__verdict="")
        .annotate(
            reported_at=Min("reports__created_at"),
            previous_text=Subquery(previous.values("text")),
            previous_author=Subquery(previous.values(name=name_column("author"))),
        )
        .select_related("author")
        .prefetch_related(Prefetch("reports", _waiting(), "waiting"))
    )
    return list(messages.order_by("reported_at")[:QUEUE_LENGTH])


def reported_players() -> list[Player]:
    """Those whose reports name no message, longest waiting first."""
    players = (
        Player.objects.filter(accusations__verdict="", accusations__message=None)
        .annotate(reported_at=Min("accusations__created_at"))
        .prefetch_related(Prefetch("accusations", _waiting().filter(message=None), "waiting"))
    )
    return list(players.order_by("reported_at")[:QUEUE_LENGTH])


def said_to(reporter: Player, author: Player) -> list[ChatMessage]:
    """The author's latest messages at the reporter's tables and rooms, even if muted or blocked."""
    at_a_table = Q(party=None, match__in=reporter.seats.values("match"))
    heard = at_a_table | Q(party__in=reporter.parties.all())
    said = ChatMessage.objects.filter(heard, author=author, removed=False)
    return list(said.order_by("-pk")[:MESSAGES_TO_CHOOSE_FROM])


def _waiting() -> QuerySet[Report]:
    return Report.objects.filter(verdict="").select_related("reporter").order_by("pk")


def suspended(now: datetime) -> QuerySet[Player]:
    return Player.objects.filter(suspended_until__gt=now).order_by("suspended_until")
