"""Takes in the result of a match that has ended, or adjudicates one that has not.

The caller holds the tournament's lock. Each duty says whether it found work.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import Sum
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts.audit import mention
from games.engine.formats import adjudication, series
from games.matches import deadlines, order_delay, turns
from games.matches.access import lock
from games.matches.announce import hint
from games.matches.models import Closure, Match, Ruling, Seat
from games.matches.queries import lives_left
from games.matches.reliability import timed_out
from games.matches.results import overrule, places_from
from games.rules.state import Outcome
from games.tournaments import leaving, log, pairings
from games.tournaments.models import HAS_LEFT, Pairing, PairingMatch, Tournament

Decision = Pairing.Decision
# More than any lead in one match, so that games won come first.
_LEAD_OF_A_GAME = 1000


def take_in_result(tournament: Tournament, now: datetime) -> bool:
    ended = tournament.live_matches.filter(match__ended_at__isnull=False)
    if (link := ended.select_related("match", "pairing").first()) is None:
        return False
    absent, forfeited = _never_moved(tournament, link)
    seats = [seat for seat in link.match.seats.all() if _key(seat) not in forfeited]
    if link.match.outcome == Outcome.NO_SHOW:
        order = {_key(seat): 1 for seat in seats}
        match, everyone = lock(link.match_id)
        overrule(match, everyone, places_from(order, list(map(_key, everyone))), Ruling.FORFEIT)
    else:
        order = {_key(seat): seat.place for seat in seats if seat.place}
    firsts = [player for player, place in order.items() if place == 1]
    # With no places an admin has called it off, and the table is played again.
    link.is_live, link.counts = False, bool(order)
    link.winner_id = firsts[0] if len(firsts) == 1 else None
    link.save()
    if order and link.pairing:
        _count(tournament, link.pairing, order)
    hint(link.match_id, "tournament")
    leaving.count_no_shows(tournament, link, absent, now)
    return True


def adjudicate_overdue(tournament: Tournament, now: datetime) -> bool:
    """Only up to the moment until which outages have been made up for."""
    if tournament.paused_at:
        return False
    overdue = tournament.live_matches.filter(pairing__deadline__lte=tournament.credited_until)
    if (link := overdue.select_related("pairing").first()) is None:
        return False
    match, seats = lock(link.match_id)
    if match.ended_at is None:
        _adjudicate(tournament, link, match, seats, now)
    return True


def _key(seat: Seat) -> int:
    assert seat.player_id is not None
    return seat.player_id


def _never_moved(tournament: Tournament, link: PairingMatch) -> tuple[set[int], set[int]]:
    """Who let their time run out; and who forfeits, for that or for having left."""
    idle = list(link.match.seats.filter(has_moved=False).annotate(late=timed_out()))
    absent = {_key(seat) for seat in idle if seat.late}
    out = [_key(seat) for seat in idle if seat.place and seat.place > 1 and not link.match.rated]
    gone = tournament.entrants.filter(player__in=out, status__in=HAS_LEFT)
    return absent, absent | set(gone.values_list("player", flat=True))


def _is_series(tournament: Tournament) -> bool:
    return tournament.is_knockout and tournament.table_size == 2


def _seeds(tournament: Tournament, pairing: Pairing) -> dict[int, int]:
    seated = tournament.entrants.filter(player__in=pairing.sides.values("player"))
    return {entrant.player_id: entrant.seed or 0 for entrant in seated.order_by("seed")}


def _winners(pairing: Pairing) -> list[int | None]:
    ended = pairing.pairing_matches.filter(counts=True, is_live=False)
    return list(ended.values_list("winner", flat=True))


def _count(tournament: Tournament, pairing: Pairing, order: dict[int, int]) -> None:
    """A no-show forfeits a series that has not begun, and later only that one game."""
    winners = _winners(pairing)
    if len(order) == 1 and len(winners) == 1:
        pairings.decide(pairing, order, Decision.FORFEIT)
    elif not _is_series(tournament):
        pairings.decide(pairing, order, Decision.PLAYED)
    else:
        higher, lower = _seeds(tournament, pairing)
        if winner := series.series_winner(winners, tournament.best_of, higher):
            pairings.decide(pairing, {higher: 2, lower: 2, winner: 1}, Decision.PLAYED)


def _adjudicate(
    tournament: Tournament, link: PairingMatch, match: Match, seats: list[Seat], now: datetime
) -> None:
    assert link.pairing is not None
    positions = _positions(tournament, link.pairing, match, seats, now)
    clock = match.seconds_per_move
    places = adjudication.adjudicate(positions, clock, ties_by_seed=tournament.is_knockout)
    faults = dict.fromkeys(adjudication.stallers(positions, clock), _("stalled"))
    faults |= dict.fromkeys(adjudication.absentees(positions, clock), _("never moved"))
    absent, forfeited = _never_moved(tournament, link)
    _record(tournament, link.pairing, seats, places, faults, now)
    order = {key: place for key, place in places.items() if key not in forfeited}
    turns.stop(match, seats, Closure.ADJUDICATED, now)
    overrule(match, seats, places_from(order, places), Ruling.ADJUDICATED)
    link.is_live = False
    link.save()
    pairings.decide(link.pairing, order, Decision.ADJUDICATED, faults.keys())
    leaving.count_no_shows(tournament, link, absent, now)


def _positions(
    tournament: Tournament, pairing: Pairing, match: Match, seats: Sequence[Seat], now: datetime
) -> list[adjudication.Position]:
    """Games won and time taken are of the whole series."""
    seeds = _seeds(tournament, pairing)
    games = series.game_wins(_winners(pairing), next(iter(seeds)))
    so_far = Seat.objects.filter(
        match__in=pairing.pairing_matches.filter(counts=True).values("match")
    )
    totals = so_far.values_list("player").annotate(Sum("seconds_taken"), Sum("turns_taken"))
    taken = {player: (seconds, count) for player, seconds, count in totals.order_by()}
    waiting = deadlines.seconds_taken(match, now) - order_delay.of(match, seats).total_seconds()
    return [
        adjudication.Position(
            key=_key(seat),
            seed=seeds[_key(seat)],
            lead=_LEAD_OF_A_GAME * games[_key(seat)] + lives_left(match, seat),
            place=seat.place,
            seconds=taken[_key(seat)][0],
            turns=taken[_key(seat)][1],
            waiting=max(0, waiting) if seat.number == match.turn else None,
        )
        for seat in seats
    ]


def _record(
    tournament: Tournament,
    pairing: Pairing,
    seats: Sequence[Seat],
    places: dict[int, int],
    faults: Mapping[int, str],
    now: datetime,
) -> None:
    ranked = sorted(seats, key=lambda seat: places[_key(seat)])
    positions = ", ".join(
        _position_in_words(seat, places[_key(seat)], faults.get(_key(seat))) for seat in ranked
    )
    table = pairings.label(tournament, pairing)
    log.record(
        tournament,
        None,
        now,
        _("Adjudicated %(table)s at its deadline: %(positions)s.")
        % {"table": table, "positions": positions},
    )


def _position_in_words(seat: Seat, place: int, fault: str | None) -> str:
    if seat.place:
        lead = pgettext("of a match", "out")
    elif seat.health is None:
        lead = ngettext("%(count)s card", "%(count)s cards", seat.cards) % {"count": seat.cards}
    else:
        lead = ngettext("%(count)s health", "%(count)s health", seat.health) % {
            "count": seat.health
        }
    details = {"name": mention(_key(seat)), "place": ordinal(place), "lead": lead, "fault": fault}
    if fault:
        return _("%(name)s %(place)s (%(lead)s, but %(fault)s)") % details
    return _("%(name)s %(place)s (%(lead)s)") % details
