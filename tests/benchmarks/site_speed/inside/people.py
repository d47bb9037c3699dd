from django.db import transaction
from django.test import Client
from django.utils import timezone

from accounts import tokens
from accounts.actions import create_scripted_player
from tests.benchmarks.site_speed.play import Person


def signed_in(player):
    browser = Client()
    browser.force_login(player)
    token = tokens.issue(player, "benchmark", timezone.now())
    return Person(player.username, token, browser.session.session_key)


@transaction.atomic
def create(prefix, count):
    return [signed_in(create_scripted_player(f"{prefix}{n}")) for n in range(count)]
