"""The page on which an account declares itself a bot."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.requests import PlayerRequest
from games import player_actions
from games.rules.errors import Refusal


@login_required
def page(request: PlayerRequest) -> HttpResponse:
    if request.method != "POST":
        return render(
            request, "account/bot.html", {"objection": player_actions.why_no_bot(request.user)}
        )
    try:
        player_actions.declare_bot(request.user, _("Declared on the site"))
        messages.success(request, _("This is now a bot account. Make a token for its program."))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("tokens")
