"""The page on which an account declares itself a bot."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.requests import PlayerRequest
from games import people
from games.rules.errors import Refusal


@login_required
def page(request: PlayerRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "account/bot.html", {"objection": people.why_no_bot(request.user)})
    try:
        people.declare_bot(request.user, "Declared on the site")
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("tokens")
