"""A new ladder, in one of the organiser's clubs or in a new one."""

from datetime import datetime

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Player
from accounts.requests import PlayerRequest
from games.clubs import founding
from games.clubs.queries import run_by
from games.ladders import organising
from games.ladders.models import Ladder
from games.rules.errors import Refusal
from games.web.clubs.forms import Kind, KindField
from games.web.forms import GameForm
from games.web.ladders.forms import SettingsForm


class HomeForm(forms.Form):
    """Asks which club, or of an organiser who has none, what kind of club."""

    def __init__(self, request: PlayerRequest) -> None:
        wanted = request.GET.get("club", "")
        super().__init__(request.POST or None, initial={"club": wanted}, label_suffix="")
        if own := run_by(request.user, wanted):
            self.fields["club"] = forms.ModelChoiceField(
                own,
                label=gettext_lazy("Club"),
                help_text=gettext_lazy("Its members are on the ladder from the start."),
                to_field_name="slug",
                empty_label=None,
            )
        else:
            self.fields["kind"] = KindField(Kind.OPEN)


@login_required
def create(request: PlayerRequest) -> HttpResponse:
    home = HomeForm(request)
    has_a_club = "club" in home.fields
    if not (has_a_club or request.user.organises):
        return render(request, "clubs/not_an_organiser.html", status=403)
    terms, form = GameForm(request.POST or None), SettingsForm(request.POST or None)
    if form.is_valid() and terms.is_valid() and home.is_valid():
        try:
            ladder = _create(request.user, home, terms, form, timezone.now())
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            if has_a_club:
                messages.success(request, _("Your ladder is open, with the club’s members on it."))
                return redirect(ladder)
            messages.success(request, _("Your ladder is open. Next, bring your players in."))
            return redirect("club_desk_invite", ladder.club and ladder.club.slug)
    return render(request, "ladders/new.html", {"form": form, "terms": terms, "home": home})


@transaction.atomic
def _create(
    by: Player, home: HomeForm, terms: GameForm, form: SettingsForm, now: datetime
) -> Ladder:
    settings, clock = form.cleaned_data, terms.cleaned_data["seconds_per_move"]
    club = home.cleaned_data.get("club") or founding.create(
        by, {"name": settings["name"], **home.cleaned_data["kind"]}, now
    )
    return organising.create(club.pk, by, terms.game(), clock, settings, now)
