"""Rulings and logs, as 0.1.0 stored them. They share one way back and forth, which is slow."""

import pytest
from django.core.management import call_command
from django.db.models import F

from accounts.models import AuditEntry, Player
from games.engine.clocks import DAY
from games.ladders import members, rulings
from games.ladders.models import Entry
from games.matches.models import Seat
from games.notifications import announcements
from tests.support import ladders, tables, tournaments
from tests.support.html import text
from tests.support.migrations import migrate
from tests.support.times import NOON, at

BEFORE_OFFICIAL_RESULTS = [
    ("accounts", "0007_encrypt_second_factors"),
    ("matches", "0007_labels"),
    ("tournaments", "0002_labels"),
]
WITH_THREE_LOGS = [("tournaments", "0005_remove_tournament_swaps")]


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_they_are_carried_over_whole(ada, bo, cy, dee, boss, pages, time_machine):
    time_machine.move_to(NOON, tick=False)
    old_logs, old_rulings = OldLogs(ada, bo, boss), OldRulings(ada, bo, cy, dee, boss)
    try:
        old = migrate(BEFORE_OFFICIAL_RESULTS).apps.get_model
        old_rulings.write(old)
        old_logs.write_the_admins_and_the_ladders(old)
        old_logs.write_the_tournaments(migrate(WITH_THREE_LOGS).apps.get_model)
    finally:
        migrate()
    old_logs.check(pages)
    old_rulings.check()
    call_command("verify")


class OldRulings:
    """From before a match had an official result."""

    def __init__(self, ada, bo, cy, dee, boss):
        self.boss, self.disputants = boss, (cy, dee)
        club = self.club = ladders.club(boss, name="Ruled")
        corrected, void = ladders.result(club, ada, bo), ladders.result(club, ada, bo)
        rulings.correct(club.pk, corrected.pk, {bo.pk: 1, ada.pk: 2}, boss, "A slip", NOON)
        rulings.void(club.pk, void.pk, boss, "Odd", NOON)
        cup = self.cup = tournaments.start(boss, [ada, bo, cy, dee], stage_seconds=2 * DAY)
        tournaments.beat(cup, ada, cy)
        tournaments.rule(cup, tournaments.pairing_of(cup, ada, 1), None)
        tournaments.beat(cup, ada, cy)
        tournaments.rule(cup, tournaments.pairing_of(cup, ada, 1), {cy: 1, ada: 2})
        tournaments.rule(cup, tournaments.pairing_of(cup, bo, 1), {dee: 1, bo: 2})
        tables.play(tournaments.running(cup)[0], "1x3")
        tournaments.run(cup, at(days=2))
        rated = tournaments.start(boss, [cy, dee], name="Rated", ladder=club)
        disputed = tournaments.beat(rated, cy, dee)

        self.official = self.results()
        kinds = {"", "corrected", "void", "awarded", "adjudicated"}
        assert {row[0] for row in self.official} == kinds
        Seat.objects.exclude(match__ruling="").update(place=F("place_as_played"))
        # As its rating page could: the ladder's winner is not the tournament's.
        Entry.objects.filter(result=disputed.pk).update(place=3 - F("place"))
        first, second = (ladders.member(club, each).pk for each in (ada, bo))
        self.as_played = {first: 1, second: 2}
        self.ruled = {corrected.pk: {second: 1, first: 2}, void.pk: {}}

    def results(self):
        columns = ("match__ruling", "match__tournament_name", "place", "place_as_played")
        return list(Seat.objects.order_by("pk").values_list(*columns))

    def write(self, old):
        """Going back leaves the ladder's own log empty, so this writes the rows that it had."""
        for key, places in self.ruled.items():
            old("ladders", "AuditRow").objects.create(
                ladder_id=self.club.pk,
                result_id=key,
                at=NOON,
                by_id=self.boss.pk,
                act="correct" if places else "void",
                before=self.as_played,
                after=places,
            )

    def check(self):
        assert self.results() == self.official
        assert tournaments.run(self.cup).stages_suit_field
        ladders.tend(self.club)
        assert ladders.ratings(self.club, *self.disputants) == [1520, 1480]
        ladders.assert_sound(self.club)


class OldLogs:
    """The admin site, ladders and tournaments each had their own."""

    def __init__(self, ada, bo, boss):
        self.ada, self.bo, self.boss = ada, bo, boss
        self.root, self.club = Player.objects.create_superuser("root"), ladders.club(boss)
        # So that no member's key is also their player's.
        members.put_on(self.club, [self.root, boss, bo, ada], NOON)
        self.match = ladders.result(self.club, ada, bo)
        rulings.correct(self.club.pk, self.match.pk, {bo.pk: 1, ada.pk: 2}, boss, "A slip", NOON)
        ladders.tend(self.club)
        self.cup = tournaments.start(boss, [ada, bo], "knockout", name="Logged")
        self.members = [ladders.member(self.club, each).pk for each in (ada, bo)]

    def write_the_admins_and_the_ladders(self, old):
        self.admin_log = old("admin", "LogEntry").objects
        self.admin_log.create(
            action_time=NOON,
            user_id=self.root.pk,
            content_type=old("contenttypes", "ContentType").objects.get(model="player"),
            object_id=self.ada.pk,
            object_repr="ada",
            action_flag=2,
            change_message="is_bot: {a} → b. Reason: Asked. Reason: twice",
        )
        rows, shared = old("ladders", "AuditRow").objects, {"at": NOON, "by_id": self.boss.pk}
        first, second = self.members
        places = {"before": {first: 1, second: 2}, "after": {first: 2, second: 1}}
        for row in (
            {"act": "settings", "before": {"reach": None}, "after": {"reach": 5}},
            {"act": "remove", "member_id": second, "before": {}, "after": {}},
            {"act": "correct", "result_id": self.match.pk, **places},
        ):
            rows.create(ladder_id=self.club.pk, reason="Why", **shared, **row)

    def write_the_tournaments(self, old):
        lines = old("tournaments", "LogLine").objects
        shared = {"at": NOON, "by_id": self.boss.pk, "tournament_id": self.cup.pk}
        lines.create(text="Bring {{cake}}", is_announcement=True, **shared)
        award = {"text": "Awarded {}.", "people": [self.bo.pk], "reason": "So", "is_own": True}
        its_matches = old("tournaments", "Bout").objects.filter(tournament=self.cup.pk)
        its_matches.update(owed_ruling=lines.create(**award, **shared))

    def check(self, pages):
        assert set(AuditEntry.objects.values_list("at", flat=True)) == {NOON}
        history = text(pages(self.root).get(f"/admin/accounts/player/{self.ada.pk}/history/"))
        assert "root is_bot: {a} → b. Reason: Asked. Reason: twice" in history
        assert not self.admin_log.exists()
        desk = text(pages(self.boss).get("/ladders/the-club/desk/log"))
        for line in (
            "may challenge: none → 5",
            "boss removed bo",
            f"corrected the result of match {self.match.pk}",
        ):
            assert line in desk
        rating = text(pages(self.ada).get(f"/m/{self.match.pk}/rating"))
        assert "“Why” Before: 1st ada, 2nd bo. After: 1st bo, 2nd ada." in rating
        assert tournaments.logged(self.cup) == ["Bring {cake}", "Awarded bo."]
        assert announcements.standing(self.cup).count() == 1
        ruling = self.cup.pairing_matches.get().owed_ruling
        assert (ruling.by, ruling.reason, ruling.is_own) == (self.boss, "So", True)
