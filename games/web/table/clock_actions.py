"""More time, pauses and calling off, from a table's page."""

from datetime import date, datetime, time

from django.contrib import messages
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.requests import PlayerRequest
from games.engine import clocks, local_time
from games.matches import agreements
from games.matches.errors import InvalidInput
from games.matches.models import Offer
from games.matches.table_view import TableView
from games.web.table.actions import at_the_table
from games.web.table_requests import sent, sent_number


@at_the_table
def give_time(request: PlayerRequest, table: TableView) -> None:
    version, seconds = sent_number(request, "version"), sent_number(request, "seconds")
    agreements.give_time(table.id, request.user, version, seconds, timezone.now())
    added = {"time": clocks.in_words(seconds)}
    messages.success(request, _("You added %(time)s to this turn.") % added)


@at_the_table
def propose(request: PlayerRequest, table: TableView) -> None:
    if sent(request, "kind") not in Offer.Kind.values:
        raise InvalidInput(_("That is not something to offer."))
    kind = Offer.Kind(sent(request, "kind"))
    until = _noon_of_the_day(request) if kind == Offer.Kind.PAUSE else None
    agreements.propose(table.id, request.user, kind, until, timezone.now())


@at_the_table
def answer(request: PlayerRequest, table: TableView) -> None:
    offer_id, agrees = sent_number(request, "offer"), "agree" in request.POST
    agreements.answer(table.id, request.user, offer_id, agrees, timezone.now())


def _noon_of_the_day(request: PlayerRequest) -> datetime | None:
    if not (text := sent(request, "until").strip()):
        return None
    try:
        return local_time.on(date.fromisoformat(text), time(12), request.user.time_zone)
    except (ValueError, OverflowError):
        raise InvalidInput(_("Give the date as year-month-day, such as 2027-01-31.")) from None
