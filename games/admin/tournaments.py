"""Tournaments. A result is ruled on at its table's own page, which first shows the effects."""

from datetime import datetime

from django.contrib import admin
from django.db import transaction
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.pages import Page, RulingPage, column
from accounts.audit import record_change
from accounts.models import Player
from games.admin.rulings import its_key, itself, ruling
from games.tournaments import ending, entries, leaving, stages, starting, timing
from games.tournaments.models import (
    Entrant,
    Invitation,
    NoShow,
    Pairing,
    PairingMatch,
    Side,
    Stage,
    Tournament,
)

_BY_TOURNAMENT = ("tournament__name", "=tournament__slug")


@transaction.atomic
def start(tournament: Tournament, by: Player, reason: str, now: datetime) -> None:
    """An organiser needs no reason to start or publish, so an admin's goes in its history."""
    starting.start(tournament.pk, by, now)
    record_change(by, tournament, gettext("Started: open → playing"), reason)


@transaction.atomic
def publish(tournament: Tournament, by: Player, reason: str, now: datetime) -> None:
    stages.publish(tournament.pk, None, by, now)
    record_change(by, tournament, gettext("Pairings: under review → published"), reason)


def _who_and_where(entrant: Entrant) -> tuple[int, Player]:
    return entrant.tournament_id, entrant.player


@admin.register(Tournament)
class TournamentAdmin(RulingPage[Tournament]):
    list_display = ("name", "format", "game", "status", "organiser", "started_at", "paused_at")
    list_filter = ["status", "format", "game"]
    list_select_related = ["organiser"]
    search_fields = ["name", "=slug", "=organiser__username"]
    actions = [
        ruling(start, _("Start"), itself),
        ruling(publish, _("Publish the pairings under review"), itself),
        ruling(timing.pause, _("Pause"), its_key),
        ruling(timing.resume, _("Resume"), its_key),
        ruling(ending.cancel, _("Cancel"), its_key),
    ]


@admin.register(Entrant)
class EntrantAdmin(RulingPage[Entrant]):
    list_display = ("id", "player", "tournament", "status", "seed", "final_place")
    list_filter = ["status"]
    list_select_related = ["player", "tournament"]
    search_fields = ["=player__username", *_BY_TOURNAMENT]
    actions = [
        ruling(leaving.withdraw, _("Withdraw"), _who_and_where),
        ruling(leaving.disqualify, _("Disqualify"), _who_and_where),
        ruling(entries.let_back, _("Let back in"), _who_and_where),
    ]


@admin.register(Invitation)
class InvitationAdmin(Page[Invitation]):
    list_display = fields = ("address", "tournament", "wanted_seed")
    list_select_related = ["tournament"]
    search_fields = ["address", *_BY_TOURNAMENT]


@admin.register(Stage)
class StageAdmin(Page[Stage]):
    list_display = ("tournament", "number", "published_at")
    list_select_related = ["tournament"]
    search_fields = _BY_TOURNAMENT


@admin.register(Pairing)
class PairingAdmin(Page[Pairing]):
    list_display = ("id", "tournament", "stage", "number", "decision", "deadline", "ruling_page")
    fields = (*list_display, "slot", "bye", "has_own_ruling")
    list_filter = ["decision"]
    list_select_related = ["tournament", "stage"]
    search_fields = ["=sides__player__username", *_BY_TOURNAMENT]

    @admin.display(description=_("ruling page"))
    def ruling_page(self, pairing: Pairing) -> str | None:
        if pairing.bye or pairing.stage.published_at is None:
            return None
        path = reverse("tournament_ruling", args=[pairing.tournament.slug, pairing.pk])
        return format_html('<a href="{}">{}</a>', path, _("Rule on it"))


@admin.register(Side)
class SideAdmin(Page[Side]):
    list_display = (
        "player",
        column("stage__tournament", _("tournament")),
        "stage",
        "pairing",
        "place",
        "forfeited",
    )
    list_filter = ["forfeited", "stalled"]
    list_select_related = ["player", "stage__tournament", "pairing"]
    search_fields = ["=player__username", "stage__tournament__name", "=stage__tournament__slug"]


@admin.register(PairingMatch)
class PairingMatchAdmin(Page[PairingMatch]):
    list_display = ("match", "tournament", "pairing", "is_live", "counts", "winner")
    list_filter = ["is_live", "counts"]
    list_select_related = ["match", "tournament", "pairing", "winner"]
    search_fields = ["match__id__exact", *_BY_TOURNAMENT]


@admin.register(NoShow)
class NoShowAdmin(Page[NoShow]):
    list_display = (
        "at",
        column("entrant__player", _("player")),
        column("entrant__tournament", _("tournament")),
        column("pairing_match__match", _("match")),
    )
    list_select_related = ["entrant__player", "entrant__tournament", "pairing_match__match"]
    search_fields = ["=entrant__player__username", "entrant__tournament__name"]
