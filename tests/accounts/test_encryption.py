"""A second factor from a backup, restored on a machine with another secret key."""

import base64
import time

import pytest
from allauth.mfa.models import Authenticator
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.core.management import call_command
from django.test import Client

from accounts.models import Player
from tests.support import releases
from tests.support.visitors import PASSWORD

RELEASE = releases.RELEASES[-1]


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
@pytest.mark.sqlite
def test_its_codes_work_with_the_backups_key_and_with_the_machines(settings, tmp_path):
    key = releases.two_factor_key(RELEASE)
    app, machines = TOTP(base64.b32decode(key), 6, SHA1(), 30), settings.SECRET_KEY
    settings.DATA_DIR = tmp_path
    call_command("restore", RELEASE / "backup.gz", "--replace")
    assert key not in str(Authenticator.objects.get().data)
    cy = Player.objects.named("cy")
    cy.set_password(PASSWORD)
    cy.save()
    for seconds, secret_key in [(0, (tmp_path / "secret-key").read_text()), (30, machines)]:
        settings.SECRET_KEY, client = secret_key, Client()
        asked = client.post("/accounts/login/", {"login": "cy", "password": PASSWORD})
        code = app.generate(time.time() + seconds).decode()
        assert client.post(asked.url, {"code": code}).url == "/"
