"""The room as a member sees it: the whole page, or for htmx its regions."""

from datetime import datetime, timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.matches import chat, parties
from games.matches.queries import LIST_LENGTH
from games.notifications import group_webhooks
from games.notifications.models import Group
from games.rooms import length, queries
from games.rooms.models import Member, Room
from games.rooms.score import score_of
from games.rooms.terms import Terms
from games.web import qr
from games.web.htmx import go_to, is_htmx
from games.web.rooms.terms_form import TermsForm

_SEEN_LATELY = timedelta(minutes=1)
_MOST_PAGES = 10_000


def room_for_member(request: HttpRequest, room: Room, player: Player, **typed: Any) -> HttpResponse:
    """`typed` is a form that was refused, to be shown again."""
    now = timezone.now()
    members = _members(room, player, now)
    if (you := next((each for each in members if each.player == player), None)) is None:
        return go_to(request, room.path)  # They have been removed this instant.
    link = qr.reachable_url(request, room.path)
    forfeits = queries.forfeits_for(room, player, now)
    older = request.GET.get("older", "")
    page = min(int(older[:9]), _MOST_PAGES) if older.isdecimal() else 0
    tables = queries.tables_in_play(room, player)
    context = {
        "room": room,
        "game": Terms(room.preset).game(),
        "words": room.code.split("-"),
        "link": link,
        "qr": qr.svg(link),
        "unreachable": qr.why_unreachable(link),
        "members": members,
        "you": you,
        "ready": sum(each.is_dealt_in for each in members),
        "host": next((each for each in members if each.is_host), None),
        "may_deal": queries.may_deal(members, player) and not you.is_barred,
        "may_take_over": queries.may_take_over(members, player, now),
        **(_for_the_host(room, members) if you.is_host else {}),
        "forfeits": forfeits,
        "length": length.next_match(room.terms, members),
        "terms_form": TermsForm(initial=TermsForm.initial_for(room.terms, forfeits)),
        "tables": tables,
        "on_now": next((table for table in tables if table.your_seat), tables and tables[0]),
        "lines": chat.party_lines(room.party_id, player),
        "oob": is_htmx(request),
        "own_url": reverse("room_page", args=[room.code], query={"older": page} if page else None),
        # Before the first deal there is none, and every arrival has every page ask again.
        **(_record(room, player, page, now) if room.dealt_at else {}),
        **typed,
    }
    return render(request, "rooms/updates.html" if is_htmx(request) else "rooms/page.html", context)


def _members(room: Room, player: Player, now: datetime) -> list[queries.MemberView]:
    """A deal takes those who were seen lately, and a page may have no socket to vouch for it."""
    members = queries.members(room, now)
    if any(each.player == player and now - each.seen_at > _SEEN_LATELY for each in members):
        parties.note_seen(room.party_id, player, now)
        return queries.members(room, now)
    return members


def _for_the_host(room: Room, members: list[queries.MemberView]) -> dict[str, Any]:
    # Even those who have left, since their score is kept.
    guests = room.members.filter(player__is_active=True).exclude(status=Member.Status.REMOVED)
    guests = guests.exclude(player__guest_name="").exclude(player=room.host_id)
    return {
        "others": [each for each in members if not each.is_host],
        "guests": guests.select_related("player"),
        "removed": queries.removed(room),
        "webhook": group_webhooks.state_of(Group(party_id=room.party_id)),
    }


def _record(room: Room, player: Player, page: int, now: datetime) -> dict[str, Any]:
    past = queries.past_tables(room, player, page * LIST_LENGTH)
    return {
        "score": score_of(room, now),
        "past": past,
        "past_page": page,
        "has_older": len(past) == LIST_LENGTH,
    }
