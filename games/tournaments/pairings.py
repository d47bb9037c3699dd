"""Writes pairings and their results, under the tournament's lock, and numbers their tables."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime, timedelta

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from games.engine.formats import slots
from games.engine.formats.event import Format, Table
from games.matches.results import places_from
from games.tournaments.models import Pairing, Side, Stage, Tournament

Decision = Pairing.Decision


def undecided(tournament: Tournament) -> QuerySet[Pairing]:
    """Of published stages."""
    return tournament.pairings.filter(decision="", stage__published_at__isnull=False)


def deadline_from(tournament: Tournament, now: datetime) -> datetime | None:
    """In a pause, time stands at its start, since resuming puts every deadline off."""
    if tournament.stage_seconds is None:
        return None
    return (tournament.paused_at or now) + timedelta(seconds=tournament.stage_seconds)


def soonest_deadline(tournament: Tournament, now: datetime) -> datetime:
    """None is set nearer than one clock, or a player could lose without having had a turn."""
    return (tournament.paused_at or now) + timedelta(seconds=tournament.seconds_per_move)


def add(stage: Stage, tables: Sequence[Table], deadline: datetime | None) -> None:
    last = stage.pairings.aggregate(last=Max("number"))["last"] or 0
    rows = Pairing.objects.bulk_create(
        Pairing(
            tournament_id=stage.tournament_id,
            stage=stage,
            number=number,
            slot=table.slot,
            bye=table.bye or "",
            decision=_decision_of(table),
            deadline=deadline,
        )
        for number, table in enumerate(tables, last + 1)
    )
    Side.objects.bulk_create(
        side for row, table in zip(rows, tables, strict=True) for side in _sides(row, table)
    )


def reseat(tables: Mapping[Pairing, Table]) -> None:
    """For pairings that have had no match."""
    Side.objects.filter(pairing__in=list(tables)).delete()
    for pairing, table in tables.items():
        pairing.bye, pairing.decision = table.bye or "", _decision_of(table)
        pairing.save()
        Side.objects.bulk_create(_sides(pairing, table))


def decide(
    pairing: Pairing, order: Mapping[int, int], decision: Decision, stalled: Collection[int] = ()
) -> None:
    """Whoever is not in `order` forfeits."""
    sides = list(pairing.sides.all())
    places = places_from(order, [side.player_id for side in sides])
    for side in sides:
        side.place, side.forfeited = places[side.player_id], side.player_id not in order
        side.stalled = side.player_id in stalled
    Side.objects.bulk_update(sides, ["place", "forfeited", "stalled"])
    pairing.decision = decision
    pairing.save()


def reopen(tournament: Tournament, pairing: Pairing, now: datetime) -> None:
    """With a whole stage's time, or until the stage's deadline if that is later."""
    of_stage = pairing.stage.pairings.filter(deadline__gt=now).values_list("deadline", flat=True)
    deadline = max(filter(None, [deadline_from(tournament, now), *of_stage]), default=None)
    pairing.sides.update(place=None, forfeited=False, stalled=False)
    pairing.pairing_matches.update(counts=False)
    pairing.decision = ""
    pairing.deadline = deadline and max(deadline, soonest_deadline(tournament, now))
    pairing.save()


def _decision_of(table: Table) -> str:
    return Decision.BYE if table.bye else Decision.FORFEIT if table.places else ""


def _sides(pairing: Pairing, table: Table) -> Iterable[Side]:
    return (
        Side(
            pairing=pairing,
            stage_id=pairing.stage_id,
            player_id=player,
            place=table.places[index] if table.places else None,
            forfeited=player in table.forfeited,
        )
        for index, player in enumerate(table.players)
    )


def slot_numbers(tournament: Tournament, starters: int) -> dict[str, int]:
    """A bracket's tables are counted straight through, so "Loser of table 3" can mean only one.

    Empty where tables have no slots.
    """
    if not (tournament.is_knockout and tournament.table_size == 2):
        return {}
    layout = slots.layout(slots.rounds_for(starters), tournament.format == Format.DOUBLE_KNOCKOUT)
    return {slot.name: number for number, slot in enumerate(layout, 1)}


def labels(tournament: Tournament, rows: Iterable[Pairing]) -> dict[Pairing, str]:
    """Each as running text names it."""
    starters = tournament.entrants.filter(seed__isnull=False, is_late=False)
    numbers = slot_numbers(tournament, starters.count()) if tournament.is_knockout else {}
    words = _("table %(table)s of stage %(stage)s")
    return {
        each: words % {"table": numbers.get(each.slot, each.number), "stage": each.stage.number}
        for each in rows
    }


def label(tournament: Tournament, pairing: Pairing) -> str:
    return labels(tournament, [pairing])[pairing]
