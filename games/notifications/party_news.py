"""What a party's channel has yet to hear. It reads a spectator's views, so it leaks no card."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import site
from accounts.names import spelled_out
from games.matches import past_rounds
from games.matches.models import Match
from games.matches.queries import views_of
from games.matches.seat_view import PastRound
from games.matches.table_view import Sitter, TableView
from games.notifications.letters import Entry, Letter
from games.notifications.models import GroupWebhook, Notice
from games.rules.phrasing import listed
from games.rules.state import Deal, Ending

# Longer than a post is tried for.
STALE_AFTER = timedelta(days=2)
_MOST_TABLES = 40
MOST_ROUNDS = 4

# By match: its version, how many of its rounds had ended, and whether it was over.
Progress = dict[str, list[int]]


def since_last_post(webhook: GroupWebhook, now: datetime) -> tuple[Letter | None, Progress]:
    """The news, if there is any, and how far it brings the channel."""
    is_fresh = Q(ended_at=None) | Q(ended_at__gte=max(webhook.set_at, now - STALE_AFTER))
    matches = Match.objects.filter(is_fresh, party=webhook.party_id).order_by("-created_at", "pk")
    tables = views_of(matches[:_MOST_TABLES], None)[::-1]
    progress = {table.id: _progress_of(table) for table in tables}
    told = webhook.told or {}
    changed = [table for table in tables if progress[table.id] != told.get(table.id)]
    most_rounds = max(1, MOST_ROUNDS // max(1, len(changed)))
    entries = [_entry(table, told.get(table.id), most_rounds) for table in changed]
    if webhook.told is None and not entries:
        hello = _("A room will post its turns, showdowns and results here.")
        link = settings.SITE_URL + reverse("home")
        entries = [
            Entry(
                Notice.Kind.TEST,
                _("Hello from %(site)s") % {"site": site.name()},
                "",
                link,
                None,
                [hello],
            )
        ]
    return Letter(entries) if entries else None, progress


def _progress_of(table: TableView) -> list[int]:
    is_over = table.ended_at is not None
    return [table.version, table.rounds_ended, is_over]


def _entry(table: TableView, told: list[int] | None, most_rounds: int) -> Entry:
    """No line starts with a name, which Discord could take for an item of a list."""
    lines = [] if told else [_("Dealt in: %(names)s.") % {"names": _names(table.seats)}]
    last = _progress_of(table)[1]
    first = max(told[1] if told else 0, last - most_rounds) + 1
    lines += (" ".join(_round(table, past)) for past in past_rounds.between(table, first, last))
    link = settings.SITE_URL + reverse("table", args=[table.id])
    title = str(table.game.title)
    return Entry(Notice.Kind.STARTED, title, _state(table), link, table.id, ["\n".join(lines)])


def _state(table: TableView) -> str:
    if table.on_turn:
        details = {"round": table.round_number, "name": spelled_out(table.on_turn.name)}
        if table.game.open_rounds > 1:
            return _("%(name)s to move") % details
        return _("round %(round)d, %(name)s to move") % details
    if not table.winners:
        return _("the match counts for nobody")
    won = ngettext("%(names)s wins the match", "%(names)s share first place", len(table.winners))
    return won % {"names": _names(table.winners)}


def _round(table: TableView, past: PastRound) -> Iterator[str]:
    def name(seat: int) -> str:
        return spelled_out(table.seats[seat].name)

    result = past.result
    details = {"round": past.number, "name": name(result.ended_by)}
    if past.hands is not None:
        bidder, bid = past.bids[-1]
        yield (
            _("Round %(round)d: %(name)s called %(bidder)s on %(bid)s, and it was there.")
            if table.game.is_true(Deal(past.hands, past.board), bid)
            else _("Round %(round)d: %(name)s called %(bidder)s on %(bid)s, and it was a lie.")
        ) % (details | {"bidder": name(bidder), "bid": table.game.words(bid)})
    elif result.ending == Ending.TIMEOUT:
        yield _("Round %(round)d: %(name)s ran out of time.") % details
    else:
        yield _("Round %(round)d: %(name)s resigned.") % details
        return
    if result.went_out is not None:
        yield _("%(name)s is out.") % {"name": name(result.went_out)}


def _names(seats: Sequence[Sitter]) -> str:
    return listed([spelled_out(seat.name) for seat in seats])
