from django.utils.translation import gettext as _

from accounts import clubs
from accounts.models import Club, Player
from games.clubs import access
from games.web.desk.shared import CompetitionPages, Tab


class ClubPages(CompetitionPages[Club]):
    subject_name = "club"
    base_template = "clubs/base.html"
    log_entry_template = "clubs/log_entry.html"
    page_length = 50

    def named(self, slug: str, viewer: Player | None) -> Club:
        return access.named(slug, viewer)

    def runs(self, player: Player, subject: Club) -> bool:
        return clubs.organises(subject, player)

    def desk_tabs(self, subject: Club) -> list[Tab]:
        return [
            Tab(_("Members"), "club_desk", also=("club_desk_member",)),
            Tab(_("Invite"), "club_desk_invite", also=("club_desk_roster",)),
            Tab(_("News"), "club_desk_news"),
            Tab(_("Settings"), "club_desk_settings"),
            Tab(_("Log"), "club_desk_log"),
        ]


club_pages = ClubPages()
