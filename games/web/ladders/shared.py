"""What every page of a ladder shares."""

from django.utils.translation import gettext as _

from accounts.models import Player
from games.ladders import access
from games.ladders.models import Ladder
from games.web.desk.shared import CompetitionPages, Tab


class LadderPages(CompetitionPages[Ladder]):
    subject_name = "ladder"
    base_template = "ladders/base.html"
    log_entry_template = "ladders/log_entry.html"
    page_length = 50

    def named(self, slug: str, viewer: Player | None) -> Ladder:
        return access.named(slug, viewer)

    def runs(self, player: Player, subject: Ladder) -> bool:
        return access.runs(player, subject)

    def desk_tabs(self, subject: Ladder) -> list[Tab]:
        return [
            Tab(_("Settings"), "desk"),
            *([Tab(_("Members"), "desk_members")] if subject.club_id else []),
            Tab(_("Matches"), "desk_matches", also=("desk_award",)),
            Tab(_("Fair play"), "desk_report"),
            Tab(_("Log"), "desk_log"),
        ]


ladder_pages = LadderPages()
