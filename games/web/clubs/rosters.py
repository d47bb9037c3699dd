"""The desk's page that previews a roster, and then invites its players to the club."""

from collections.abc import Iterator, Sequence
from functools import partial
from urllib.parse import quote, urlencode

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Club, ClubMember, Player
from accounts.requests import PlayerRequest
from games.clubs import membership
from games.engine.rosters.entries import RosterEntry
from games.limits import rates
from games.rules.errors import Refusal
from games.rules.phrasing import some_of
from games.tournaments.roster import Fate, Outcome, SitePlayers
from games.web.clubs.forms import InvitationForm
from games.web.clubs.shared import club_pages
from games.web.desk.roster_lines import context_of
from games.web.desk.roster_preview import Preview
from games.web.rate_limits import limited

_MOST_AT_ONCE = 200
_FATES: dict[str, Fate] = {
    ClubMember.Status.JOINED: Fate.ALREADY_IN,
    ClubMember.Status.INVITED: Fate.ALREADY_INVITED,
    ClubMember.Status.ASKING: Fate.ENTERED,
    ClubMember.Status.REMOVED: Fate.PASSED_OVER,
}


@club_pages.desk_page
@limited(rates.ROSTERS)
def page(request: PlayerRequest, club: Club) -> HttpResponse:
    if request.method != "POST":
        return redirect("club_desk_invite", club.slug)
    is_sent_back = "preview" in request.POST
    form = InvitationForm() if is_sent_back else InvitationForm(request.POST, request.FILES)
    show = partial(club_pages.render, request, club, "clubs/desk_roster.html", form=form)
    if not is_sent_back and not form.is_valid():
        return show()
    try:
        preview = (
            Preview.sent_back(request.POST) if is_sent_back else Preview.of_upload(form.content())
        )
    except Refusal as refusal:
        return show(problem=str(refusal))

    is_pressed, problem = "act" in request.POST, ""
    if len(preview.entries) > _MOST_AT_ONCE:
        problem = _("Invite at most %(most)s at a time.") % {"most": _MOST_AT_ONCE}
    elif is_pressed and preview.entries and preview.is_as_promised:
        try:
            return _invite(request, club, preview.entries)
        except Refusal as refusal:
            problem = str(refusal)
    shown = context_of(preview, list(_outcomes(club, preview.entries)), has_seeding=False)
    return show(problem=problem, has_changed=is_pressed and not preview.is_as_promised, **shown)


def _outcomes(club: Club, lines: Sequence[RosterEntry]) -> Iterator[Outcome]:
    players = _players_in(lines)
    statuses = dict(club.members.values_list("player", "status"))
    confirmed = SitePlayers().by_address([line.address for line in lines if line.player])
    for line in lines:
        if line.player is None:
            yield Outcome(line, "", Fate.NO_ACCOUNT)
        else:
            fate = _FATES.get(statuses.get(line.player, ""), Fate.INVITED)
            is_other = bool(line.address) and line.address not in confirmed
            yield Outcome(line, players[line.player].name, fate, has_other_address=is_other)


def _players_in(lines: Sequence[RosterEntry]) -> dict[int, Player]:
    return Player.objects.in_bulk([line.player for line in lines if line.player])


def _invite(request: PlayerRequest, club: Club, lines: Sequence[RosterEntry]) -> HttpResponse:
    players = list(_players_in(lines).values())
    # An old spreadsheet must not undo a removal.
    removed = set(
        club.members.filter(status=ClubMember.Status.REMOVED).values_list("player", flat=True)
    )
    welcome = [player for player in players if player.pk not in removed]
    if invited := membership.invite(club.pk, welcome, request.user, timezone.now()):
        done = ngettext(
            "Invited: %(count)s. They will find the invitation on their home page.",
            "Invited: %(count)s. They will find the invitation on their home page.",
            len(invited),
        )
        messages.success(request, done % {"count": len(invited)})
    if rest := [player.username for player in players if player not in invited]:
        # A block is not told apart, since that would give it away.
        why = _("Already invited, already a member, or not open to an invitation: %(names)s.")
        messages.info(request, why % {"names": some_of(rest)})
    if addresses := [line.address for line in lines if line.player is None]:
        context = {"addresses": addresses, "draft": _mail_draft(club, addresses)}
        return club_pages.render(request, club, "clubs/desk_no_account.html", **context)
    return redirect("club_desk", club.slug)


def _mail_draft(club: Club, addresses: list[str]) -> str:
    """A link that opens it in the organiser's own mail program."""
    subject = _("An invitation to %(club)s") % {"club": club}
    body = settings.SITE_URL + club.link_path
    draft = {"bcc": ",".join(addresses), "subject": subject, "body": body}
    return f"mailto:?{urlencode(draft, safe='@,', quote_via=quote)}"
