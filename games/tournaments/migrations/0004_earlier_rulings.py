"""Gives each match the result that its tournament, or else its ladder, had ruled for it."""

from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Subquery
from django.utils import timezone


def overrule(match: Any, places: dict[int, int], ruling: str) -> None:
    """With no places, a match that had a result is void."""
    seats = list(match.seats.all())
    if places and all(places[seat.player_id] == seat.place for seat in seats):
        return
    if not places and not any(seat.place for seat in seats):
        return
    played = [seat.place_as_played if match.ruling else seat.place for seat in seats]
    match.ruling = ruling if places else "void"
    match.save(update_fields=["ruling"])
    for seat, place in zip(seats, played, strict=True):
        seat.place_as_played, seat.place = place, places.get(seat.player_id, place)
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
    for bout in ended.filter(counts=True, match__outcome="no_show").exclude(winner=None):
        players = bout.match.seats.values_list("player", flat=True)
        overrule(bout.match, {key: 1 if key == bout.winner_id else 2 for key in players}, "forfeit")
    pairings = apps.get_model("tournaments", "Pairing").objects
    for pairing in pairings.filter(decision__in=["adjudicated", "awarded", "corrected"]):
        if bouts := list(ended.filter(pairing=pairing, counts=True).order_by("pk")):
            follow_table(pairing, [bout.match for bout in bouts])


def follow_table(pairing: Any, matches: list[Any]) -> None:
    """The last match takes the table's result. If that overturns a series, its games are void."""
    *earlier, last = matches
    seated = list(pairing.sides.filter(player__in=last.seats.values("player")))
    places = {side.player_id: 1 + sum(s.place < side.place for s in seated) for side in seated}
    has_winner = not all(side.forfeited for side in seated)
    overrule(last, places if has_winner else {}, pairing.decision)
    is_overturned = last.ruling and last.status == "finished"
    if pairing.tournament.best_of > 1 and (is_overturned or any(s.forfeited for s in seated)):
        for game in earlier:
            overrule(game, {}, "void")


def bring_ledgers_into_line(apps: Any, schema_editor: Any) -> None:
    """A ladder could rate a tournament's match by other places than the tournament counted."""
    results = apps.get_model("ladders", "RatedMatch").objects
    for result in results.filter(state="counted", match__refereed=True):
        match, entries = result.match, list(result.entries.select_related("member"))
        official = dict(match.seats.values_list("player", "place"))
        before = {entry.member_id: entry.place for entry in entries}
        after = {entry.member_id: official[entry.member.player_id] for entry in entries}
        if match.ruling == "void":
            after = {}
            results.filter(pk=result.pk).update(state="void")
        if after == before:
            continue
        for member, place in after.items():
            result.entries.filter(member=member).update(place=place)
        result.rulings.create(
            ladder=result.ladder,
            by=match.bout.tournament.organiser,
            at=timezone.now(),
            act="correct" if after else "void",
            before=before,
            after=after,
            reason="The site’s upgrade made the rating follow the tournament’s result.",
        )
        # A worker then works the ratings out again.
        ladders = apps.get_model("ladders", "Ladder").objects.filter(pk=result.ladder_id)
        ladders.update(revision=F("revision") + 1, due_at=timezone.now())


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
        for step in (follow_ladders, follow_tournaments, bring_ledgers_into_line, fill_new_fields)
    ]
