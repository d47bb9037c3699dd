"""Rewrites the ledger and the ratings after a ruling.

It reads and reckons outside any transaction, and writes in short ones: on SQLite a transaction
holds up every move. Cut short, it simply starts again.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from games.ladders import access, listing, ranks
from games.ladders.bulk import batches, update_rows
from games.ladders.ledger import Recount, differs
from games.ladders.models import Entry, Ladder, Member
from games.ladders.tally import TALLY_FIELDS, RatingStep
from games.matches.announce import hint
from games.notifications import actions as notices


class _Overtaken(Exception):
    """By a later ruling, or by another worker."""


def bring_up_to_date(ladder_id: int, now: datetime) -> None:
    while (ladder := Ladder.objects.get(pk=ladder_id)).awaits_replay:
        with suppress(_Overtaken):
            _replay(ladder, now)


def _replay(ladder: Ladder, now: datetime) -> None:
    recount = Recount(ladder)
    for wrong in batches(recount.wrong_entries()):
        with _writing(ladder):
            update_rows(Entry, RatingStep._fields, [(key, *step) for key, step in wrong])

    # Read a batch at a time, which also leaves others a gap in which to write.
    for keys in batches(sorted(recount.tallies)):
        stored = Member.objects.filter(pk__in=keys).values_list("pk", "player", *TALLY_FIELDS)
        rows, bodies = [], {}
        for key, player, *old in stored:
            new = [getattr(recount.tallies[key], name) for name in TALLY_FIELDS]
            if differs(old, new):
                rows.append((key, *new))
            if abs(new[0] - old[0]) >= 0.5:
                bodies[player] = _in_words(old[0], new[0])
        if rows:
            with _writing(ladder):
                update_rows(Member, TALLY_FIELDS, rows)
                _tell(ladder, bodies, now)

    with _writing(ladder) as locked:
        unreplayed = locked.revision - locked.replayed_revision
        ruled = [ruling.match_id for ruling in ladder.revisions.order_by("-pk")[:unreplayed]]
        entries = Entry.objects.filter(result__in=ruled)
        listing.refresh(locked, Member.objects.filter(pk__in=entries.values("member")), now)
        ranks.recount_all(locked)
        locked.replayed_revision = ladder.revision
        locked.save(update_fields=["replayed_revision"])
        for match_id in ruled:
            hint(match_id, "rating")


@contextmanager
def _writing(ladder: Ladder) -> Iterator[Ladder]:
    with transaction.atomic():
        locked = access.lock(ladder.pk)
        if locked.revision != ladder.revision or not locked.awaits_replay:
            raise _Overtaken
        yield locked


def _in_words(old: float, new: float) -> str:
    return _(
        "An earlier result was voided or corrected, so every rating was worked out "
        "again. Yours went from %(old).1f to %(new).1f."
    ) % {"old": old, "new": new}


def _tell(ladder: Ladder, bodies: dict[int, str], now: datetime) -> None:
    subject = _("%(ladder)s: your rating has changed") % {"ladder": ladder}
    occasion = f"replay {ladder.pk} {ladder.revision}"
    notices.tell_news(
        notices.Kind.LADDER, bodies, occasion, subject, ladder.get_absolute_url(), now
    )
