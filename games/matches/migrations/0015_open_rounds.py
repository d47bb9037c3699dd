"""Several rounds at once. Until now a match's rounds ended in the order of their numbers."""

import datetime
from typing import Any

from django.db import migrations, models
from django.db.models import F, OuterRef, Subquery
from django.db.models.functions import Coalesce


def number_the_results(apps: Any, schema_editor: Any) -> None:
    Match, Offer, Round = (apps.get_model("matches", name) for name in ("Match", "Offer", "Round"))
    ended = Round.objects.exclude(ending="")
    ended.update(result_number=F("number"))
    latest = ended.filter(match=OuterRef("pk")).order_by("-number").values("number")[:1]
    Match.objects.update(rounds_ended=Coalesce(Subquery(latest), 0), turn_version=F("version"))
    Offer.objects.update(rounds_ended=F("rounds_ended") - 1)


def keep_orders_by_round(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("matches", "Seat").objects
    for seat in seats.filter(match__status="playing", order_round=F("match__round_number")):
        order = {"call_from": seat.order_call_from, "raise_to": seat.order_raise_to}
        seats.filter(pk=seat.pk).update(orders={str(seat.order_round): order})
    if schema_editor.connection.vendor == "postgresql":
        # It alters no table whose foreign keys still wait to be checked.
        schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("matches", "0014_clubs")]

    operations = [
        migrations.RenameField("offer", "round_number", "rounds_ended"),
        migrations.AlterField(
            "offer", "rounds_ended", models.PositiveSmallIntegerField(verbose_name="rounds ended")
        ),
        migrations.AddField(
            "round",
            "result_number",
            models.PositiveSmallIntegerField(null=True, verbose_name="result number"),
        ),
        migrations.AddField(
            "round",
            "extra_cards",
            models.PositiveSmallIntegerField(default=0, verbose_name="extra cards"),
        ),
        migrations.AddField(
            "match",
            "rounds_ended",
            models.PositiveSmallIntegerField(default=0, verbose_name="rounds ended"),
        ),
        migrations.AddField("match", "result_version", models.PositiveIntegerField(default=0)),
        migrations.AddField("match", "turn_version", models.PositiveIntegerField(default=0)),
        migrations.AddField(
            "match", "turn_round_came_up", models.DurationField(default=datetime.timedelta(0))
        ),
        migrations.AddField("seat", "orders", models.JSONField(default=dict)),
        migrations.RunPython(number_the_results, migrations.RunPython.noop),
        migrations.RunPython(keep_orders_by_round, migrations.RunPython.noop),
        migrations.RemoveField("seat", "order_round"),
        migrations.RemoveField("seat", "order_call_from"),
        migrations.RemoveField("seat", "order_raise_to"),
    ]
