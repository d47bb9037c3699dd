from typing import Any

from django.core.management import CommandError

from accounts.management.base import SiteCommand
from games.ladders.models import Ladder
from games.ladders.verify import differences
from games.matches.models import Match
from games.matches.replay import first_difference
from liars.lib.schema import migrate_if_new


class Command(SiteCommand):
    help = "Replays every match and rating, and names each that differs from its record."

    def handle(self, *args: Any, **options: Any) -> None:
        migrate_if_new()
        if faults := [fault for fault in (self._matches(), self._ladders()) if fault]:
            raise CommandError(" ".join(faults))

    def _matches(self) -> str | None:
        match_ids = list(Match.objects.order_by("created_at").values_list("pk", flat=True))
        differing = 0
        for match_id in match_ids:
            if difference := first_difference(match_id):
                differing += 1
                self.stdout.write(f"Match {match_id}: {difference}")
        if differing:
            return f"{differing} of {len(match_ids)} matches differ from their record."
        self.stdout.write(f"Matches replayed: {len(match_ids)}. None differs from its record.")
        return None

    def _ladders(self) -> str | None:
        ladders = list(Ladder.objects.order_by("pk").values_list("pk", "slug"))
        differing = 0
        for key, slug in ladders:
            found = differences(key)
            differing += bool(found)
            for difference in found:
                self.stdout.write(f"Ladder {slug}: {difference}")
        if differing:
            return f"{differing} of {len(ladders)} ladders differ from their results."
        self.stdout.write(f"Ladders replayed: {len(ladders)}. Every rating is as its results give.")
        return None
