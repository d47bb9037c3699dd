import io
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from uuid import UUID

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, models, transaction

from accounts.models import Player
from games.jobs import sweep
from games.ladders.models import Ladder, Member
from games.matches import agreements, heartbeat
from games.matches.models import Heartbeat, Match, Offer
from liars.ops.backup import Refused, restoring, schema, values
from tests.ops.backup.making import backup, rewritten
from tests.support import ladders, rows, tables
from tests.support.site import wait_for
from tests.support.times import NOON, at

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.both_databases]


def test_it_is_one_moment_of_the_site_though_moves_go_on(ada, bo):
    match = tables.start(ada, bo)
    moves = ["1x3", "1x4"]

    def move():
        try:
            tables.play(match, moves.pop(0))
        finally:
            connection.close()

    class MovesMeanwhile(io.BytesIO):
        def write(self, data):
            if moves:
                with ThreadPoolExecutor() as other:
                    other.submit(move).result()
            return super().write(data)

    tables.stay_up_until(NOON)
    schema.migrate_forward()
    before = rows.of_this_database()
    file = backup(MovesMeanwhile())
    assert match.version == 3
    restoring.restore(file, replace=True)
    assert rows.of_this_database() == before


def test_a_restore_lets_a_move_in_flight_finish(ada, bo):
    match = tables.start(ada, bo)
    file, has_begun = backup(), threading.Event()

    def is_waited_for():
        if connection.vendor == "sqlite":
            return True
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'matches_match'::regclass"
            )
            return cursor.fetchone()

    def move_slowly():
        try:
            with transaction.atomic():
                Match.objects.select_for_update().get()
                has_begun.set()
                wait_for(is_waited_for, "the restore")
                # This needs tables that the restore has locked meanwhile.
                tables.play(match, "1x3")
        finally:
            connection.close()

    with ThreadPoolExecutor() as other:
        moving = other.submit(move_slowly)
        has_begun.wait(30)
        restoring.restore(file, replace=True)
        moving.result()
    assert (match.version, Match.objects.get().version) == (2, 1)


def test_values_are_exact_and_no_key_is_given_out_twice(ada, bo):
    ladder, match = ladders.site_ladder(), tables.start(ada, bo)
    ladders.result(ladder, ada, bo)
    ada.date_joined, ada.about = at(microseconds=1), '\\N\t"é"\r\n🂡'
    ada.save()
    Member.objects.update(rating=0.1 + 0.2)
    odd = {"zz": [1.0, None, 2**70, 0.1 + 0.2], "a": "null"}
    Ladder.objects.update(headcounts=odd, rules=models.Value(None, models.JSONField()))
    as_stored = repr(list(Ladder.objects.values_list("headcounts", "rules")))
    agreements.propose(match.pk, ada, Offer.Kind.PAUSE, None, NOON)
    withdrawn = Offer.objects.get().pk
    Offer.objects.all().delete()

    file = backup()
    for _ in range(2):
        restoring.restore(file, replace=True)
        agreements.propose(match.pk, ada, Offer.Kind.PAUSE, None, NOON)
        assert Offer.objects.get().pk == withdrawn + 1
    assert Player.objects.filter(date_joined=ada.date_joined, about=ada.about).get() == ada
    assert set(Member.objects.values_list("rating", flat=True)) == {0.1 + 0.2}
    assert repr(list(Ladder.objects.values_list("headcounts", "rules"))) == as_stored


@pytest.mark.parametrize("site_had_served", [True, False])
def test_the_time_since_the_backup_is_given_back(ada, bo, site_had_served):
    match = tables.start(ada, bo, now=at(hours=-1))
    if site_had_served:
        tables.stay_up_until(NOON)
    file, now = backup(), at(days=10)
    Heartbeat.objects.update_or_create(pk=1, defaults={"at": now})
    restoring.restore(file, replace=True)
    sweep.run(lambda: now)
    heartbeat.renew(lambda: now)
    sweep.run(lambda: now)
    assert tables.deadline(match) == now + timedelta(hours=23)


def test_a_refusal_or_a_failure_changes_nothing(ada, bo, data_dir):
    tables.start(ada, bo)
    file = backup()
    last = Player.objects.create_user("cy").pk
    before = rows.of_this_database()
    with pytest.raises(Refused, match=r"has 3 players, 1 match\. .* --replace"):
        restoring.restore(file, replace=False)

    newer = rewritten(file, lambda h: replace(h, migrations=h.migrations | {("matches", "9999_x")}))
    with pytest.raises(Refused, match=r"backup is from a newer release.*matches\.9999_x"):
        restoring.restore(newer, replace=True)

    def doubling_the_hands(part):
        return part * 2 if isinstance(part, list) and "[[" in str(part[0]) else part

    with pytest.raises(Refused, match="refuses a row of matches_round") as refusal:
        restoring.restore(rewritten(file, part=doubling_the_hands), replace=True)
    assert "[[" not in str(refusal.value)
    assert rows.of_this_database() == before
    assert Player.objects.create_user("dee").pk == last + 1
    assert list(data_dir.iterdir()) == []


def test_the_commands_name_what_is_wrong_with_a_path(tmp_path):
    (tmp_path / "old").write_text("precious")
    for command, path, cause in (
        ("backup", "old", "exists already"),
        ("backup", "nowhere/new", "No such file or directory"),
        ("restore", "missing", "No such file or directory"),
        ("restore", ".", "Is a directory"),
        ("restore", "old", "not a Liars backup.*Nothing was changed"),
    ):
        with pytest.raises(CommandError, match=cause):
            call_command(command, tmp_path / path)
    assert (tmp_path / "old").read_text() == "precious"


def test_the_secret_key_comes_along_and_a_setting_that_hides_it_is_named(
    settings, data_dir, tmp_path, monkeypatch, capsys
):
    settings.SECRET_KEY = "old"
    call_command("backup", tmp_path / "backup")
    settings.SECRET_KEY = "new"
    monkeypatch.setenv("LIARS_SECRET_KEY", "new")
    call_command("restore", tmp_path / "backup")
    assert (data_dir / "secret-key").read_text() == "old"
    assert "LIARS_SECRET_KEY is not the backup's key" in capsys.readouterr().out


@pytest.mark.django_db
def test_kinds_of_column_that_no_model_has_yet_survive():
    samples = {
        models.BinaryField(): b"\0\xff",
        models.DateField(): date(2027, 1, 2),
        models.DateTimeField(): datetime(1, 1, 1, 0, 0, 0, 1, UTC),
        models.DecimalField(max_digits=9, decimal_places=2): Decimal("0.10"),
        models.DurationField(): timedelta(days=-1, microseconds=1),
        models.TimeField(): time(1, 2, 3, 4),
        models.UUIDField(): UUID(int=1),
    }
    text = json.dumps(values.for_the_file([list(samples.values())], list(samples)))
    (stored,) = values.for_the_database(json.loads(text), list(samples))
    expected = [field.get_db_prep_save(value, connection) for field, value in samples.items()]
    assert bytes(getattr(stored[0], "obj", stored[0])) == b"\0\xff"
    assert stored[1:] == expected[1:]
