"""A player's public page. A guest's only lets others mute, block or report them."""

from typing import Any, cast

from django import forms
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_safe

from accounts import relations
from accounts.handles import player_at
from accounts.models import LONGEST_NAME, Player
from accounts.names import is_former
from accounts.requests import visitor
from games.ladders.models import Member
from games.ladders.queries import labels, memberships_of, trophies_of
from games.matches import career, queries, reliability, vacations
from games.matches.access import play_shown
from games.matches.models import Match
from games.rules.catalogue import GAMES
from games.rules.phrasing import quoted
from games.tournaments import queries as tournaments
from games.web.ladders.chart import chart_of
from games.web.players.challenges import shared_ladders


def _game_choices() -> dict[str, Any]:
    return {"": pgettext_lazy("game", "Any")} | {key: game.title for key, game in GAMES.items()}


class HistoryForm(forms.Form):
    game = forms.ChoiceField(label=_("Game"), choices=_game_choices, required=False)
    rated = forms.ChoiceField(label=_("Rated"), required=False)
    result = forms.ChoiceField(
        label=_("Result"),
        choices={
            "": pgettext_lazy("result", "Any"),
            "won": _("Won"),
            "drew": _("Drew"),
            "lost": _("Lost"),
        },
        required=False,
    )
    opponent = forms.CharField(
        label=_("Opponent"),
        max_length=LONGEST_NAME,
        required=False,
        widget=forms.TextInput({"autocapitalize": "none"}),
    )

    def __init__(self, data: QueryDict, memberships: list[Member]) -> None:
        super().__init__(data, label_suffix="")
        ladders = {f"on-{each.ladder.slug}": each.ladder for each in memberships}
        self.kinds = {"": Q(), "yes": Q(rated=True), "no": Q(rated=False)}
        self.kinds |= {key: Q(rating__ladder=ladder) for key, ladder in ladders.items()}
        choices = {"": _("Either"), "yes": _("Rated"), "no": _("Casual")} | {
            key: _("On %(ladder)s") % {"ladder": ladder.name} for key, ladder in ladders.items()
        }
        self.fields["rated"] = forms.ChoiceField(label=_("Rated"), choices=choices, required=False)

    def clean_opponent(self) -> Player | None:
        name = self.cleaned_data["opponent"]
        opponent = Player.objects.named(name)
        if name and opponent is None:
            raise forms.ValidationError(
                _("Nobody here is called %(name)s.") % {"name": quoted(name)}
            )
        return opponent


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    player, viewer, now = player_at(name), visitor(request), timezone.now()
    if player is None or is_former(player.name):
        raise Http404
    kinds = relations.kinds_toward(viewer, player) if viewer else set()
    if player.is_guest:
        if player == viewer:
            return redirect("guest_page")
        about = {"name": player.name, "handle": name, "kinds": kinds}
        return render(request, "profile/guest.html", about)
    finished, won = queries.record_of(player, viewer)
    shown = play_shown(player, viewer)
    context = {
        "name": player.name,
        "about": "" if player.is_suspended(now) else player.about,
        "joined": player.date_joined,
        "finished": finished,
        "won": won,
        "reliability": reliability.reliability_of(player, shown),
        "reply_seconds": reliability.usual_reply_seconds(player, shown),
        "vacation_end": vacations.ends_at(player, now),
        "handle": player.username,
        "kinds": kinds,
        "may_follow": viewer and not viewer.is_guest,
        "bluffing": career.bluffing(player, viewer),
        "rivals": career.head_to_head(player, viewer),
    }
    memberships = memberships_of(player, viewer)
    rated = [member for member in memberships if member.matches]
    is_a_guests_visit = viewer is not None and viewer.is_guest
    if player != viewer and not is_a_guests_visit and relations.Kind.BLOCK not in kinds:
        context |= {"may_challenge": True, "ladders": shared_ladders(viewer, memberships)}
    context |= _ratings(request, player, rated) | _history(request, player, rated)
    return render(request, "profile/page.html", context)


def _ratings(request: HttpRequest, player: Player, rated: list[Member]) -> dict[str, Any]:
    asked_for = [member for member in rated if member.ladder.slug == request.GET.get("ladder")]
    charted = next(iter(asked_for + rated), None)
    return {
        "memberships": rated,
        "member": charted,
        "chart": charted and chart_of(charted),
        "trophies": trophies_of(player, visitor(request)),
        "tournament_trophies": tournaments.trophies_of(player, visitor(request)),
    }


def _history(request: HttpRequest, player: Player, rated: list[Member]) -> dict[str, Any]:
    form, viewer, matches = HistoryForm(request.GET, rated), visitor(request), Match.objects.none()
    if form.is_valid():
        kind = form.kinds[form.cleaned_data.pop("rated")]
        matches = career.history(player, viewer, kind, **form.cleaned_data)
    page = Paginator(matches, queries.LIST_LENGTH).get_page(request.GET.get("page"))
    tables = queries.views_of(cast(QuerySet[Match], page.object_list), viewer)
    return {
        "filters": form,
        "page": page,
        "tables": tables,
        "labels": labels(tables, player),
    }
