"""The one log that officials, ladders and tournaments write to."""

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts import audit
from accounts.models import AuditEntry, Player
from games import player_actions
from games.clubs import membership
from games.ladders import members, rulings
from games.notifications import announcements
from games.tournaments import organising
from games.web.account.data_export import everything_of
from tests.support import ladders, tournaments
from tests.support.html import text
from tests.support.migrations import migrate
from tests.support.times import NOON

WITH_THREE_LOGS = [
    ("accounts", "0007_encrypt_second_factors"),
    ("ladders", "0004_official_results"),
    ("tournaments", "0005_remove_tournament_swaps"),
]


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


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_rows_of_the_three_old_logs_are_moved_whole(ada, bo, boss, pages):
    root, club = Player.objects.create_superuser("root"), ladders.club(boss)
    # So that no member's key is also their player's.
    members.put_on(club, [root, boss, bo, ada], NOON)
    match = ladders.result(club, ada, bo)
    rulings.correct(club.pk, match.pk, {bo.pk: 1, ada.pk: 2}, boss, "A slip", timezone.now())
    ladders.tend(club)
    cup = tournaments.start(boss, [ada, bo], "knockout")
    first, second = (ladders.member(club, each).pk for each in (ada, bo))
    try:
        old = migrate(WITH_THREE_LOGS).apps.get_model
        kind = old("contenttypes", "ContentType").objects.get(model="player")
        old("admin", "LogEntry").objects.create(
            action_time=NOON,
            user_id=root.pk,
            content_type=kind,
            object_id=ada.pk,
            object_repr="ada",
            action_flag=2,
            change_message="is_bot: {a} → b. Reason: Asked. Reason: twice",
        )
        rows, shared = old("ladders", "AuditRow").objects, {"at": NOON, "by_id": boss.pk}
        places = {"before": {first: 1, second: 2}, "after": {first: 2, second: 1}}
        for row in (
            {"act": "settings", "before": {"reach": None}, "after": {"reach": 5}},
            {"act": "remove", "member_id": second, "before": {}, "after": {}},
            {"act": "correct", "result_id": match.pk, **places},
        ):
            rows.create(ladder_id=club.pk, reason="Why", **shared, **row)
        lines, shared = old("tournaments", "LogLine").objects, {"tournament_id": cup.pk, **shared}
        lines.create(text="Bring {{cake}}", is_announcement=True, **shared)
        owed = lines.create(text="Awarded {}.", people=[bo.pk], reason="So", is_own=True, **shared)
        old("tournaments", "Bout").objects.update(owed_ruling=owed)
    finally:
        migrate()

    assert set(AuditEntry.objects.values_list("at", flat=True)) == {NOON}
    history = text(pages(root).get(f"/admin/accounts/player/{ada.pk}/history/"))
    assert "root is_bot: {a} → b. Reason: Asked. Reason: twice" in history
    assert not old("admin", "LogEntry").objects.exists()
    desk = text(pages(boss).get("/ladders/the-club/desk/log"))
    for line in (
        "may challenge: none → 5",
        "boss removed bo",
        f"corrected the result of match {match.pk}",
    ):
        assert line in desk
    rating = text(pages(ada).get(f"/m/{match.pk}/rating"))
    assert "“Why” Before: 1st ada, 2nd bo. After: 1st bo, 2nd ada." in rating
    assert tournaments.logged(cup) == ["Bring {cake}", "Awarded bo."]
    assert announcements.standing(cup).count() == 1
    ruling = cup.pairing_matches.get().owed_ruling
    assert (ruling.by, ruling.reason, ruling.is_own) == (boss, "So", True)
    call_command("verify")
