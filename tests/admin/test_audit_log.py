"""The one log that officials, ladders and tournaments write to."""

from django.utils import timezone

from accounts import audit
from accounts.models import AuditEntry, Player
from games import player_actions
from games.clubs import membership
from games.tournaments import organising
from games.web.account.data_export import everything_of
from tests.support import ladders, tournaments
from tests.support.html import text


def test_each_page_shows_its_own_entries_and_no_deleted_name(ada, bo, boss, pages):
    root, now = Player.objects.create_superuser("root"), timezone.now()
    cup, club = tournaments.create(boss), ladders.club(boss)
    tournaments.add(cup, ada)
    organising.announce(cup.pk, "Bring {cake}", boss, now)
    membership.invite(club.club_id, [ada], boss, now)
    audit.record_change(root, cup, "Started: {open} → playing", "Between admins")
    audit.record_change(root, ada, "is_bot: True → False", "A slip")
    player_actions.delete_account(ada, now)

    gone = f"Former player {ada.pk}"
    public = text(pages(bo).get("/tournaments/winter-open/log"))
    assert (f"Entered {gone}." in public, "Between admins" in public) == (True, False)
    assert f"boss Invited {gone}" in text(pages(boss).get(f"/clubs/{club.club.slug}/desk/log"))
    history = text(pages(root).get(f"/admin/tournaments/tournament/{cup.pk}/history/"))
    assert "root Started: {open} → playing. Reason: Between admins" in history
    assert "Entered" not in history
    assert f"{gone} Player Winter Open Tournament" in text(pages(root).get("/admin/"))
    assert "ada" not in str(list(AuditEntry.objects.values()))
    downloaded = everything_of(boss)["tournament_log"]
    assert [line["tournament__slug"] for line in downloaded] == ["winter-open"] * 3
