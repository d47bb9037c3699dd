"""Adds to the ledger: each result once, and each season's end in its place among them."""

from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from games.engine import elo
from games.ladders import access, listing, ranks, seasons
from games.ladders.models import Entry, Ladder, RatedMatch
from games.ladders.tally import TALLY_FIELDS, count_result
from games.matches import heartbeat
from games.matches.announce import hint
from games.matches.models import Event, Match, Status
from games.notifications import actions as notices

_A_FEW, _BATCH = 10, 100


def settle(match_id: str, now: datetime) -> bool:
    """Whether the ended match is settled. Until it is, its last event must stay due."""
    unsettled = RatedMatch.objects.filter(pk=match_id, state=RatedMatch.State.UNSETTLED)
    if result := unsettled.first():
        # Not a whole backlog, which would hold up the events of matches that are being played.
        _add_oldest(result.ladder_id, _A_FEW, now)
    return not (result and unsettled.exists())


def catch_up(ladder_id: int, now: datetime) -> None:
    """Safe to run twice, or twice at once. It leaves a ladder that awaits a replay alone."""
    while _add_oldest(ladder_id, _BATCH, now):
        pass


def _add_oldest(ladder_id: int, most: int, now: datetime) -> bool:
    """Whether more can be added."""
    ended = _ended(ladder_id, most)
    if not all(_add(ladder_id, match, now) for match in ended):
        return False
    if len(ended) < most:
        _end_season_if_over(ladder_id, now)
    return len(ended) == most


def _end_season_if_over(ladder_id: int, now: datetime) -> None:
    if not Ladder.objects.filter(pk=ladder_id, season_ends_at__lte=now).exists():
        return
    with transaction.atomic():
        ladder = access.lock(ladder_id)
        if not ladder.awaits_replay and _season_is_over(ladder, now) and not _ended(ladder_id, 1):
            seasons.close(ladder, now)


def _ended(ladder_id: int, most: int) -> list[Match]:
    """Found by their due events, which are few, where running matches are many."""
    unsettled = RatedMatch.objects.filter(
        pk=OuterRef("pk"), ladder=ladder_id, state=RatedMatch.State.UNSETTLED
    )
    due = Event.objects.filter(due_at__isnull=False).values("match")
    ended = Match.objects.filter(Exists(unsettled), pk__in=due, ended_at__isnull=False)
    return list(ended.order_by("ended_at", "pk")[:most])


def _season_is_over(ladder: Ladder, at: datetime) -> bool:
    is_due = ladder.season_ends_at is not None and ladder.season_ends_at <= at
    return is_due and not heartbeat.is_rehearsal()


@transaction.atomic
def _add(ladder_id: int, match: Match, now: datetime) -> bool:
    """False if it has to wait for a replay."""
    assert match.ended_at is not None
    ladder, result = access.lock(ladder_id), RatedMatch.objects.get(pk=match.pk)
    if ladder.awaits_replay:
        return False
    if result.state != RatedMatch.State.UNSETTLED:
        return True
    if _season_is_over(ladder, match.ended_at):
        seasons.close(ladder, now)
    if match.status == Status.FINISHED and match.rated:
        _enter(ladder, result, match)
    else:
        result.state = RatedMatch.State.UNPLAYED
        result.save()
    return True


def _enter(ladder: Ladder, result: RatedMatch, match: Match) -> None:
    assert match.ended_at is not None
    seats = list(match.seats.all())
    places = {seat.player_id: seat.place for seat in seats if seat.place}
    members = list(ladder.members.filter(player__in=places).order_by("pk"))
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
        member.save(update_fields=[*TALLY_FIELDS, "last_played_at"])
    listing.refresh(ladder, ladder.members.filter(player__in=places), match.ended_at)
    ranks.recount(ladder, (rating for each in entries for rating in (each.before, each.after)))

    notices.tell_ratings(match, seats, {each.member.player_id: _in_words(each) for each in entries})
    hint(match.pk, "rating")


def _in_words(entry: Entry) -> str:
    return _("Your rating on %(ladder)s is now %(rating)s (%(change)+d).") % {
        "ladder": entry.ladder,
        "rating": elo.shown(entry.after),
        "change": entry.shown_change,
    }
