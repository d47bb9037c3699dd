"""A match has one official result, in its seats' places. A ruling changes it only through here.

The caller holds the match's lock, and records who ruled and why.
"""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

from games.matches import turns
from games.matches.announce import hint
from games.matches.models import Closure, Match, Ruling, Seat, Status


def places_from(order: Mapping[int, int], players: Collection[int]) -> dict[int, int]:
    """`order` has a number for each who played, lowest first. The rest share the last place."""
    return {
        player: 1 + sum(player not in order or other < order[player] for other in order.values())
        for player in players
    }


def official(match: Match, seats: Sequence[Seat]) -> dict[int, int]:
    """Places by player. Empty if the match counts for nobody."""
    if match.ruling == Ruling.VOID:
        return {}
    return {seat.player_id: seat.place for seat in seats if seat.player_id and seat.place}


def place_as_played(match: Match, seat: Seat) -> int | None:
    return seat.place_as_played if match.ruling else seat.place


def overrule(
    match: Match, seats: Sequence[Seat], places: Mapping[int, int], ruling: Ruling
) -> None:
    """For a match that has ended. With no places it is void, and its seats show the play's."""
    played = [place_as_played(match, seat) for seat in seats]
    for seat, place in zip(seats, played, strict=True):
        seat.place = places.get(seat.player_id or 0, place)
    if places:
        match.ruling = "" if [seat.place for seat in seats] == played else ruling
    else:
        match.ruling = Ruling.VOID if any(played) or match.ruling else ""
    for seat, place in zip(seats, played, strict=True):
        seat.place_as_played = place if match.ruling else None
    Seat.objects.bulk_update(seats, ["place", "place_as_played"])
    match.save(update_fields=["ruling"])
    hint(match.pk, "result")


def award(match: Match, seats: list[Seat], places: Mapping[int, int], now: datetime) -> None:
    """Ends a running match with these places, as finished, so that its ladder rates it."""
    turns.stop(match, seats, Closure.AWARDED, now)
    match.status = Status.FINISHED
    match.save(update_fields=["status"])
    overrule(match, seats, places, Ruling.AWARDED)
