"""The end of a tournament, one way or the other."""

from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import Player
from games.engine.formats.event import Event
from games.ladders.trophies import final_place_in_words
from games.tournaments import access, log, news
from games.tournaments.models import LIVE, Entrant, Status, Tournament
from games.tournaments.snapshot import Snapshot


def finish(tournament: Tournament, last: Snapshot, now: datetime) -> None:
    """Again after a later ruling, which tells only those whose place it changed."""
    changed, bodies, absent = [], {}, _only_forfeited(last.event)
    for line in last.standings:
        entrant = last.entrants[line.key]
        is_unplaced = entrant.status == Entrant.Status.DISQUALIFIED or line.key in absent
        place = None if is_unplaced else line.place
        if entrant.final_place != place:
            entrant.final_place = place
            changed.append(entrant)
            if place:
                bodies[line.key] = final_place_in_words(place, len(last.entrants))
    Entrant.objects.bulk_update(changed, ["final_place"], batch_size=200)
    headline = _("your place has changed") if tournament.ended_at else _("it is over")
    news.tell_each(tournament, bodies, headline, now)
    winners = [line.key for line in last.standings if line.place == 1]
    log.record(
        tournament,
        None,
        now,
        _("Finished. First place: %(names)s.") % {"names": log.mentions(winners)},
    )
    _close(tournament, Status.FINISHED, now)


def cancel(tournament_id: int, by: Player, reason: str, now: datetime) -> None:
    with access.ruling(tournament_id, by, now, *LIVE) as tournament:
        line = log.record_for_all(tournament, by, now, _("Cancelled the tournament."), reason)
        body = _("Its running matches are stopped.")
        news.tell_everyone(tournament, _("cancelled"), body, now, ruling=line)
        _close(tournament, Status.CANCELLED, now)


def cancel_if_empty(tournament: Tournament, now: datetime) -> bool:
    """One that has been played to its end keeps its result."""
    if tournament.ended_at or tournament.active_entrants.exists():
        return False
    log.record(tournament, None, now, _("Cancelled, since nobody is left."))
    news.tell_organisers(tournament, _("cancelled"), _("Nobody is left in it."), now)
    _close(tournament, Status.CANCELLED, now)
    return True


def cancel_if_stranded(tournament: Tournament, now: datetime) -> None:
    """For one that could not start on time, once the next of its kind calls for players."""
    if tournament.status == Status.OPEN and tournament.starts_at is None:
        text = _("Cancelled, since it never started and the next one is near.")
        log.record(tournament, None, now, text)
        news.tell_everyone(tournament, _("cancelled"), text, now)
        _close(tournament, Status.CANCELLED, now)


def _only_forfeited(event: Event) -> set[int]:
    """Whoever forfeited and never played takes no trophy, wherever that leaves them."""
    contested = (each for each in event.tables if len(each.players) - len(each.forfeited) > 1)
    played = {key for table in contested for key in set(table.players) - table.forfeited}
    return {key for table in event.tables for key in table.forfeited} - played


def _close(tournament: Tournament, status: Status, now: datetime) -> None:
    tournament.status, tournament.paused_at = status, None
    tournament.ended_at = tournament.ended_at or now
    tournament.drafts.delete()
    tournament.invitations.all().delete()
