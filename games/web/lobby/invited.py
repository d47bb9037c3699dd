"""Signing up or in from a table's invitation. The post that does so also takes the seat."""

from typing import Any

from allauth.account.views import LoginView
from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.generic import FormView

from accounts import guest_claims
from accounts.models import Player
from accounts.requests import visitor
from accounts.views import SignupView
from games.lobby import actions as lobby
from games.lobby.errors import AlreadySeated
from games.matches.errors import NotFound
from games.matches.models import Status
from games.matches.table_view import TableView
from games.rules.errors import Refusal
from games.web.table_requests import not_found, table_key, table_url, visible_table


class _TakesASeat(FormView[Any]):
    table: TableView

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            self.table = visible_table(request, kwargs["match_id"])
        except NotFound:
            return not_found(request)
        return super().dispatch(request, *args, **kwargs)

    def get_success_url(self) -> str:
        return table_url(self.request, self.table.id)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {
            "table": self.table,
            "has_room": self.table.status == Status.OPEN and self.table.free_seats > 0,
            "here": self.get_success_url(),
        }

    def form_valid(self, form: Any) -> Any:
        response = super().form_valid(form)
        # Whoever still owes a second factor, or has a guest's seats to take along, comes back to
        # the invitation afterwards.
        player = visitor(self.request)
        if player is None or guest_claims.claimed(self.request):
            return response
        try:
            self.take_seat(player)
        except AlreadySeated:
            pass
        except Refusal as refusal:
            messages.error(self.request, str(refusal))
            return response
        return redirect("table", self.table.id)

    def take_seat(self, player: Player) -> None:
        lobby.join(self.table.id, player, table_key(self.request), timezone.now())


class SignUp(_TakesASeat, SignupView):
    template_name = "lobby/sign_up.html"

    def take_seat(self, player: Player) -> None:
        super().take_seat(player)
        table = visible_table(self.request, self.table.id)
        if not table.your_turn:
            messages.info(self.request, render_to_string("lobby/welcome.html", {"table": table}))


class SignIn(_TakesASeat, LoginView):
    template_name = "lobby/sign_in.html"
