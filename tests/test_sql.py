"""`sql.select` must read just what the ORM reads."""

from datetime import time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.apps import apps
from django.utils import timezone

from accounts.models import Player
from games.matches import agreements, vacations
from games.matches.models import Match, Offer, Seat
from liars.lib import sql
from tests.support import ladders, tables

pytestmark = pytest.mark.both_databases


def contents(rows):
    """As text, since True equals 1, and moments in two zones can be equal."""
    return [[repr(getattr(row, field.attname)) for field in row._meta.fields] for row in rows]


def test_every_model_is_read_as_the_orm_reads_it(ada, bo, cy):
    now = timezone.now()
    Player.objects.update(quiet_from=time(23, 30), quiet_until=time(7), taken_along_by=2**40)
    match = tables.start(ada, bo)
    tables.play(match, "1x3", "call", "1x3")
    agreements.propose(match.pk, ada, Offer.Kind.CALL_OFF, None, now)
    vacations.start(cy, 3, now)
    ladders.result(ladders.site_ladder(), ada, bo)
    ladders.follow_events()

    kinds, compared = set(), set()
    for model in apps.get_models():
        with timezone.override("Asia/Kolkata"):
            read = sql.select(model, f"1 = 1 ORDER BY {model._meta.pk.column}", [])
        assert contents(read) == contents(model._base_manager.order_by("pk")), model
        for field in model._meta.fields:
            kinds.add(type(field))
            compared |= {type(field) for row in read if getattr(row, field.attname) is not None}
    # A new kind of field needs a row here, and perhaps a decoder.
    assert compared == kinds


def test_related_rows_are_read_as_the_orm_reads_them(ada, bo, django_assert_num_queries):
    tables.start(ada, bo, bots=["easy"])
    with django_assert_num_queries(1):
        seats = sql.select_related(Seat, "player", "1 = 1 ORDER BY number", [])
        players = [seat.player for seat in seats if seat.player]
    wanted = Seat.objects.order_by("number")
    assert contents(seats) == contents(wanted)
    assert contents(players) == contents(seat.player for seat in wanted.exclude(player=None))
    assert (len(seats), len(players)) == (3, 2)


def test_a_moment_in_any_zone_finds_its_row(ada):
    match = tables.open_table(ada)
    moment = match.created_at.astimezone(ZoneInfo("Asia/Kolkata"))
    assert sql.select(Match, "created_at = %s", [moment]) == [match]
    assert sql.select(Match, "created_at >= %s", [moment + timedelta(microseconds=1)]) == []
