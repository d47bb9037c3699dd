import json

from django.core.management import call_command
from django.db import transaction
from django.test import Client
from django.utils import timezone

from accounts import tokens
from accounts.actions import create_scripted_player
from games.matches.models import Match, Status
from tools.benchmarks.site_speed.play import Person


def signed_in(player):
    browser = Client()
    browser.force_login(player)
    token = tokens.issue(player, "benchmark", timezone.now())
    return Person(player.username, token, browser.session.session_key)


def print_club(count):
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        print(json.dumps([signed_in(create_scripted_player(f"member{n}")) for n in range(count)]))


@transaction.atomic
def at_tables(count):
    """Running matches among the copies, each with one of its players."""
    matches = Match.objects.filter(status=Status.PLAYING, host__username__startswith="copy")
    matches = matches.select_related("host").order_by("pk")[:count]
    return [(match.pk, signed_in(match.host)) for match in matches]
