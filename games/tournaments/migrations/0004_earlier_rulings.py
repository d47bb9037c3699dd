"""Gives each match the result that its tournament, or else its ladder, had ruled for it."""

from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Subquery


def overrule(match: Any, places: dict[int, int], ruling: str) -> None:
    """With no places, a match that had a result is void."""
    seats = list(match.seats.all())
    if places and all(places[seat.player_id] == seat.place for seat in seats):
        return
    if not places and not any(seat.place for seat in seats):
        return
    match.ruling = ruling if places else "void"
    match.save(update_fields=["ruling"])
    for seat in seats:
        seat.place_as_played, seat.place = seat.place, places.get(seat.player_id, seat.place)
        seat.save(update_fields=["place", "place_as_played"])


def follow_ladders(apps: Any, schema_editor: Any) -> None:
    results = apps.get_model("ladders", "RatedMatch").objects
    for result in results.filter(rulings__isnull=False, match__refereed=False).distinct():
        places = dict(result.entries.values_list("member__player", "place"))
        overrule(result.match, {} if result.state == "void" else places, "corrected")


def follow_tournaments(apps: Any, schema_editor: Any) -> None:
    ended = apps.get_model("tournaments", "Bout").objects.exclude(match__ended_at=None)
    for bout in ended.filter(counts=False):
        overrule(bout.match, {}, "void")
    ruled = ended.filter(counts=True, pairing__decision__in=["adjudicated", "awarded", "corrected"])
    for bout in ruled.select_related("match", "pairing", "tournament"):
        is_game_of_series = bout.tournament.best_of > 1 and bout.match.status == "finished"
        if is_game_of_series or ruled.filter(pairing=bout.pairing_id, pk__gt=bout.pk).exists():
            continue
        seated = list(bout.pairing.sides.filter(player__in=bout.match.seats.values("player")))
        places = {side.player_id: 1 + sum(s.place < side.place for s in seated) for side in seated}
        has_winner = not all(side.forfeited for side in seated)
        overrule(bout.match, places if has_winner else {}, bout.pairing.decision)


def fill_new_fields(apps: Any, schema_editor: Any) -> None:
    tournaments = apps.get_model("tournaments", "Tournament").objects
    names = tournaments.filter(bouts__match=OuterRef("pk")).values("name")
    matches = apps.get_model("matches", "Match").objects.filter(bout__isnull=False)
    matches.update(tournament_name=Subquery(names))
    # The director then copies each stage's deadline onto its matches, and they warn of it.
    tournaments.filter(status="playing").update(due_at=F("created_at"))

    tournaments.filter(swaps="undone").update(has_lost_swaps=True)
    drafts = apps.get_model("tournaments", "Pairing").objects.filter(stage__published_at=None)
    drafts.filter(tournament__swaps="made").update(is_swapped=True)

    # Whether the organiser chose the number was not stored, so go by whether it is the usual one.
    for swiss in tournaments.filter(format="swiss").exclude(started_at=None):
        starters = swiss.entrants.filter(is_late=False).exclude(seed=None).count()
        if swiss.stage_count == max(1, (starters - 1).bit_length()):
            tournaments.filter(pk=swiss.pk).update(stages_suit_field=True)


class Migration(migrations.Migration):
    dependencies = [
        ("ladders", "0004_official_results"),
        ("matches", "0009_official_results"),
        ("tournaments", "0003_official_results"),
    ]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (follow_ladders, follow_tournaments, fill_new_fields)
    ]
