"""The end of a season."""

from collections.abc import Iterator
from datetime import datetime

from django.urls import reverse
from django.utils.translation import gettext as _

from games.engine import elo
from games.ladders import listing, ranks
from games.ladders.bulk import update_rows
from games.ladders.models import Entry, FinalStanding, Ladder, Member, Season
from games.ladders.tally import TALLY_FIELDS, count_reset
from games.ladders.trophies import final_place_in_words
from games.notifications import actions as notices


def close(ladder: Ladder, now: datetime) -> None:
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
    _announce(ladder, season, final, now)


def _final_table(season: Season, best_first: list[Member]) -> Iterator[FinalStanding]:
    """Only of those who played in the season, so that nobody keeps a title by sitting still."""
    ranked = [each for each in best_first if each.listed and each.wins + each.draws + each.losses]
    for member, rank in zip(ranked, ranks.of_lines([each.rating for each in ranked]), strict=True):
        tally = {name: getattr(member, name) for name in TALLY_FIELDS}
        yield FinalStanding(season=season, member=member, rank=rank, **tally)


def _announce(ladder: Ladder, season: Season, final: list[FinalStanding], now: datetime) -> None:
    bodies = {line.member.player_id: _in_words(line, len(final)) for line in final}
    if ladder.organiser_id:
        reminder = _("The new season has no end date until you set one.")
        bodies[ladder.organiser_id] = f"{bodies.get(ladder.organiser_id, '')} {reminder}".strip()
    subject = _("%(ladder)s: season %(number)s has ended") % {
        "ladder": ladder,
        "number": season.number,
    }
    path = reverse("season", args=[ladder.slug, season.number])
    notices.tell_news(notices.Kind.LADDER, bodies, f"season {season.pk}", subject, path, now)


def _in_words(line: FinalStanding, ranked: int) -> str:
    start = _("You start the next season at %(rating)s.") % {
        "rating": elo.shown(line.member.rating)
    }
    return f"{final_place_in_words(line.rank, ranked)} {start}"
