import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from accounts.models import AuditEntry, Player
from games.engine.formats.event import Format
from games.jobs import sweep
from games.ladders.models import Entry, Ladder, RatedMatch
from games.management.demo import cast, tables
from games.matches.models import ChatMessage, Event, Match
from games.matches.queries import awaiting_move
from games.notifications.models import Message, Notice
from games.rooms.queries import rooms_of
from games.rooms.score import score_of
from games.tournaments.models import Pairing, Tournament
from tests.support.outbox import run_at
from tests.support.tables import stay_up_until

pytestmark = [pytest.mark.django_db, pytest.mark.on_postgres]


def run(command):
    out = StringIO()
    call_command(command, stdout=out)
    return out.getvalue()


def signed_in(name, password):
    client = Client()
    assert client.post("/accounts/login/", {"login": name, "password": password}).url == "/"
    return client


def assert_matches_are_as_promised(newcomer, now):
    live, finished = (Match.objects.filter(status=each) for each in ("playing", "finished"))
    for matches in (live, finished):
        assert {match.game for match in matches} == {"poker", "duel"}
    assert live.filter(seat_count__gte=3, rules__board=3).exists()
    assert Match.objects.filter(status="open", private=False).exists()
    assert ChatMessage.objects.exists()
    assert score_of(rooms_of(newcomer).get(), now).tonight.lines
    assert set(awaiting_move(newcomer)) == {each.pk for each in live.filter(seats__player=newcomer)}
    assert live.filter(turn_player=newcomer, seats__bot_level="easy").exists()
    assert not live.filter(turn_started_at__lt=now - timedelta(hours=1)).exists()
    assert len({match.ended_at.date() for match in finished}) >= 5
    assert not Event.objects.filter(at__gt=now).exists()
    assert not Event.objects.exclude(due_at=None).exists()


def assert_competitions_are_as_promised():
    assert RatedMatch.objects.filter(state="counted").count() == (
        Match.objects.filter(rated=True, status="finished").count()
    )
    listed = [each.members.filter(listed=True).count() for each in Ladder.objects.all()]
    assert len(listed) == 3
    assert min(listed) >= 4
    assert Entry.objects.filter(ladder__club__isnull=False).count() >= 30
    running = Tournament.objects.filter(status="playing")
    assert sorted(each.format for each in running) == sorted(Format)
    for each in running:
        assert each.pairing_matches.filter(is_live=True, pairing__stage__number__gt=1).exists()
    assert running.filter(best_of=3).exists()
    announcements = AuditEntry.objects.filter(act=AuditEntry.Act.ANNOUNCE)
    assert announcements.filter(subject_key__in=[str(each.pk) for each in running]).exists()
    assert Pairing.objects.filter(tournament__in=running, decision="bye").exists()
    assert Pairing.objects.filter(decision="", deadline__isnull=False).exists()
    places = Tournament.objects.get(status="finished").entrants.values_list("final_place")
    assert {(1,), (2,), (3,)} <= set(places)
    assert Tournament.objects.get(status="open").entrants.exists()


def assert_pages_open(player, organiser):
    paths = ["/", "/lobby", "/ladders", "/tournaments", f"/players/{cast.NEWCOMER}"]
    paths += [f"/m/{key}" for key in awaiting_move(Player.objects.named(cast.NEWCOMER))]
    desks = []
    for ladder in Ladder.objects.all():
        paths += [f"/ladders/{ladder.slug}{end}" for end in ("", f"/players/{cast.NEWCOMER}")]
    for tournament in Tournament.objects.all():
        path = tournament.get_absolute_url()
        paths += [path, f"{path}/pairings", f"{path}/log"]
        paths += [f"{path}/bracket"] * tournament.is_knockout
        desks.append(f"{path}/desk")
    for client, wanted in ((player, paths), (organiser, desks)):
        assert [path for path in wanted if client.get(path).status_code != 200] == []


@pytest.mark.slow
def test_the_demo_fills_an_empty_site_by_playing(django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks() as wakes_and_hints:
        password = re.search(r"password for both: (\S+)", run("demo"))[1]
    now = timezone.now()
    assert wakes_and_hints == []
    assert "None differs" in run("verify")
    assert_matches_are_as_promised(Player.objects.named(cast.NEWCOMER), now)
    assert_competitions_are_as_promised()
    assert not Player.objects.filter(is_superuser=True).exists()
    assert_pages_open(signed_in(cast.NEWCOMER, password), signed_in(cast.ORGANISER, password))

    events, later = Event.objects.count(), now + timedelta(days=6)
    stay_up_until(later)
    sweep.run(lambda: later)
    sweep.tend_tournaments(lambda: later)
    assert Event.objects.count() == events
    assert Notice.objects.filter(due_at__lte=later).exists()
    run_at(later)
    assert not Notice.objects.filter(due_at__lte=later).exists()
    assert not Message.objects.exists()


@pytest.mark.parametrize("name", ["ada", cast.NEWCOMER])
def test_it_refuses_a_site_with_a_real_player_whatever_their_name(name):
    Player.objects.create_user(name, "somebody@example.invalid")
    with pytest.raises(CommandError, match="This site has real players") as refusal:
        run("demo")
    assert (refusal.value.returncode, Player.objects.count()) == (1, 1)


def test_a_second_run_changes_nothing():
    cast.create("secret", timezone.now())
    before = list(Player.objects.order_by("pk").values())
    assert "already there" in run("demo")
    assert list(Player.objects.order_by("pk").values()) == before
    assert not Match.objects.exists()


def test_nothing_is_left_if_it_dies_half_way(monkeypatch):
    def die(*_):
        assert Player.objects.exists()
        raise KeyboardInterrupt

    monkeypatch.setattr(tables, "play_club_night", die)
    with pytest.raises(KeyboardInterrupt):
        run("demo")
    assert (Player.objects.count(), Ladder.objects.count()) == (0, 2)
