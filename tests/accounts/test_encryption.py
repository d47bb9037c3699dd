"""A second factor that release 0.1.0 stored, restored on a machine with another secret key."""

import base64
import sqlite3
import time
from contextlib import closing

import pytest
from allauth.mfa.models import Authenticator
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.core.management import call_command
from django.test import Client

from accounts.models import Player
from tests.support.site import ROOT
from tests.support.visitors import PASSWORD

RELEASE = ROOT / "tests/releases/0.1.0"


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
@pytest.mark.sqlite
def test_its_codes_work_with_the_backups_key_and_with_the_machines(settings, tmp_path):
    with closing(sqlite3.connect(f"file:{RELEASE}/liars.sqlite3?immutable=1", uri=True)) as old:
        [(key,)] = old.execute("SELECT json_extract(data, '$.secret') FROM mfa_authenticator")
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
