"""An organiser's page about one table: award it, correct it, restart it, or add time."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.names import spelled_out
from accounts.requests import PlayerRequest
from games.tournaments import queries, rulings, snapshot, timing
from games.tournaments.effects import Order, preview
from games.tournaments.models import Tournament
from games.tournaments.sheets import Sheet, sheets_of
from games.web.desk.forms import refusal_shown_on
from games.web.desk.shared import Action
from games.web.tournaments.action_forms import (
    AddTimeForm,
    ConfirmationForm,
)
from games.web.tournaments.shared import tournament_pages

_AGAIN = "again"


class RulingForm(forms.Form):
    """At a table of two, one choice. At a larger one, a place for each player."""

    def __init__(self, data: QueryDict, sheet: Sheet, may_draw: bool) -> None:
        super().__init__(data if "result" in data else None, label_suffix="")
        self.sheet = sheet
        choices = {"places": _("These places")}
        self.orders: dict[str, Order] = {_AGAIN: None}
        if len(sheet.places) == 2:
            choices = self._for_two(may_draw)
        else:
            places = {str(n): str(n) for n in range(1, len(sheet.places) + 1)} | {"": _("Forfeits")}
            for each in sheet.places:
                self.fields[f"place_{each.key}"] = forms.TypedChoiceField(
                    label=_("Place of %(name)s") % {"name": spelled_out(each.name)},
                    choices=places,
                    coerce=int,
                    required=False,
                    initial="" if each.forfeited else each.place or 1,
                )
        choices[_AGAIN] = _("Play it again, from the start")
        self.fields["result"] = forms.ChoiceField(
            choices=choices, widget=forms.RadioSelect, initial="places"
        )

    def _for_two(self, may_draw: bool) -> dict[str, str]:
        one, other = self.sheet.places
        first, second = ({"name": spelled_out(each.name)} for each in (one, other))
        results = {
            f"{one.key}": (_("%(name)s wins") % first, {one.key: 1, other.key: 2}),
            f"{other.key}": (_("%(name)s wins") % second, {one.key: 2, other.key: 1}),
            f"{one.key}f": (_("%(name)s wins by forfeit") % first, {one.key: 1}),
            f"{other.key}f": (_("%(name)s wins by forfeit") % second, {other.key: 1}),
            "draw": (_("A draw"), {one.key: 1, other.key: 1}),
            "none": (_("Both forfeit"), {}),
        }
        if not may_draw:
            del results["draw"]
        self.orders |= {value: order for value, (label, order) in results.items()}
        return {value: label for value, (label, order) in results.items()}

    @property
    def place_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "result"]

    def order(self) -> Order:
        data = self.cleaned_data
        places = {each.key: data.get(f"place_{each.key}") for each in self.sheet.places}
        return self.orders.get(data["result"], {key: n for key, n in places.items() if n})


@tournament_pages.desk_page
def table(request: PlayerRequest, tournament: Tournament, number: str) -> HttpResponse:
    """The choice comes in the query, to be previewed. Confirming posts to the same address."""
    so_far, key, pairing = snapshot.read(tournament), tournament.pk, int(number)
    found = so_far.table(pairing)
    if not (sheets := sheets_of(so_far, [found] if found and not found.bye else [])):
        messages.error(request, _("There is no such table. A ruling may have struck it out."))
        return redirect("tournament_pairings", tournament.slug)
    form = RulingForm(request.GET, sheets[0], may_draw=not tournament.is_knockout)
    by, now = request.user, timezone.now()

    def rule(digest: str, reason: str) -> None:
        rulings.rule(key, pairing, form.order(), digest, by, reason, now)

    def add_time(mover: int, reason: str) -> None:
        timing.add_time(key, pairing, mover, by, reason, now)

    actions = {"add_time": Action(AddTimeForm, add_time, _("The time is added."))}
    if form.is_valid():
        actions["rule"] = Action(ConfirmationForm, rule, _("Done, and in the log."))
    if tournament_pages.run_pressed(request, tournament, actions):
        pairings = reverse("tournament_pairings", args=[tournament.slug])
        return redirect(f"{pairings}?stage={sheets[0].table.stage}")
    effects = None
    if form.is_valid():
        with refusal_shown_on(form):
            effects = preview(tournament, pairing, form.order(), by)
    context = {"sheet": sheets[0], "form": form, "effects": effects, "so_far": so_far}
    context["mover"] = queries.mover_at(tournament, pairing)
    return tournament_pages.render(request, tournament, "tournaments/desk_ruling.html", **context)
