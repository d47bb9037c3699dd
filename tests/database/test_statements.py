"""Whatever Django would read or write, the statements that are built once do too."""

from datetime import time, timedelta

from django.db.models import Q
from django.forms.models import model_to_dict

from accounts.models import Player
from database.statements import built_once, insert, insert_unless_there, update
from games.matches.models import Match, Seat
from tests.support import tables
from tests.support.times import NOON


def typed(row):
    return {name: (type(value), value) for name, value in model_to_dict(row).items()}


def test_rows_and_their_relations_read_as_django_reads_them(ada, django_assert_num_queries):
    Player.objects.update(quiet_from=time(23), quiet_until=time(7, 30))
    match = tables.start(ada, bots=["easy"], now=NOON + timedelta(microseconds=7))

    def seats(match_id, since):
        found = Seat.objects.filter(match=match_id, match__created_at__gt=since)
        return found.select_related("player", "match")

    def described(rows):
        return [(typed(s), typed(s.match), s.player and typed(s.player)) for s in rows]

    expected, fetch = described(seats(match.pk, NOON)), built_once(seats)
    assert len(expected) == 2
    assert described(fetch(match.pk, NOON)) == expected
    with django_assert_num_queries(1):
        assert fetch(match.pk, match.created_at) == []


def test_lists_of_any_length_keep_their_places_and_text_stays_text(ada, bo, cy):
    @built_once
    def players(keys, name):
        return Player.objects.filter(Q(username=name) | Q(pk__in=keys)).order_by("pk")

    assert players([ada.pk], "cy") == [ada, cy]
    assert players([bo.pk, ada.pk], "' OR 1=1 -- %s") == [ada, bo]
    assert players([cy.pk], "bo") == [bo, cy]


def test_writes_store_what_django_would_and_no_more(ada, bo):
    match = tables.start(ada, bo)
    match.rules, match.turn_quiet_from, match.ended_at = {"a": [1, "%s"]}, time(22), NOON
    match.coach = True
    update(match, "rules", "turn_quiet_from", "ended_at")
    assert typed(Match.objects.get()) == typed(match) | {"coach": (bool, False)}

    dee = Player(username="dee", date_joined=NOON)
    insert(dee)
    insert_unless_there(Player(username="DEE"))
    assert typed(Player.objects.get(username__iexact="dee")) == typed(dee)
