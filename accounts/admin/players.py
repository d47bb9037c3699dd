from typing import Any

import allauth.account.admin
import allauth.mfa.admin
import allauth.socialaccount.admin  # noqa: F401 (these register what is unregistered below)
import django.contrib.auth.admin  # noqa: F401
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django import forms
from django.contrib import admin, messages
from django.contrib.auth.models import Group
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from accounts.actions import change_roles, make_reset_link, remove_second_factor
from accounts.admin.pages import Page, RulingPage, admin_of, column, who_and_why
from accounts.models import ROLES, ApiToken, Player, Relation
from accounts.queries import verified_address
from accounts.reasons import LONGEST_REASON
from accounts.requests import visitor

_ROLES = ("is_active", *ROLES)

# Their stock pages change things without recording what was there before, or why.
admin.site.unregister([Authenticator, EmailAddress, Group, SocialAccount, SocialApp, SocialToken])


class RolesForm(forms.ModelForm[Player]):
    reason = forms.CharField(
        label=_("Reason"), max_length=LONGEST_REASON, help_text=_("Kept in this player’s history.")
    )


def _why_no_reset_link(player: Player) -> StrPromise | None:
    """A link hands the account over, and admins play too. So it is only for those who need one."""
    if not player.is_active:
        return _("%(name)s is deactivated, and could not sign in.")
    if player.is_guest:
        return _("%(name)s is a guest, and has no password.")
    if player.is_staff or player.is_superuser:
        return _("%(name)s helps to run the site, so only “liars resetlink” makes their link.")
    if verified_address(player):
        return _(
            "%(name)s has a confirmed address, and can ask for a link on the sign-in page. "
            "If that mailbox is lost, run “liars resetlink”."
        )
    return None


class KindFilter(admin.SimpleListFilter):
    title, parameter_name = _("kind"), "kind"

    def lookups(self, request: HttpRequest, page: Any) -> list[tuple[str, StrPromise]]:
        return [("accounts", _("Accounts")), ("guests", _("Guests"))]

    def queryset(self, request: HttpRequest, players: QuerySet[Player]) -> QuerySet[Player]:
        kinds = {"accounts": Q(guest_name=""), "guests": ~Q(guest_name="")}
        return players.filter(kinds.get(self.value() or "", Q()))


@admin.register(Player)
class PlayerAdmin(RulingPage[Player]):
    form = RolesForm
    readonly_fields = ["username", "email", "date_joined", "last_login", "suspended_until"]
    list_display = ("username", "guest_name", "email", *_ROLES)
    list_filter = (KindFilter, *_ROLES)
    search_fields = ["username", "guest_name", "email"]
    actions = ["link_to_reset_password", "turn_off_two_factor"]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return admin_of(request) is not None

    def get_fields(self, request: HttpRequest, obj: Player | None = None) -> list[Any]:
        roles = ["is_active"] if obj and obj.is_guest else _ROLES
        return [*self.readonly_fields, *roles, *(["reason"] if admin_of(request) else [])]

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        roles = {role: form.cleaned_data[role] for role in _ROLES if role in form.fields}
        change_roles(obj, roles, visitor(request), form.cleaned_data["reason"])

    def log_change(self, request: HttpRequest, obj: Player, message: Any) -> Any:
        """`change_roles` has written a fuller entry."""

    @admin.action(description=_("Make a link to reset the password"), permissions=["rule"])
    def link_to_reset_password(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        if (ruling := who_and_why(request)) is None:
            return
        for player in players:
            if refusal := _why_no_reset_link(player):
                messages.error(request, refusal % {"name": player})
            else:
                words = _("Give this to %(name)s alone. It works once, within 3 days: %(link)s")
                link = make_reset_link(player, *ruling)
                messages.success(request, words % {"name": player, "link": link})

    @admin.action(description=_("Turn two-factor login off"), permissions=["rule"])
    def turn_off_two_factor(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        if (ruling := who_and_why(request)) is None:
            return
        for player in players:
            if player == request.user:
                # That page asks for the password, which a borrowed browser does not have.
                messages.error(request, _("Turn your own off on your account’s page."))
            elif remove_second_factor(player, *ruling):
                messages.success(
                    request, _("%(name)s now signs in with no code.") % {"name": player}
                )
            else:
                messages.error(
                    request, _("%(name)s does not use two-factor login.") % {"name": player}
                )


@admin.register(Authenticator)
class AuthenticatorAdmin(Page[Authenticator]):
    # allauth's own fields have no translated names.
    list_display = fields = ("player", "kind", "made", "last_used")
    list_select_related = ["user"]
    search_fields = ["=user__username"]

    player = staticmethod(column("user", _("player")))
    made = staticmethod(column("created_at", _("created at")))
    last_used = staticmethod(column("last_used_at", _("last used at")))

    @admin.display(description=_("kind"), ordering="type")
    def kind(self, factor: Authenticator) -> str:
        return str(Authenticator.Type(factor.type).label)


@admin.register(SocialAccount)
class ConnectionAdmin(Page[SocialAccount]):
    list_display = fields = ("player", "provider", "date_joined", "last_login")
    list_select_related = ["user"]
    search_fields = ["=user__username"]

    player = staticmethod(column("user", _("player")))


@admin.register(ApiToken)
class ApiTokenAdmin(Page[ApiToken]):
    list_display = fields = ("label", "player", "created_at")
    list_select_related = ["player"]
    search_fields = ["=player__username", "label"]


@admin.register(Relation)
class RelationAdmin(Page[Relation]):
    list_display = ("id", "player", "kind", "other")
    list_filter = ["kind"]
    list_select_related = ["player", "other"]
    search_fields = ["=player__username", "=other__username"]
