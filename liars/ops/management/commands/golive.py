from typing import Any

from accounts.management.base import SiteCommand
from games.matches import heartbeat


class Command(SiteCommand):
    help = "Says that a restored copy is the real site, so that its clocks run and its notices go."

    def handle(self, *args: Any, **options: Any) -> None:
        if heartbeat.end_rehearsal():
            self.stdout.write(
                "This is now the real site. Every clock gets back the time since the backup, "
                "and waiting notices are sent if they are still true."
            )
        else:
            self.stdout.write("This is the real site already.")
