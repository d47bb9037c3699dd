from typing import Any

from django.core.management import BaseCommand, CommandError

from accounts.management.schema import migrate_if_new
from games.matches.models import Match
from games.matches.replay import first_difference


class Command(BaseCommand):
    help = "Replays every match through the rules, and names each that differs from its record."

    def handle(self, *args: Any, **options: Any) -> None:
        migrate_if_new()
        match_ids = list(Match.objects.order_by("created_at").values_list("pk", flat=True))
        differing = 0
        for match_id in match_ids:
            if difference := first_difference(match_id):
                differing += 1
                self.stdout.write(f"Match {match_id}: {difference}")
        if differing:
            raise CommandError(f"{differing} of {len(match_ids)} matches differ from their record.")
        self.stdout.write(f"Matches replayed: {len(match_ids)}. None differs from its record.")
