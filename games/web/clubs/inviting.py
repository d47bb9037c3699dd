"""The desk's page for bringing people in: the club's link, and invitations from a list."""

from functools import partial
from typing import Any
from urllib.parse import quote, urlencode

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db.models.functions import Lower
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Club, Player
from accounts.requests import PlayerRequest
from games.clubs import founding, membership
from games.engine.rosters.entries import BadRows, RosterEntry
from games.limits import rates
from games.rules.errors import Refusal
from games.rules.phrasing import some_of
from games.web import qr
from games.web.clubs.forms import LinkAccountsForm, LinkEndForm
from games.web.clubs.shared import club_pages
from games.web.desk.forms import RosterForm, pasted_list, roster_file
from games.web.desk.shared import Action
from games.web.rate_limits import limited

MOST_INVITED_AT_ONCE = 200


class InvitationForm(RosterForm):
    pasted_name = "names"

    names = pasted_list(
        _("Paste names or email addresses"),
        max_length=50_000,
        help_text=_(
            "Copy a column from your spreadsheet, or type one on each line. A name is the "
            "one that they use on this site. Up to 200 at a time."
        ),
    )
    file = roster_file(
        _("Or choose the spreadsheet itself"),
        _("CSV, TSV or xlsx, up to 1 MB. Other columns do no harm."),
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        # Of a refused list, these are from its sound rows.
        self.players: list[Player] = []
        self.unknown_addresses: list[str] = []

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        field = "file" if self.cleaned_data["file"] else "names"
        lines: list[RosterEntry] = []
        try:
            lines = self.read()
        except BadRows as refusal:
            self.add_error(field, forms.ValidationError(refusal.first_problems()))
            lines = refusal.sound_entries
        except Refusal as refusal:
            self.add_error(field, str(refusal))
        if len(lines) > MOST_INVITED_AT_ONCE:
            too_many = _("Invite at most %(most)s at a time.") % {"most": MOST_INVITED_AT_ONCE}
            self.add_error(field, too_many)
        else:
            known = Player.objects.filter(pk__in=[line.player for line in lines if line.player])
            self.players = list(known.order_by(Lower("username")))
            self.unknown_addresses = [line.address for line in lines if line.player is None]


@club_pages.desk_page
def page(request: PlayerRequest, club: Club) -> HttpResponse:
    if request.method == "POST" and "act" not in request.POST:
        return _invite(request, club)
    key, by, now = club.pk, request.user, timezone.now()
    actions = {
        "renew": Action(
            None,
            partial(founding.renew_link, key, by, now),
            gettext("The club has a new link. The old one lets nobody in."),
        ),
        "end": Action(
            LinkEndForm,
            partial(founding.end_link_at, key, by=by, now=now),
            gettext("Saved, and on record."),
        ),
        "accounts": Action(
            LinkAccountsForm,
            partial(founding.allow_accounts, key, admin=by, now=now),
            gettext("Saved, and on record."),
        ),
    }
    if club_pages.run_pressed(request, club, actions):
        return redirect("club_desk_invite", club.slug)
    return _show(request, club, InvitationForm())


def _show(request: PlayerRequest, club: Club, form: InvitationForm) -> HttpResponse:
    link = qr.reachable_url(request, club.link_path)
    return club_pages.render(
        request,
        club,
        "clubs/desk_invite.html",
        form=form,
        link=link,
        qr=qr.svg(link),
        has_ended=club.link_has_ended(timezone.now()),
        sign_up=settings.SIGN_UP,
    )


@limited(rates.ROSTERS)
def _invite(request: PlayerRequest, club: Club) -> HttpResponse:
    form = InvitationForm(request.POST, request.FILES)
    if not form.is_valid():
        return _show(request, club, form)
    try:
        invited = membership.invite(club.pk, form.players, request.user, timezone.now())
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return _show(request, club, form)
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
        context = {"addresses": addresses, "draft": _mail_draft(club, addresses)}
        return club_pages.render(request, club, "clubs/desk_no_account.html", **context)
    return redirect("club_desk", club.slug)


def _mail_draft(club: Club, addresses: list[str]) -> str:
    """A link that opens it in the organiser's own mail program."""
    subject = _("An invitation to %(club)s") % {"club": club}
    body = settings.SITE_URL + club.link_path
    draft = {"bcc": ",".join(addresses), "subject": subject, "body": body}
    return f"mailto:?{urlencode(draft, safe='@,', quote_via=quote)}"
