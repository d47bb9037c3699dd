"""Checks a ladder against its ledger, and the ledger against the matches."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef

from games.ladders import access, ranks
from games.ladders.ledger import Recount, differs
from games.ladders.models import Entry, Ladder, RatedMatch
from games.ladders.tally import TALLY_FIELDS, Tally
from games.matches.models import Event, Seat, Status

State = RatedMatch.State
# One wrong entry makes most later ones wrong.
_MOST_ENTRIES_NAMED = 20


def differences(ladder_id: int) -> list[str]:
    """Safe on a live site: it starts again if a ruling lands meanwhile."""
    while True:
        with transaction.atomic():
            ladder = access.lock(ladder_id)
            members = list(
                ladder.members.values_list("pk", "player__username", "listed", *TALLY_FIELDS)
            )
        if ladder.awaits_replay:
            return ["a ruling has not been replayed yet, which a running worker does in seconds"]
        found = [*_results(ladder), *_rulings(ladder), *_ratings(ladder, members)]
        if Ladder.objects.get(pk=ladder_id).revision == ladder.revision:
            return found


def _results(ladder: Ladder) -> Iterator[str]:
    results = ladder.matches.values_list("pk", flat=True)
    settled = results.filter(state__in=[State.COUNTED, State.VOID])
    finished = results.filter(match__status=Status.FINISHED, match__rated=True)
    is_on_its_way = Exists(Event.objects.filter(match=OuterRef("pk"), due_at__isnull=False))
    for key in finished.filter(~is_on_its_way, state__in=[State.UNSETTLED, State.UNPLAYED]):
        yield f"match {key} is finished, but not in the ledger"
    for key in settled.exclude(match__status=Status.FINISHED):
        yield f"match {key} is in the ledger, but not finished"
    for key in settled.alias(rows=Count("entries")).exclude(rows=F("match__seat_count")):
        yield f"match {key} lacks an entry for one of its players"

    same_place = Seat.objects.filter(
        match=OuterRef("result"), player=OuterRef("member__player"), place=OuterRef("place")
    )
    counted = ladder.entries.filter(result__state=State.COUNTED)
    for key in counted.filter(~Exists(same_place)).values_list("result", flat=True).distinct():
        yield f"match {key} has other places in the ledger than at the table"


def _rulings(ladder: Ladder) -> Iterator[str]:
    void = set(ladder.matches.filter(state=State.VOID).values_list("pk", flat=True))
    latest = dict(ladder.revisions.values_list("match_id", "after"))
    for key in void - latest.keys():
        yield f"match {key} is void, but nobody ruled so"
    for key, ruled in latest.items():
        entries = Entry.objects.filter(result=key).values_list("member__player", "place")
        stored = {} if key in void else {str(player): place for player, place in entries}
        if stored != ruled:
            yield f"match {key} is not in the ledger as it was last ruled"


def _ratings(ladder: Ladder, members: list[Any]) -> Iterator[str]:
    recount = Recount(ladder)
    wrong = recount.wrong_entries()
    for key, step in islice(wrong, _MOST_ENTRIES_NAMED):
        entry = Entry.objects.get(pk=key)
        yield (
            f"{entry.member.player}’s entry for {entry.season or f'match {entry.result_id}'} is "
            f"stored as {entry.before} {entry.change:+}, but replays as "
            f"{step.before} {step.change:+}"
        )
    if more := sum(1 for _ in wrong):
        yield f"{more} later entries differ too"
    for key, name, _, *stored in members:
        fresh = recount.tallies.get(key, Tally())
        for field, value in zip(TALLY_FIELDS, stored, strict=True):
            replayed = getattr(fresh, field)
            if differs([value], [replayed]):
                yield f"{name}’s {field} is stored as {value}, but replays as {replayed}"
    counted = ranks.headcounts_of(rating for _, _, listed, rating, *_ in members if listed)
    if counted != ladder.headcounts:
        yield "the headcounts that give the ranks do not match the ratings"
