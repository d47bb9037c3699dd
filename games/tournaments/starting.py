"""Check-in, and the start."""

from datetime import datetime, timedelta

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from games.engine import clocks
from games.engine.formats import terms
from games.engine.formats.event import Format
from games.matches import deadlines, pauses
from games.rules.errors import Refusal
from games.tournaments import access, log, news, seeding
from games.tournaments.models import Entrant, Status, Tournament


def start(tournament_id: int, by: Player, now: datetime) -> None:
    with access.ruling(tournament_id, by, now, Status.OPEN) as tournament:
        _start(tournament, by, now)


def starters(tournament: Tournament, now: datetime) -> list[Entrant]:
    """Who would play if it started now. The waiting list fills the places of the absent."""
    entered = list(tournament.active_entrants)
    if not tournament.is_checking_in(now):
        return entered
    waiting = tournament.entrants.filter(status=Entrant.Status.WAITING)
    return [each for each in (*entered, *waiting) if each.has_checked_in][: tournament.cap]


def why_not_start(tournament: Tournament, field: list[Entrant]) -> str | None:
    try:
        terms.check_field(tournament.terms, len(field))
    except Refusal as refusal:
        return str(refusal)
    return None


def call_check_in(tournament: Tournament, now: datetime) -> bool:
    if tournament.check_in_is_called or not tournament.is_checking_in(now):
        return False
    tournament.check_in_is_called = True
    body = _("Check in on its page before it starts, on %(when)s, or you lose your place.") % {
        "when": news.WHEN
    }
    news.tell_everyone(tournament, _("check-in is open"), body, now, when=tournament.starts_at)
    return True


def start_on_time(tournament: Tournament, now: datetime) -> bool:
    """Not while the site is down, when nobody could make a first move."""
    up_until = pauses.site_open_until(now)
    if not (tournament.starts_at and up_until and tournament.starts_at <= up_until):
        return False
    if lost := _check_in_time_lost(tournament, tournament.starts_at):
        tournament.starts_at, tournament.credited_until = up_until + lost, up_until
        more = clocks.in_words(round(lost.total_seconds()), most_units=2)
        text = _("The site was stopped during check-in, which stays open %(length)s longer.") % {
            "length": more
        }
        log.record(tournament, None, now, text)
        body = text + " " + _("It now starts on %(when)s.") % {"when": news.WHEN}
        news.tell_everyone(
            tournament, _("the start is put off"), body, now, when=tournament.starts_at
        )
    elif objection := why_not_start(tournament, starters(tournament, now)):
        tournament.starts_at, tournament.check_in_is_called = None, False
        log.record(
            tournament,
            None,
            now,
            _("The start was put off. %(objection)s") % {"objection": objection},
        )
        body = _("%(objection)s Set a new time, start it yourself, or cancel it.") % {
            "objection": objection
        }
        news.tell_everyone(
            tournament, _("the start is put off"), _("Its page will say until when."), now
        )
        news.tell_organisers(tournament, _("it could not start"), body, now)
    else:
        _start(tournament, None, now)
    return True


def _check_in_time_lost(tournament: Tournament, starts_at: datetime) -> timedelta | None:
    if (opened := tournament.check_in_opens_at) is None:
        return None
    lost = deadlines.time_site_was_stopped(
        max(opened, tournament.credited_until or opened), starts_at
    )
    return lost if lost >= clocks.LONG_OUTAGE else None


def _start(tournament: Tournament, by: Player | None, now: datetime) -> None:
    field = seeding.in_seed_order(tournament, starters(tournament, now))
    terms.check_field(tournament.terms, len(field))
    absent = tournament.active_entrants
    absent = absent.exclude(pk__in=[entrant.pk for entrant in field])
    body = _("You did not check in. Ask the organiser if you would like a late entry.")
    news.tell(
        tournament, absent.values_list("player", flat=True), _("it began without you"), body, now
    )
    absent.update(status=Entrant.Status.ABSENT)
    tournament.entrants.filter(status=Entrant.Status.WITHDRAWN).delete()
    for seed, entrant in enumerate(field, 1):
        entrant.status, entrant.seed = Entrant.Status.ENTERED, seed
    Entrant.objects.bulk_update(field, ["status", "seed"], batch_size=200)
    if tournament.format == Format.SWISS and tournament.stage_count is None:
        tournament.stages_suit_field = True
        tournament.stage_count = terms.planned_stages(tournament.terms, len(field))
    tournament.status = Status.PLAYING
    tournament.started_at = tournament.credited_until = now
    count = len(field)
    text = ngettext("Started, with %(count)s player.", "Started, with %(count)s players.", count)
    log.record(tournament, by, now, text % {"count": count})
