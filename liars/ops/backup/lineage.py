"""Whether the database that a restore replaces is the backup's own site, at a later time.

Only then does a row that it lacks mean that somebody revoked it.
"""

from dataclasses import dataclass
from datetime import datetime

from django.conf import settings

from accounts.models import Player
from accounts.names import former_name
from games.engine.clocks import Reason
from games.matches.models import ClockCredit, Heartbeat, Lineage, Match
from liars.ops.backup.schema import Models


@dataclass(frozen=True)
class History:
    lineage: Lineage
    heartbeat: Heartbeat | None
    outages: list[tuple[datetime, datetime]]
    joined: dict[int, datetime]
    first_match: tuple[str, datetime] | None


def note_address() -> None:
    """For a backup that is made without the site's settings, as cron's may be."""
    Lineage.objects.update_or_create(pk=1, defaults={"address": settings.PUBLIC_URL or ""})


def stored(models: Models, column: str) -> str:
    """Empty for a site of release 0.1.0, whose models have no lineage."""
    model = models.get(Lineage._meta.db_table)
    return (model and model._base_manager.values_list(column, flat=True).first()) or ""


def read() -> History:
    outages = ClockCredit.objects.filter(reason=Reason.OUTAGE)
    players = Player.objects.values_list("pk", "username", "date_joined")
    return History(
        Lineage.objects.get_or_create(pk=1)[0],
        Heartbeat.objects.first(),
        list(outages.values_list("starts_at", "ends_at")),
        # Deleting an account erases when it joined.
        {key: joined for key, name, joined in players if name != former_name(key)},
        Match.objects.order_by("created_at", "pk").values_list("pk", "created_at").first(),
    )


def went_on_from(live: History, backup: History, key: str, made_at: datetime) -> bool:
    """`key` is the one that the backup came with, if any."""
    is_same_player = [
        at == backup.joined[pk] for pk, at in live.joined.items() if pk in backup.joined
    ]
    has_same_match = live.first_match is not None and live.first_match == backup.first_match
    if not all(is_same_player) or not (key or is_same_player or has_same_match):
        return False
    parted_from = live.lineage.parted_from
    if key == live.lineage.key or not (key or parted_from):
        was_restored_since = (live.lineage.restored_at or made_at) > made_at
        return was_restored_since or not _missed(live, backup.heartbeat)
    # It is a copy, which knows of the original only what the backup that it came from held.
    parted_at = parted_from.get(key) if key else min(parted_from.values())
    is_rehearsal = live.heartbeat is not None and live.heartbeat.is_rehearsal
    return bool(parted_at) and made_at <= datetime.fromisoformat(parted_at) and not is_rehearsal


def _missed(live: History, beat: Heartbeat | None) -> bool:
    """A database that was down while the backup's site was up is an old snapshot of that site."""
    if beat is None:
        return False
    has_not_got_there = live.heartbeat is None or live.heartbeat.at < beat.at
    return has_not_got_there or any(start < beat.at < end for start, end in live.outages)


def keep(live: Lineage, now: datetime) -> None:
    """The restored site is the live one, going on."""
    live.restored_at, live.address = now, settings.PUBLIC_URL or ""
    live.save()


def branch_off(backup: Lineage, key: str, made_at: datetime, now: datetime) -> None:
    """The restored site is a new copy, and the original may still be running."""
    keep(Lineage(pk=1, parted_from=backup.parted_from | {key: made_at.isoformat()}), now)
