"""The organiser's pages."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models.functions import Lower
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from accounts.requests import PlayerRequest
from games import player_actions
from games.ladders import members, organising, queries, settlement
from games.ladders import report as reporting
from games.ladders.models import Ladder
from games.limits import rates
from games.rules.errors import Refusal
from games.rules.phrasing import some_of
from games.web.desk.forms import refusal_shown_on
from games.web.desk.shared import Action
from games.web.forms import GameForm
from games.web.ladders.forms import EndSeasonForm, InvitationForm, RemovalForm, SettingsForm
from games.web.ladders.shared import ladder_pages
from games.web.rate_limits import limited


@login_required
def create(request: PlayerRequest) -> HttpResponse:
    if not request.user.organises:
        return render(request, "ladders/not_an_organiser.html", status=403)
    terms, form = GameForm(request.POST or None), SettingsForm(request.POST or None)
    if form.is_valid() and terms.is_valid():
        try:
            clock = terms.cleaned_data["seconds_per_move"]
            ladder = organising.create(
                request.user, terms.game(), clock, form.cleaned_data, timezone.now()
            )
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, _("Your ladder is open. Next, get your players onto it."))
            return redirect("desk_members", ladder.slug)
    return render(request, "ladders/new.html", {"form": form, "terms": terms})


@ladder_pages.desk_page
def settings(request: PlayerRequest, ladder: Ladder) -> HttpResponse:
    form = SettingsForm(request.POST or None, ladder)
    if form.is_valid():
        try:
            reason = form.cleaned_data["reason"]
            player_actions.change_ladder(
                ladder.pk, form.changes(), request.user, reason, timezone.now()
            )
            messages.success(request, _("Saved, and on record."))
            return redirect("desk", ladder.slug)
        except Refusal as refusal:
            form.refuse(refusal)
    return ladder_pages.render(request, ladder, "ladders/desk_settings.html", form=form)


@ladder_pages.desk_page
def end_season(request: PlayerRequest, ladder: Ladder) -> HttpResponse:
    if request.method != "POST":
        return redirect("desk", ladder.slug)  # Where signing in leads, if the session had ended.

    def end(season: int, reason: str) -> None:
        now = timezone.now()
        organising.end_season(ladder.pk, season, request.user, reason, now)
        # So that the next page shows the frozen table. The worker would get there too.
        settlement.catch_up(ladder.pk, now)

    success = _("Season %(number)s has ended.") % {"number": ladder.season_number}
    has_ended = ladder_pages.run(request, ladder, Action(EndSeasonForm, end, success))
    return redirect("seasons" if has_ended else "desk", ladder.slug)


@require_safe
@ladder_pages.desk_page
def matches(request: PlayerRequest, ladder: Ladder) -> HttpResponse:
    tables = queries.slowest_tables(ladder)
    return ladder_pages.render(request, ladder, "ladders/desk_matches.html", tables=tables)


@require_safe
@ladder_pages.desk_page
def report(request: PlayerRequest, ladder: Ladder) -> HttpResponse:
    pairs = reporting.suspicious_pairs(ladder, timezone.now())
    return ladder_pages.render(
        request, ladder, "ladders/desk_report.html", pairs=pairs, limits=reporting
    )


@require_safe
@ladder_pages.desk_page
def log(request: PlayerRequest, ladder: Ladder) -> HttpResponse:
    return ladder_pages.render(
        request, ladder, "desk/log.html", **ladder_pages.log_page(request, ladder.log)
    )


@ladder_pages.desk_page
def membership(request: PlayerRequest, ladder: Ladder) -> HttpResponse:
    if request.method != "POST":
        return _show_members(request, ladder, InvitationForm(), RemovalForm())
    return _remove(request, ladder) if "remove" in request.POST else _invite(request, ladder)


def _show_members(
    request: PlayerRequest, ladder: Ladder, form: InvitationForm, removal: RemovalForm
) -> HttpResponse:
    known = ladder.members.select_related("player").filter(player__is_active=True)
    page = ladder_pages.paginate(request, known.order_by(Lower("player__username")))
    context = {"form": form, "removal": removal, "page": page}
    return ladder_pages.render(request, ladder, "ladders/desk_members.html", **context)


@limited(rates.ROSTERS)
def _invite(request: PlayerRequest, ladder: Ladder) -> HttpResponse:
    form = InvitationForm(request.POST, request.FILES)
    if not form.is_valid():
        return _show_members(request, ladder, form, RemovalForm())
    try:
        invited = members.invite(ladder.pk, form.players, request.user, timezone.now())
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return _show_members(request, ladder, form, RemovalForm())
    if invited:
        done = ngettext(
            "Invited: %(count)s. They will find the invitation on their home page.",
            "Invited: %(count)s. They will find the invitation on their home page.",
            len(invited),
        )
        messages.success(request, done % {"count": len(invited)})
    if rest := [player.username for player in form.players if player not in invited]:
        # A block is not told apart, since that would give it away.
        why = _("Already invited, already a member, or not open to an invitation: %(names)s.")
        messages.info(request, why % {"names": some_of(rest)})
    if addresses := form.unknown_addresses:
        return ladder_pages.render(
            request, ladder, "ladders/desk_no_account.html", addresses=addresses
        )
    return redirect("desk_members", ladder.slug)


def _remove(request: PlayerRequest, ladder: Ladder) -> HttpResponse:
    form, now = RemovalForm(request.POST), timezone.now()
    if form.is_valid():
        player, reason = form.cleaned_data["remove"], form.cleaned_data["reason"]
        with refusal_shown_on(form):
            player_actions.remove_from_ladder(ladder.pk, player, request.user, reason, now)
            done = _("%(name)s is removed. An invitation would let them back.")
            messages.success(request, done % {"name": player})
            return redirect("desk_members", ladder.slug)
    return _show_members(request, ladder, InvitationForm(), form)
