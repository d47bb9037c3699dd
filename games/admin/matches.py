"""Matches, and rulings on their clocks. No hand is shown, and no trace of a standing order."""

from datetime import datetime
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from accounts.admin.pages import Page, ReadOnly, RulingPage
from accounts.models import Player
from games.admin.rulings import itself, ruling
from games.ladders import rulings as ladder_rulings
from games.matches import officials
from games.matches.models import Bid, Event, Match, Round, Seat
from games.tournaments import timing

# When a player last looked, and how long they took, would tell an order from a move in person.
_OF_A_SEAT = (
    *("number", "player", "bot_level", "accepted"),
    *("cards", "health", "place", "place_as_played"),
)
_OF_AN_EVENT = ("version", "kind", "seat", "at")


def _act(act: officials.Act, description: StrPromise) -> Any:
    """It also goes in the log of the match's tournament or ladder, where its players look."""

    def rule(match: Match, admin: Player, reason: str, now: datetime) -> None:
        if match.refereed:
            timing.intervene(match.pk, act, admin, reason, now)
        elif match.rated and act is officials.call_off:
            ladder_rulings.call_off(match.pk, admin, reason, now)
        else:
            act(match.pk, admin, reason, now)

    rule.__name__ = act.__name__
    return ruling(rule, description, itself)


class SeatInline(ReadOnly, admin.TabularInline[Seat, Match]):
    model = Seat
    template = "admin/read_only_rows.html"
    fields = _OF_A_SEAT

    def get_queryset(self, request: HttpRequest) -> QuerySet[Seat]:
        return super().get_queryset(request).select_related("player")


class EventInline(ReadOnly, admin.TabularInline[Event, Match]):
    model = Event
    template = "admin/read_only_rows.html"
    fields = _OF_AN_EVENT
    ordering = ["pk"]


@admin.register(Match)
class MatchAdmin(RulingPage[Match]):
    list_display = ("id", "game", "status", "host", "private", "created_at", "deadline")
    # Not `due_at`, which may be when a standing order plays.
    fields = (
        *("id", "game", "rules", "rules_version", "seat_count", "host", "private", "rematch"),
        *("seconds_per_move", "allows_vacation", "pauses_weekends", "least_reliability"),
        *("refereed", "rated", "drawn", "coach", "status", "outcome", "version", "round_number"),
        *("turn", "turn_player", "turn_started_at", "deadline", "created_at", "ended_at"),
        *("rounds_ended", "ruling", "tournament_name", "stage_deadline", "party"),
    )
    list_filter = ["status", "game", "rated", "refereed"]
    list_select_related = ["host"]
    search_fields = ["=id", "=seats__player__username"]
    ordering = ["-created_at"]
    inlines = [SeatInline, EventInline]
    actions = [
        _act(officials.add_time, _("Add one clock to the turn")),
        _act(officials.pause, _("Pause")),
        _act(officials.resume, _("Resume")),
        _act(officials.call_off, _("Call off")),
    ]

    def view_on_site(self, match: Match) -> str | None:
        return None if match.private else reverse("table", args=[match.pk])


@admin.register(Seat)
class SeatAdmin(Page[Seat]):
    list_display = fields = ("id", "match", *_OF_A_SEAT)
    list_filter = ["accepted"]
    list_select_related = ["match", "player"]
    search_fields = ["match__id__exact", "=player__username", "player__guest_name"]


@admin.register(Round)
class RoundAdmin(Page[Round]):
    list_display = ("id", "match", "number", "opener", "ending", "loser", "went_out")
    fields = (
        *(*list_display, "board", "health", "ended_by", "called_seat", "called_bid_was_true"),
        *("result_number", "extra_cards"),
    )
    list_select_related = ["match"]
    search_fields = ["match__id__exact"]


@admin.register(Bid)
class BidAdmin(Page[Bid]):
    list_display = ("id", "round", "position", "seat", "code")
    list_select_related = ["round"]
    search_fields = ["round__match__id__exact"]


@admin.register(Event)
class EventAdmin(Page[Event]):
    # Not `due_at`: how soon an event is followed would give a standing order away.
    list_display = fields = ("id", "match", *_OF_AN_EVENT)
    list_filter = ["kind"]
    list_select_related = ["match"]
    search_fields = ["match__id__exact"]
