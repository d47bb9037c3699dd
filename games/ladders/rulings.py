"""Awarding, correcting and voiding a ladder's matches. A tournament rules on its own."""

from collections.abc import Mapping
from datetime import datetime

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import audit
from accounts.audit import Act
from accounts.models import AuditEntry, Player
from games.ladders import access
from games.ladders.models import Ladder, Member, RatedMatch
from games.matches import officials, results
from games.matches.access import check_playing, lock
from games.matches.errors import InvalidInput
from games.matches.models import Match, Ruling, Seat
from games.matches.reasons import checked_reason
from games.notifications import actions as notices

State = RatedMatch.State
# A number for each player's key, lowest first.
Order = Mapping[int, int]


@transaction.atomic
def award(
    ladder_id: int, match_id: str, order: Order, by: Player, reason: str, now: datetime
) -> None:
    """Ends a running match, which is then rated like any other."""
    match, seats, ladder, result = _lock(ladder_id, match_id, by, now)
    check_playing(match)
    places = _places_from(order, seats)
    _record(ladder, result.pk, Act.AWARD, {}, places, by, reason, now)
    results.award(match, seats, places, now)


@transaction.atomic
def void(ladder_id: int, match_id: str, by: Player, reason: str, now: datetime) -> None:
    match, seats, ladder, result = _lock(ladder_id, match_id, by, now)
    _check_settled(result)
    if result.state == State.VOID:
        raise InvalidInput(_("That result is already void."))
    results.overrule(match, seats, {}, Ruling.VOID)
    _revise(ladder, result, {}, by, reason, now)


@transaction.atomic
def correct(
    ladder_id: int, match_id: str, order: Order, by: Player, reason: str, now: datetime
) -> None:
    """It also undoes a voiding."""
    match, seats, ladder, result = _lock(ladder_id, match_id, by, now)
    _check_settled(result)
    places = _places_from(order, seats)
    if places == results.official(match, seats):
        raise InvalidInput(_("Those are the places that already count."))
    results.overrule(match, seats, places, Ruling.CORRECTED)
    _revise(ladder, result, places, by, reason, now)


@transaction.atomic
def call_off(match_id: str, admin: Player, reason: str, now: datetime) -> None:
    """As for any match, and in the ladder's log too."""
    officials.call_off(match_id, admin, reason, now)
    ladder = access.lock_for(match_id)
    _record(ladder, match_id, Act.CALL_OFF, {}, {}, admin, reason, now)


def is_open_to(by: Player, ladder: Ladder, match_id: str) -> bool:
    """To a tournament's organiser, who on another's ladder has the last word only at times.

    They cannot undo a ruling of whoever runs it, nor change a result of their own.
    """
    if access.runs(by, ladder):
        return True
    earlier = AuditEntry.objects.filter(match_id=match_id).select_related("by")
    is_own = Seat.objects.filter(match=match_id, player=by).exists()
    return not is_own and not any(access.runs(ruling.by, ladder) for ruling in earlier)


def follow_tournament(
    match_id: str, places: Mapping[int, int], by: Player, reason: str, now: datetime
) -> None:
    """What a tournament ruled of a rated match, whose lock the caller holds. No places void it."""
    ladder = access.lock_for(match_id)
    result = ladder.matches.get(pk=match_id)
    if result.position and places != _rated_places(result):
        _revise(ladder, result, places, by, reason, now)


def _lock(
    ladder_id: int, match_id: str, by: Player, now: datetime
) -> tuple[Match, list[Seat], Ladder, RatedMatch]:
    match, seats = lock(match_id)
    ladder = access.lock_as_organiser(ladder_id, by, now)
    if (result := ladder.matches.filter(pk=match_id).first()) is None:
        raise InvalidInput(_("That match is not on this ladder."))
    if match.refereed:
        raise InvalidInput(
            _("That match belongs to a tournament. Rule on its table there, and ratings follow.")
        )
    return match, seats, ladder, result


def _check_settled(result: RatedMatch) -> None:
    if result.position is None:
        raise InvalidInput(_("That match has no result on this ladder."))


def _places_from(order: Order, seats: list[Seat]) -> dict[int, int]:
    if order.keys() != {seat.player_id for seat in seats} or min(order.values()) < 1:
        raise InvalidInput(_("Give a place to each player of the match."))
    return results.places_from(order, order)


def _rated_places(result: RatedMatch) -> dict[int, int]:
    entries = result.entries.values_list("member__player", "place")
    return {key: place for key, place in entries if place and result.state != State.VOID}


def _record(
    ladder: Ladder,
    match_id: str,
    act: Act,
    before: Mapping[int, int],
    after: Mapping[int, int],
    by: Player,
    reason: str,
    now: datetime,
) -> AuditEntry:
    change = {"match_id": match_id, "before": dict(before), "after": dict(after)}
    return audit.record(ladder, act, by, now, "", reason=checked_reason(reason), **change)


def _revise(
    ladder: Ladder,
    result: RatedMatch,
    places: Mapping[int, int],
    by: Player,
    reason: str,
    now: datetime,
) -> None:
    """Brings the ledger into line with the match's new result, and has it replayed."""
    act = Act.CORRECT if places else Act.VOID
    ruling = _record(ladder, result.pk, act, _rated_places(result), places, by, reason, now)
    result.state = State.COUNTED if places else State.VOID
    result.save()
    for player, place in places.items():
        result.entries.filter(member__player=player).update(place=place)
    ladder.revision += 1
    ladder.due_at = now
    ladder.save(update_fields=["revision", "due_at"])

    players = Member.objects.filter(entries__result=result).values_list("player", flat=True)
    bodies = {player: _in_words(places, player) for player in players}
    subject = (
        _("%(ladder)s: a result of yours was corrected")
        if places
        else _("%(ladder)s: a result of yours was voided")
    ) % {"ladder": ladder}
    path = reverse("rating", args=[result.pk])
    why = notices.Reason(by, ruling.reason)
    occasion = f"ruled {ruling.pk}"
    notices.tell_news(notices.Kind.LADDER, bodies, occasion, subject, path, now, reason=why)


def _in_words(places: Mapping[int, int], player: int) -> str:
    if not places:
        return _("It no longer changes anybody’s rating.")
    details = {"place": ordinal(places[player]), "seats": len(places)}
    return _("You now count as %(place)s of %(seats)s in it.") % details
