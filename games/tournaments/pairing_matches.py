"""Starts, pauses and stops matches, so that they agree with the tournament.

The caller holds its lock. Each duty locks one match at most, and says whether it found work.
"""

from datetime import datetime

from django.db.models import Exists, F, OuterRef, Q

from games.ladders import members, rulings
from games.ladders.models import RatedMatch
from games.lobby.actions import start_drawn
from games.lobby.plans import TablePlan
from games.matches import pauses, results, turns
from games.matches.access import lock
from games.matches.models import Closure, Match, Ruling, Seat
from games.matches.models import Status as MatchStatus
from games.tournaments import pairings
from games.tournaments.models import HAS_LEFT, Pairing, PairingMatch, Status, Tournament

# A match takes some milliseconds to start, and on SQLite moves wait for the transaction.
_MOST_STARTED_AT_ONCE = 10


def start_matches(tournament: Tournament, now: datetime) -> bool:
    if tournament.paused_at:
        return False
    is_playing = Exists(PairingMatch.objects.filter(pairing=OuterRef("pk"), is_live=True))
    idle = pairings.undecided(tournament).filter(~is_playing).order_by("stage__number", "number")
    found = list(idle[:_MOST_STARTED_AT_ONCE])
    for pairing in found:
        _start_match(tournament, pairing, now)
    return bool(found)


def stop_needless_match(tournament: Tournament, now: datetime) -> bool:
    needless = tournament.live_matches
    if tournament.status != Status.CANCELLED:
        needless = needless.filter(Q(counts=False) | Q(pairing__decision__gt=""))
    if (link := needless.first()) is None:
        return False
    match, seats = lock(link.match_id)
    if match.ended_at is None:
        turns.stop(match, seats, Closure.STOPPED, now)
    link.is_live = False
    link.save()
    return True


def unseat_leaver(tournament: Tournament, now: datetime) -> bool:
    """Once they have moved it is a resignation, or leaving would cost less than losing."""
    has_left = Exists(tournament.entrants.filter(player=OuterRef("player"), status__in=HAS_LEFT))
    live = tournament.live_matches.filter(match__ended_at=None).values("match")
    leaver = Seat.objects.filter(has_left, match__in=live, place=None).first()
    if leaver is None:
        return False
    match, seats = lock(leaver.match_id)
    seat = seats[seats.index(leaver)]
    if match.ended_at or seat.place or seat.player is None:
        return True
    if seat.has_moved or len(seats) > 2:
        match.rated &= seat.has_moved
        match.save(update_fields=["rated"])
        turns.resign(match.pk, seat.player, now)
    elif staying := Seat.objects.filter(~has_left, match=match).first():
        match.rated = False
        turns.stop(match, seats, Closure.STOPPED, now)
        places = {each.player_id or 0: 1 if each == staying else 2 for each in seats}
        results.overrule(match, seats, places, Ruling.FORFEIT)
    else:
        tournament.pairing_matches.filter(match=match).update(counts=False)
    return True


def update_match(tournament: Tournament, now: datetime) -> bool:
    """With a pause, a new deadline or a new name. Only notices and pages wait for this."""
    is_paused = tournament.paused_at is not None
    no_deadline = Q(match__stage_deadline=None)
    same_deadline = Q(match__stage_deadline=F("pairing__deadline"))
    is_current = Q(is_paused=is_paused, match__tournament_name=tournament.name) & (
        no_deadline if is_paused else same_deadline | no_deadline & Q(pairing__deadline=None)
    )
    live = tournament.live_matches.select_related("pairing")
    if (link := live.exclude(pk__in=live.filter(is_current)).first()) is None:
        return False
    assert link.pairing is not None
    match, seats = lock(link.match_id)
    Match.objects.filter(pk=match.pk).update(**_copied_to_match(tournament, link.pairing))
    if match.ended_at is None:
        pauses.clock_changed(match, seats, now)
    link.is_paused = is_paused
    link.save()
    return True


def pass_ruling_to_match(tournament: Tournament, now: datetime) -> bool:
    """Once its ladder has rated it as played, after which another look is asked for."""
    owing = tournament.pairing_matches.filter(
        owed_ruling__isnull=False, match__ended_at__isnull=False
    )
    unsettled = Q(match__rating__state=RatedMatch.State.UNSETTLED)
    link = owing.exclude(unsettled & Q(match__status=MatchStatus.FINISHED)).first()
    if link is None:
        return False
    line, places = link.owed_ruling, {int(key): place for key, place in link.owed_places.items()}
    assert line is not None
    assert line.by is not None
    match, seats = lock(link.match_id)
    is_award = link.pairing and link.pairing.decision == Pairing.Decision.AWARDED
    results.overrule(match, seats, places, Ruling.AWARDED if is_award else Ruling.CORRECTED)
    if match.rated:
        rated = places if link.owed_places_are_rated else {}
        rulings.follow_tournament(match.pk, rated, line.by, line.reason, now)
    link.owed_ruling, link.owed_places = None, {}
    link.save()
    return True


def _copied_to_match(tournament: Tournament, pairing: Pairing) -> dict[str, object]:
    deadline = None if tournament.paused_at else pairing.deadline
    return {"tournament_name": tournament.name, "stage_deadline": deadline}


def _start_match(tournament: Tournament, pairing: Pairing, now: datetime) -> None:
    gone = tournament.entrants.filter(status__in=HAS_LEFT).values("player")
    sides = pairing.sides.filter(player__is_active=True).exclude(player__in=gone)
    present = [side.player for side in sides.select_related("player")]
    if len(present) < 2:
        pairings.decide(pairing, {each.pk: 1 for each in present}, Pairing.Decision.FORFEIT)
        return
    ladder = tournament.ladder
    plan = TablePlan(
        tournament.set_up_game(len(present)),
        tournament.seconds_per_move,
        allows_vacation=tournament.allows_vacation,
        refereed=True,
        club=tournament.club,
        ladder=ladder if ladder and members.enrol_table(ladder.pk, present, now) else None,
    )
    link = tournament.pairing_matches.create(
        pairing=pairing, match_id=start_drawn(present, plan, now)
    )
    Match.objects.filter(pk=link.match_id).update(**_copied_to_match(tournament, pairing))
