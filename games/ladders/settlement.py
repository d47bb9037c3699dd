"""Adds to the ledger: each result once, and each season's end in its place among them."""

from datetime import datetime

from django.db import transaction

from games import elo
from games.ladders import access, ranks, seasons
from games.ladders.members import belongs_on_list
from games.ladders.models import Entry, Ladder, RatedMatch
from games.ladders.tally import TALLY_FIELDS, count_result
from games.matches.announce import hint
from games.matches.models import Status
from games.notifications import actions as notices


def catch_up(ladder_id: int, now: datetime) -> None:
    """Safe to run twice, or twice at once. It leaves a ladder that awaits a replay alone."""
    while _add_next(ladder_id, now):
        pass


@transaction.atomic
def _add_next(ladder_id: int, now: datetime) -> bool:
    ladder = access.lock(ladder_id)
    if ladder.awaits_replay:
        return False
    ended = ladder.matches.filter(state=RatedMatch.State.UNSETTLED, match__ended_at__isnull=False)
    result = ended.select_related("match").order_by("match__ended_at", "pk").first()
    ended_at = result.match.ended_at if result else None
    if ladder.season_ends_at and ladder.season_ends_at <= (ended_at or now):
        seasons.close(ladder, now)
    elif result is None:
        return False
    elif result.match.status == Status.FINISHED:
        _settle(ladder, result, now)
    else:
        result.state = RatedMatch.State.UNPLAYED
        result.save()
    return True


def _settle(ladder: Ladder, result: RatedMatch, now: datetime) -> None:
    match = result.match
    seats = list(match.seats.all())
    places = {seat.player_id: seat.place for seat in seats if seat.place}
    members = list(ladder.members.filter(player__in=places).select_related("player").order_by("pk"))
    assert len(members) == len(seats)
    steps = count_result(members, [places[member.player_id] for member in members])

    ladder.ledger_length += 1
    ladder.save(update_fields=["ledger_length"])
    result.state, result.position = RatedMatch.State.COUNTED, ladder.ledger_length
    result.save()
    shared = {"ladder": ladder, "position": result.position, "result": result, "at": match.ended_at}
    entries = Entry.objects.bulk_create(
        Entry(member=member, place=places[member.player_id], **step._asdict(), **shared)
        for member, step in zip(members, steps, strict=True)
    )
    for member in members:
        member.last_played_at = match.ended_at
        member.listed = belongs_on_list(ladder, member, now)
        member.save(update_fields=[*TALLY_FIELDS, "last_played_at", "listed"])
    ranks.recount(ladder, (rating for each in entries for rating in (each.before, each.after)))

    notices.tell_ratings(match, seats, {each.member.player_id: _in_words(each) for each in entries})
    hint(match.pk, "rating")


def _in_words(entry: Entry) -> str:
    rating = f"{elo.shown(entry.after)} ({entry.shown_change:+})"
    return f"Your rating on {entry.ladder.name} is now {rating}."
