from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from accounts import clubs
from accounts.models import Club, Player
from accounts.requests import visitor
from games.clubs import access
from games.web.desk.shared import CompetitionPages, Tab


class ClubPages(CompetitionPages[Club]):
    subject_name = "club"
    base_template = "clubs/base.html"
    log_entry_template = "clubs/log_entry.html"
    page_length = 50

    def named(self, slug: str, viewer: Player | None) -> Club:
        return access.named(slug)

    def find_visible(self, request: HttpRequest, slug: str) -> Club:
        """For what a members-only club shows to nobody else, not even as a door."""
        club = self.find(request, slug)
        if not clubs.may_see(club, visitor(request)):
            raise Http404
        return club

    def runs(self, player: Player, subject: Club) -> bool:
        return clubs.organises(subject, player)

    def desk_tabs(self, subject: Club) -> list[Tab]:
        return [
            Tab(_("Members"), "club_desk"),
            Tab(_("News"), "club_desk_news"),
            Tab(_("Log"), "club_desk_log"),
        ]


club_pages = ClubPages()
