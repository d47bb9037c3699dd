"""Check-in, and the start."""

from datetime import datetime

from accounts.models import Player
from games.formats import terms as formats
from games.formats.event import Format
from games.matches import heartbeat
from games.rules.errors import Refusal
from games.tournaments import access, log, news, seeding
from games.tournaments.models import Entrant, Status, Tournament


def start(tournament_id: int, by: Player, now: datetime) -> None:
    with access.ruling(tournament_id, by, now, Status.OPEN) as tournament:
        _start(tournament, by, now)


def starters(tournament: Tournament, now: datetime) -> list[Entrant]:
    """Who would play if it started now. The waiting list fills the places of the absent."""
    entered = list(tournament.entrants.filter(status=Entrant.Status.ENTERED))
    if not tournament.is_checking_in(now):
        return entered
    waiting = tournament.entrants.filter(status=Entrant.Status.WAITING)
    return [each for each in (*entered, *waiting) if each.has_checked_in][: tournament.cap]


def why_not_start(tournament: Tournament, field: list[Entrant]) -> str | None:
    try:
        formats.check_field(tournament.terms, len(field))
    except Refusal as refusal:
        return str(refusal)
    return None


def call_check_in(tournament: Tournament, now: datetime) -> bool:
    if tournament.check_in_is_called or not tournament.is_checking_in(now):
        return False
    tournament.check_in_is_called = True
    body = "Check in on its page before it starts, or your place goes to somebody else."
    news.tell_everyone(tournament, "check-in is open", body, now)
    return True


def start_on_time(tournament: Tournament, now: datetime) -> bool:
    """Not while the site is down, when nobody could make a first move."""
    up_until = heartbeat.up_until(now)
    if not (tournament.starts_at and up_until and tournament.starts_at <= up_until):
        return False
    if objection := why_not_start(tournament, starters(tournament, now)):
        tournament.starts_at, tournament.check_in_is_called = None, False
        log.record(tournament, None, now, f"The start was put off. {log.literal(objection)}")
        body = f"{objection} Set a new time, start it yourself, or cancel it."
        news.tell_everyone(tournament, "the start is put off", "Its page will say until when.", now)
        news.tell_organisers(tournament, "it could not start", body, now)
    else:
        _start(tournament, None, now)
    return True


def _start(tournament: Tournament, by: Player | None, now: datetime) -> None:
    field = seeding.in_seed_order(tournament, starters(tournament, now))
    formats.check_field(tournament.terms, len(field))
    absent = tournament.entrants.filter(status=Entrant.Status.ENTERED)
    absent = absent.exclude(pk__in=[entrant.pk for entrant in field])
    body = "You did not check in. Ask the organiser if you would like a late entry."
    news.tell(
        tournament, absent.values_list("player", flat=True), "it began without you", body, now
    )
    absent.update(status=Entrant.Status.ABSENT)
    for seed, entrant in enumerate(field, 1):
        entrant.status, entrant.seed = Entrant.Status.ENTERED, seed
    Entrant.objects.bulk_update(field, ["status", "seed"], batch_size=200)
    if tournament.format == Format.SWISS:
        tournament.stage_count = formats.planned_stages(tournament.terms, len(field))
    tournament.status = Status.PLAYING
    tournament.started_at = tournament.credited_until = now
    log.record(tournament, by, now, f"Started, with {len(field)} players.")
