"""Voiding and correcting results. The match itself stays as it was played."""

from collections.abc import Mapping
from datetime import datetime

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from games.ladders import access
from games.ladders.models import AuditRow, Entry, Ladder, RatedMatch
from games.matches.errors import InvalidInput
from games.matches.models import Seat
from games.matches.reasons import checked_reason
from games.notifications import actions as notices

State = RatedMatch.State


@transaction.atomic
def void(ladder_id: int, match_id: str, by: Player, reason: str, now: datetime) -> None:
    ladder, result, entries = _find(ladder_id, match_id, by, now)
    if result.state == State.VOID:
        raise InvalidInput(_("That result is already void."))
    _rule(ladder, result, entries, {}, by, reason, now)


@transaction.atomic
def correct(
    ladder_id: int, match_id: str, order: Mapping[int, int], by: Player, reason: str, now: datetime
) -> None:
    """`order` has a number for each member's key, lowest first. It also undoes a voiding."""
    ladder, result, entries = _find(ladder_id, match_id, by, now)
    if order.keys() != {entry.member_id for entry in entries} or min(order.values()) < 1:
        raise InvalidInput(_("Give a place to each player of the match."))
    places = {key: 1 + sum(other < own for other in order.values()) for key, own in order.items()}
    if places == _places(result, entries):
        raise InvalidInput(_("Those are the places that already count."))
    _rule(ladder, result, entries, places, by, reason, now)


def is_open_to(by: Player, ladder: Ladder, match_id: str) -> bool:
    """To a tournament's organiser, who on another's ladder has the last word only at times.

    They cannot undo a ruling of whoever runs it, nor change a result of their own.
    """
    if access.runs(by, ladder):
        return True
    earlier = AuditRow.objects.filter(result=match_id).select_related("by")
    is_own = Seat.objects.filter(match=match_id, player=by).exists()
    return not is_own and not any(access.runs(ruling.by, ladder) for ruling in earlier)


@transaction.atomic
def follow_tournament(
    match_id: str, by_player: Mapping[int, int], by: Player, reason: str, now: datetime
) -> None:
    """What a tournament ruled of one of its settled matches. No places make it void."""
    ladder = access.lock_for(match_id)
    result = ladder.matches.get(pk=match_id)
    entries = list(result.entries.select_related("member"))
    places = {each.member_id: by_player[each.member.player_id] for each in entries if by_player}
    if entries and places != _places(result, entries):
        _rule(ladder, result, entries, places, by, reason, now)


def _find(
    ladder_id: int, match_id: str, by: Player, now: datetime
) -> tuple[Ladder, RatedMatch, list[Entry]]:
    ladder = access.lock_as_organiser(ladder_id, by, now)
    result = ladder.matches.filter(pk=match_id, position__isnull=False).first()
    if result is None:
        raise InvalidInput(_("That match has no result on this ladder."))
    return ladder, result, list(result.entries.select_related("member"))


def _places(result: RatedMatch, entries: list[Entry]) -> dict[int, int | None]:
    return {} if result.state == State.VOID else {each.member_id: each.place for each in entries}


def _rule(
    ladder: Ladder,
    result: RatedMatch,
    entries: list[Entry],
    places: dict[int, int],
    by: Player,
    reason: str,
    now: datetime,
) -> None:
    ruling = ladder.audit_rows.create(
        by=by,
        at=now,
        act=AuditRow.Act.CORRECT if places else AuditRow.Act.VOID,
        result=result,
        before=_places(result, entries),
        after=places,
        reason=checked_reason(reason),
    )
    result.state = State.COUNTED if places else State.VOID
    result.save()
    for key, place in places.items():
        result.entries.filter(member=key).update(place=place)
    ladder.revision += 1
    ladder.due_at = now
    ladder.save(update_fields=["revision", "due_at"])

    bodies = {entry.member.player_id: _in_words(ruling, places, entry) for entry in entries}
    subject = (
        _("%(ladder)s: a result of yours was corrected")
        if places
        else _("%(ladder)s: a result of yours was voided")
    ) % {"ladder": ladder}
    path = reverse("rating", args=[result.pk])
    notices.tell_news(notices.Kind.LADDER, bodies, f"ruling {ruling.pk}", subject, path, now)


def _in_words(ruling: AuditRow, places: Mapping[int, int], entry: Entry) -> str:
    if not places:
        return _("It now counts for nobody. The reason given: “%(reason)s”") % {
            "reason": ruling.reason
        }
    return _("You now count as %(place)s of %(seats)s in it. The reason given: “%(reason)s”") % {
        "place": ordinal(places[entry.member_id]),
        "seats": len(places),
        "reason": ruling.reason,
    }
