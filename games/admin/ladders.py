"""Ladders are run from their own pages, where an admin has an organiser's powers."""

from django.contrib import admin
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.admin.pages import Page, RulingPage, column
from accounts.models import Player
from games import player_actions
from games.admin.rulings import ruling
from games.ladders import members, rulings
from games.ladders.models import (
    Entry,
    FinalStanding,
    Ladder,
    Member,
    RatedMatch,
    Season,
    Seek,
)
from games.matches.models import Status

_RECORD = ("rating", "matches", "wins", "draws", "losses")


def _place(member: Member) -> tuple[int, Player]:
    return member.ladder_id, member.player


@admin.register(Ladder)
class LadderAdmin(Page[Ladder]):
    list_display = ("name", "game", "club", "season_number", "ledger_length", "is_closed")
    exclude = ["headcounts"]
    list_filter = ["game", "is_closed"]
    list_select_related = ["club"]
    search_fields = ["name", "=slug", "=club__slug"]


@admin.register(Member)
class MemberAdmin(RulingPage[Member]):
    list_display = ("player", "ladder", "status", "listed", *_RECORD)
    list_filter = ["status", "listed"]
    list_select_related = ["player", "ladder"]
    search_fields = ["=player__username", "=ladder__slug"]
    actions = [
        ruling(player_actions.remove_from_ladder, _("Remove from the site’s ladder"), _place),
        ruling(members.let_back, _("Let back onto the site’s ladder"), _place),
    ]


@admin.register(Seek)
class SeekAdmin(Page[Seek]):
    list_display = (
        column("member__player", _("player")),
        column("member__ladder", _("ladder")),
        "wanted",
        "waiting_since",
        "is_stopped",
    )
    list_filter = ["is_stopped"]
    list_select_related = ["member__player", "member__ladder"]
    search_fields = ["=member__player__username", "=member__ladder__slug"]


@admin.register(RatedMatch)
class RatedMatchAdmin(RulingPage[RatedMatch]):
    list_display = fields = ("match", "ladder", "state", "position", "result_page")
    list_filter = ["state"]
    list_select_related = ["match", "ladder"]
    search_fields = ["match__id__exact", "=ladder__slug", "=match__seats__player__username"]
    ordering = ["-match__created_at"]
    actions = [ruling(rulings.void, _("Void"), lambda result: (result.ladder_id, result.pk))]

    @admin.display(description=_("result page"))
    def result_page(self, result: RatedMatch) -> str | None:
        if result.match.status == Status.PLAYING and not result.match.refereed:
            path = reverse("desk_award", args=[result.ladder.slug, result.pk])
            return format_html('<a href="{}">{}</a>', path, _("Award"))
        if result.position is None:
            return None
        path = reverse("rating", args=[result.pk])
        return format_html('<a href="{}">{}</a>', path, _("See or correct"))


@admin.register(Entry)
class EntryAdmin(Page[Entry]):
    list_display = (
        "at",
        "ladder",
        "position",
        column("member__player", _("player")),
        "place",
        "before",
        "change",
    )
    list_select_related = ["ladder", "member__player"]
    search_fields = ["result__match__id__exact", "=member__player__username", "=ladder__slug"]


@admin.register(Season)
class SeasonAdmin(Page[Season]):
    list_display = ("ladder", "number", "ended_at", "pull")
    list_select_related = ["ladder"]
    search_fields = ["=ladder__slug"]


@admin.register(FinalStanding)
class FinalStandingAdmin(Page[FinalStanding]):
    list_display = (
        column("member__player", _("player")),
        column("season__ladder", _("ladder")),
        "season",
        "rank",
        *_RECORD,
    )
    list_select_related = ["member__player", "season__ladder"]
    search_fields = ["=member__player__username", "=season__ladder__slug"]
