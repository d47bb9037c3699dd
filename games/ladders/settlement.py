"""Adds to the ledger: each result once, and each season's end in its place among them."""

from collections.abc import Iterator
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import clubs
from games.engine import elo
from games.ladders import access, listing, ranks
from games.ladders.bulk import update_rows
from games.ladders.models import Entry, FinalStanding, Ladder, Member, RatedMatch, Season
from games.ladders.tally import TALLY_FIELDS, count_reset, count_result
from games.ladders.trophies import final_place_in_words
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
            _close_season(ladder, now)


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
        _close_season(ladder, now)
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

    notices.tell_ratings(
        match, seats, {each.member.player_id: _rating_in_words(each) for each in entries}
    )
    hint(match.pk, "rating")


def _rating_in_words(entry: Entry) -> str:
    return _("Your rating on %(ladder)s is now %(rating)s (%(change)+d).") % {
        "ladder": entry.ladder,
        "rating": elo.shown(entry.after),
        "change": entry.shown_change,
    }


def _close_season(ladder: Ladder, now: datetime) -> None:
    """Freezes the table, and starts the next season. The caller holds the lock."""
    assert ladder.season_ends_at is not None
    listing.refresh(ladder, ladder.members.all(), ladder.season_ends_at)
    ladder.ledger_length += 1
    season = ladder.seasons.create(
        number=ladder.season_number,
        ended_at=ladder.season_ends_at,
        pull=ladder.season_pull,
        position=ladder.ledger_length,
    )
    ladder.season_number, ladder.season_ends_at = season.number + 1, None
    ladder.save(update_fields=["ledger_length", "season_number", "season_ends_at"])

    # Those whose every result is void too, since a ruling can make one count again.
    played = list(ladder.members.exclude(last_played_at=None).order_by("-rating", "pk"))
    final = FinalStanding.objects.bulk_create(_final_table(season, played))
    shared = {"ladder": ladder, "position": season.position, "at": season.ended_at}
    Entry.objects.bulk_create(
        Entry(member=member, season=season, **count_reset(member, season.pull)._asdict(), **shared)
        for member in played
    )
    rows = [(each.pk, *(getattr(each, name) for name in TALLY_FIELDS)) for each in played]
    update_rows(Member, TALLY_FIELDS, rows)
    ranks.recount_all(ladder)
    _announce_season(ladder, season, final, now)


def _final_table(season: Season, best_first: list[Member]) -> Iterator[FinalStanding]:
    """Only of those who played in the season, so that nobody keeps a title by sitting still."""
    ranked = [each for each in best_first if each.listed and each.wins + each.draws + each.losses]
    for member, rank in zip(ranked, ranks.of_lines([each.rating for each in ranked]), strict=True):
        tally = {name: getattr(member, name) for name in TALLY_FIELDS}
        yield FinalStanding(season=season, member=member, rank=rank, **tally)


def _announce_season(
    ladder: Ladder, season: Season, final: list[FinalStanding], now: datetime
) -> None:
    bodies = {line.member.player_id: _season_in_words(line, len(final)) for line in final}
    reminder = _("The new season has no end date until you set one.")
    for organiser in clubs.organisers_of(ladder.club_id) if ladder.club_id else ():
        bodies[organiser.pk] = f"{bodies.get(organiser.pk, '')} {reminder}".strip()
    subject = _("%(ladder)s: season %(number)s has ended") % {
        "ladder": ladder,
        "number": season.number,
    }
    path = reverse("season", args=[ladder.slug, season.number])
    notices.tell_news(notices.Kind.LADDER, bodies, f"season {season.pk}", subject, path, now)


def _season_in_words(line: FinalStanding, ranked: int) -> str:
    start = _("You start the next season at %(rating)s.") % {
        "rating": elo.shown(line.member.rating)
    }
    return f"{final_place_in_words(line.rank, ranked)} {start}"
