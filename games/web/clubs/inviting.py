"""The desk's page for bringing people in: the club's link, and the form for a roster."""

from functools import partial

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Club
from accounts.requests import PlayerRequest
from games.clubs import founding
from games.web import qr
from games.web.clubs.forms import InvitationForm, LinkAccountsForm, LinkEndForm
from games.web.clubs.shared import club_pages
from games.web.desk.shared import Action


@club_pages.desk_page
def page(request: PlayerRequest, club: Club) -> HttpResponse:
    key, by, now = club.pk, request.user, timezone.now()
    actions = {
        "renew": Action(
            None,
            partial(founding.renew_link, key, by, now),
            _("The club has a new link. The old one lets nobody in."),
        ),
        "end": Action(
            LinkEndForm,
            partial(founding.end_link_at, key, by=by, now=now),
            _("Saved, and on record."),
        ),
        "accounts": Action(
            LinkAccountsForm,
            partial(founding.allow_accounts, key, admin=by, now=now),
            _("Saved, and on record."),
        ),
    }
    if club_pages.run_pressed(request, club, actions):
        return redirect("club_desk_invite", club.slug)
    link = qr.reachable_url(request, club.link_path)
    return club_pages.render(
        request,
        club,
        "clubs/desk_invite.html",
        form=InvitationForm(),
        link=link,
        qr=qr.svg(link),
        unreachable=qr.why_unreachable(link),
        has_ended=club.link_has_ended(timezone.now()),
        sign_up=settings.SIGN_UP,
    )
