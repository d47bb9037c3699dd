"""All that the site holds about one player, as plain values. No unshown hand but their own."""

from dataclasses import asdict
from typing import Any

from allauth.mfa.models import Authenticator

from accounts import audit, relations
from accounts.models import AuditEntry, Club, Player, SignUpInvitation
from accounts.names import exported
from accounts.providers import connections
from accounts.queries import addresses_of
from games.clubs.models import CalendarKey
from games.ladders.models import FinalStanding, Member, Seek
from games.ladders.tally import TALLY_FIELDS
from games.matches import vacations
from games.matches.models import ChatMessage, Event
from games.matches.seat_view import OwnRound, matches_of
from games.matches.table_view import TableView
from games.moderation.models import Report
from games.notifications.models import Notice, Topic
from games.notifications.preferences import preferences_of
from games.rooms import queries as rooms
from games.tournaments.models import Tournament

_ACCOUNT_FIELDS = (
    *("username", "guest_name", "guest_address", "about", "date_joined", "last_login"),
    *("time_zone", "quiet_from", "quiet_until"),
    *("automatic_vacation", "automatic_forced_moves", "suspended_until"),
    *("is_bot", "is_organiser", "is_moderator", "is_superuser"),
)
_ENTRY_FIELDS = (
    *("tournament__slug", "status", "entered_at", "seed", "bye_stages", "final_place"),
)
_CLUB_FIELDS = ("club__slug", "status", "is_organiser", "since")
_CONNECTION_FIELDS = ("provider", "uid", "extra_data", "date_joined", "last_login")
_NOTICE_FIELDS = ("kind", "match", "created_at", "fate", "subject", "body", "reason")


def everything_of(player: Player) -> dict[str, Any]:
    said = ChatMessage.objects.filter(author=player).order_by("pk")
    replies = Event.objects.filter(replier=player).order_by("at", "pk")
    reports = Report.objects.filter(reporter=player).order_by("pk")
    factors = Authenticator.objects.filter(user=player).order_by("pk")
    invitation = SignUpInvitation.objects.filter(newcomers=player)
    calendars = CalendarKey.objects.filter(member__player=player).order_by("pk")
    on_ladders = player.memberships.select_related("ladder").order_by("pk")
    return {
        "account": _account(player),
        "addresses": addresses_of(player),
        "api_tokens": list(player.tokens.values("label", "created_at")),
        "second_factors": list(factors.values("type", "created_at", "last_used_at")),
        "connections": list(connections.of(player).values(*_CONNECTION_FIELDS)),
        "sign_up_invitation": invitation.values("note", "created_at").first(),
        "relations": {kind.value: relations.names(player, kind) for kind in relations.Kind},
        "vacations": [{"from": start, "until": end} for start, end in vacations.history(player)],
        "notices": _notices(player),
        "matches": [_match(table, rounds) for table, rounds in matches_of(player)],
        "rooms": _rooms(player),
        "clubs": list(player.club_memberships.order_by("pk").values(*_CLUB_FIELDS)),
        "club_log": _written_in(Club, player),
        "club_calendars": list(calendars.values("member__club__slug", "created_at")),
        "ladders": [_membership(member) for member in on_ladders],
        "tournaments": list(player.entries.values(*_ENTRY_FIELDS)),
        "tournament_log": _written_in(Tournament, player),
        "reply_times": list(replies.values("match", "version", "at", "reply_seconds")),
        "messages": list(said.values("match", "at", "text", "removed")),
        "reports": list(reports.values("created_at", "note", "verdict")),
    }


def _account(player: Player) -> dict[str, Any]:
    account = {name: getattr(player, name) for name in _ACCOUNT_FIELDS}
    # A guest's username only fills the column.
    return account | {"username": None} if player.is_guest else account


def _written_in(model: type[Club | Tournament], player: Player) -> list[dict[str, Any]]:
    """Their own lines in the logs of this kind, even an announcement that was taken down."""
    own = AuditEntry.objects.filter(by=player, subject_type=model._meta.label_lower)
    own = own.filter(act__in=[audit.Act.NOTE, audit.Act.ANNOUNCE])
    return [
        {
            f"{model._meta.model_name}__slug": held.slug,
            "at": entry.at,
            "text": entry.text or entry.before.get("text", ""),
            "reason": entry.reason,
        }
        for entry, held in audit.with_subjects(own)
    ]


def _membership(member: Member) -> dict[str, Any]:
    entries = member.entries.order_by("position")
    finals = FinalStanding.objects.filter(member=member).order_by("season__number")
    seek = Seek.objects.filter(member=member)
    return {
        "ladder": member.ladder.slug,
        **{name: getattr(member, name) for name in ("status", "last_played_at", *TALLY_FIELDS)},
        "keep_going": seek.values("wanted", "seat_count", "seconds_per_move").first(),
        "ledger": list(entries.values("at", "result", "place", "before", "change", "k")),
        "seasons": list(finals.values("season__number", "rank", *TALLY_FIELDS)),
    }


def _notices(player: Player) -> dict[str, Any]:
    preferences = preferences_of(player)
    notices = Notice.objects.filter(player=player).order_by("pk")
    return {
        "channels": {topic.value: preferences.channels(topic) for topic in Topic},
        "digest_topics": preferences.digest_topics,
        "digest_time": preferences.digest_time,
        "webhook": preferences.webhook_url or None,
        "devices": list(player.devices.values("endpoint", "created_at")),
        "history": list(notices.values(*_NOTICE_FIELDS)),
    }


def _match(table: TableView, rounds: list[OwnRound]) -> dict[str, Any]:
    return {
        "id": table.id,
        "game": table.game.key,
        "rules": table.game.rules,
        "seconds_per_move": table.seconds_per_move,
        "private": table.private,
        "status": table.status,
        "outcome": table.outcome,
        "ruling": table.ruling or None,
        "ended_at": table.ended_at,
        "you": table.you,
        "seats": [{"player": exported(seat.name), "place": seat.place} for seat in table.seats],
        "standing_orders": [
            {"round": number, **asdict(order)} for number, order in table.your_orders.items()
        ],
        "rounds": [
            asdict(round) | {"bids": [{"seat": seat, "bid": bid} for seat, bid in round.bids]}
            for round in rounds
        ],
    }


def _rooms(player: Player) -> list[dict[str, Any]]:
    """Only the rooms that they are in, since a code lets them in."""
    return [
        {
            "code": member.room.code,
            "host": member.room.host_id == player.pk,
            "joined_at": member.joined_at.isoformat(),
            "matches": [*member.seats.order_by("pk").values_list("match", flat=True)],
        }
        for member in rooms.memberships_of(player).filter(room__in=rooms.rooms_of(player))
    ]
