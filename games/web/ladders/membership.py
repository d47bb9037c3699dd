"""The desk's page of members: inviting them, and removing one."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models.functions import Lower
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from accounts.models import Player
from accounts.requests import PlayerRequest
from games import player_actions
from games.ladders import members
from games.ladders.models import Ladder
from games.limits import rates
from games.matches.errors import InvalidInput
from games.rules.errors import Refusal
from games.rules.phrasing import quoted, some_of
from games.web.ladders.frame import PAGE_LENGTH, found_to_run, show
from games.web.ladders.invitation_form import InvitationForm
from games.web.paging import paged
from games.web.rate_limits import limited
from games.web.table_requests import sent


@never_cache
@login_required
def page(request: PlayerRequest, slug: str) -> HttpResponse:
    ladder = found_to_run(request, slug)
    if request.method != "POST":
        return _show(request, ladder, InvitationForm())
    return _remove(request, ladder) if "remove" in request.POST else _invite(request, ladder)


def _show(
    request: PlayerRequest, ladder: Ladder, form: InvitationForm, removal_problem: str = ""
) -> HttpResponse:
    known = ladder.members.select_related("player").filter(player__is_active=True)
    page, offset = paged(request, known.count(), PAGE_LENGTH)
    shown = known.order_by(Lower("player__username"))[offset : offset + PAGE_LENGTH]
    return show(
        request,
        ladder,
        "desk_members",
        form=form,
        members=shown,
        page=page,
        removal_problem=removal_problem,
    )


@limited(rates.ROSTERS)
def _invite(request: PlayerRequest, ladder: Ladder) -> HttpResponse:
    form = InvitationForm(request)
    if not form.is_valid():
        return _show(request, ladder, form)
    try:
        invited = members.invite(ladder.pk, form.players, request.user, timezone.now())
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return _show(request, ladder, form)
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
    if form.unknown_addresses:
        return show(request, ladder, "desk_no_account", addresses=form.unknown_addresses)
    return redirect("desk_members", ladder.slug)


def _remove(request: PlayerRequest, ladder: Ladder) -> HttpResponse:
    name, reason = sent(request, "remove").strip(), sent(request, "reason")
    try:
        if (player := Player.objects.named(name)) is None:
            raise InvalidInput(_("Nobody here is called %(name)s.") % {"name": quoted(name)})
        player_actions.remove_from_ladder(ladder.pk, player, request.user, reason, timezone.now())
    except Refusal as refusal:
        return _show(request, ladder, InvitationForm(), str(refusal))
    messages.success(
        request, _("%(name)s is removed. An invitation would let them back.") % {"name": player}
    )
    return redirect("desk_members", ladder.slug)
