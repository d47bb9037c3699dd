"""The organisers' pages: the members, the settings and the log."""

from collections.abc import Iterable
from functools import partial

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from accounts import clubs
from accounts.models import Club, ClubMember, Player
from accounts.requests import PlayerRequest
from games import player_actions
from games.clubs import founding, membership, organisers, queries
from games.matches.errors import InvalidInput
from games.rules.errors import Refusal
from games.web.clubs.forms import SettingsForm
from games.web.clubs.shared import club_pages
from games.web.desk.forms import ReasonForm
from games.web.desk.shared import Action

Status = ClubMember.Status
_MOST_REQUESTS_SHOWN = 100


class AskersForm(forms.Form):
    asker = forms.ModelMultipleChoiceField(
        Player.objects.all(),
        to_field_name="username",
        label=gettext_lazy("Players"),
        required=False,
    )


@club_pages.desk_page
def members(request: PlayerRequest, club: Club) -> HttpResponse:
    def answer(asker: Iterable[Player], is_yes: bool) -> None:
        keys = [player.pk for player in asker]
        membership.answer(club.pk, keys, is_yes, request.user, timezone.now())

    actions = {
        "approve": Action(
            AskersForm, partial(answer, is_yes=True), _("They are in, and have been told.")
        ),
        "decline": Action(AskersForm, partial(answer, is_yes=False), _("They have been told.")),
    }
    if club_pages.run_pressed(request, club, actions):
        return redirect("club_desk", club.slug)
    wanted = request.GET.get("name", "").strip().removeprefix("@").replace("\0", "")
    rows = queries.members(club, Status.JOINED, Status.INVITED, Status.REMOVED, Status.LEFT)
    if wanted:
        rows = rows.filter(player__username__istartswith=wanted)
    else:
        rows = rows.exclude(status=Status.LEFT)
    return club_pages.render(
        request,
        club,
        "clubs/desk_members.html",
        askers=queries.members(club, Status.ASKING).order_by("since")[:_MOST_REQUESTS_SHOWN],
        page=club_pages.paginate(request, rows),
        wanted=wanted,
    )


@club_pages.desk_page
def member(request: PlayerRequest, club: Club, number: str) -> HttpResponse:
    if (row := queries.members(club, *Status).filter(player=int(number)).first()) is None:
        raise Http404
    key, player, by, now = club.pk, row.player, request.user, timezone.now()
    name = {"name": player}

    def invite() -> None:
        if not membership.invite(key, [player], by, now):
            raise InvalidInput(_("%(name)s is not open to an invitation.") % name)

    actions = {
        "appoint": Action(
            None,
            partial(organisers.appoint, key, player, by, now),
            _("%(name)s is now an organiser.") % name,
        ),
        "demote": Action(
            None,
            partial(organisers.demote, key, player, by, now),
            _("%(name)s is now an ordinary member.") % name,
        ),
        "invite": Action(None, invite, _("%(name)s is invited.") % name),
        "remove": Action(
            ReasonForm,
            partial(player_actions.remove_from_club, key, player, by, now=now),
            _("%(name)s is removed. An invitation would let them back.") % name,
        ),
    }
    if club_pages.run_pressed(request, club, actions):
        return redirect("club_desk" if clubs.organises(club, by) else "club", club.slug)
    return club_pages.render(request, club, "clubs/desk_member.html", member=row)


@club_pages.desk_page
def settings(request: PlayerRequest, club: Club) -> HttpResponse:
    form = SettingsForm(request.POST or None, club)
    if form.is_valid():
        try:
            founding.change(club.pk, form.settings(), request.user, timezone.now())
            messages.success(request, _("Saved, and on record."))
            return redirect("club_desk_settings", club.slug)
        except Refusal as refusal:
            form.refuse(refusal)
    return club_pages.render(request, club, "clubs/desk_settings.html", form=form)


@require_safe
@club_pages.desk_page
def log(request: PlayerRequest, club: Club) -> HttpResponse:
    context = club_pages.log_page(request, club.log)
    return club_pages.render(request, club, "desk/log.html", **context)
