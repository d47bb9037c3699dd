"""What was stored before a migration still works after it."""

import io
import random

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from games.ladders.models import Ladder
from games.matches.models import Round
from games.matches.replay import first_difference
from games.notifications import actions, preferences
from games.notifications.models import Preferences, Topic
from liars.ops.backup import restoring, saving
from tests.support import tables
from tests.support.migrations import migrate
from tests.support.outbox import run_at
from tests.support.times import NOON, at

pytestmark = pytest.mark.slow
BEFORE_LADDERS = [
    ("tournaments", None),
    ("ladders", None),
    ("notifications", "0002_channels"),
    ("matches", "0002_clocks_and_orders"),
]
FIRST_SCHEMA = [
    ("tournaments", None),
    ("ladders", None),
    ("moderation", None),
    ("notifications", "0001_initial"),
    ("matches", "0001_initial"),
    ("accounts", "0002_throttle_cache"),
]


# These two go back to before the first release, which is slow. So each runs on one database.
@pytest.mark.sqlite
@pytest.mark.django_db(transaction=True)
def test_a_running_match_and_its_waiting_mail_survive(ada, bo, mailbox):
    match = tables.start(ada, bo, now=NOON)
    tables.play(match, "1x3", "1x4", now=NOON)
    match.events.update(due_at=None)
    try:
        migrate(FIRST_SCHEMA)
        old = MigrationExecutor(connection).loader.project_state(FIRST_SCHEMA[3:]).apps
        notices = old.get_model("notifications", "Notice").objects
        about = {"player_id": match.turn_player_id, "match_id": match.pk, "created_at": NOON}
        notices.create(kind="your_turn", version=1, fate="dropped", **about)
        notices.create(kind="your_turn", version=3, fate="sent", **about)
        notices.create(kind="low_time", version=3, due_at=at(hours=19.2), **about)
        for subject in ("Reset", "Confirm"):
            notices.create(
                kind="account", address=ada.email, subject=subject, created_at=NOON, due_at=NOON
            )
    finally:
        migrate()
    actions.schedule_for_turn(match)
    run_at(at(hours=1))
    assert sorted(mail["Subject"] for mail in mailbox.mails) == ["Confirm", "Reset"]
    run_at(at(hours=20))
    assert [mail["Subject"][:14] for mail in mailbox.mails[2:]] == ["[4 hours left]"]
    assert (tables.deadline(match), first_difference(match.pk)) == (at(days=1), None)


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_a_backup_from_before_ladders_gains_them_and_judged_calls(ada, bo, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    rng = random.Random(0)
    for game, rules in (("poker", {"board": 3}), ("duel", {})):
        judged = Round.objects.filter(match__game=game).exclude(called_bid_was_true=None)
        while judged.values("called_bid_was_true").order_by().distinct().count() < 2:
            match = tables.start(ada, bo, game=game, rules=rules)
            while match.status == "playing":
                moves = tables.view(match, match.turn_player).legal_moves
                tables.play(match, rng.choice([moves[0], *moves[-1:] * ("call" in moves)]))
    tables.let_time_run_out(tables.start(ada, bo))
    preferences.preferences_of(bo)
    Preferences.objects.create(player=ada, chosen_channels={"match": ["push"]})
    running, file = tables.start(ada, bo), io.BytesIO()
    tables.play(running, "1x3", "call")
    verdicts = Round.objects.order_by("pk").values_list("called_seat", "called_bid_was_true")
    as_played = list(verdicts.all())
    Permission.objects.filter(content_type__app_label="ladders").delete()
    try:
        migrate(BEFORE_LADDERS)
        saving.save(file, NOON)
        migrate([("matches", "0003_rated_and_called_bids")])
        restoring.restore(file, replace=True)
        assert list(verdicts.all()) == as_played
        assert sorted(Ladder.objects.values_list("slug", "game")) == [("duel",) * 2, ("poker",) * 2]
        assert Permission.objects.filter(codename="view_ladder").exists()
    finally:
        migrate()
    assert preferences.preferences_of(ada).channels(Topic.LADDER) == ["push"]
    assert preferences.preferences_of(ada).channels(Topic.TOURNAMENT) == ["push"]
    assert "email" in preferences.preferences_of(bo).channels(Topic.LADDER)
    tables.finish(running)
    assert first_difference(running.pk) is None


def test_the_migrations_of_labels_change_no_table():
    loader = MigrationLoader(None)
    labels = [each for key, each in loader.graph.nodes.items() if key[1].endswith("_labels")]
    assert len(labels) == 7
    for migration in labels:
        before = loader.project_state((migration.app_label, migration.name), at_end=False)
        after = migration.mutate_state(before)
        for key, model in after.models.items():
            assert stored_form(model) == stored_form(before.models[key]), key


def stored_form(model):
    def without_labels(options):
        labels = ("verbose_name", "verbose_name_plural", "help_text", "choices")
        return {name: value for name, value in options.items() if name not in labels}

    fields = {name: field.deconstruct() for name, field in model.fields.items()}
    columns = {name: (kind, without_labels(more)) for name, (_, kind, _, more) in fields.items()}
    return columns, without_labels(model.options)
