import gc
import re
import secrets
import shutil
from datetime import timedelta
from email import message_from_bytes, policy
from importlib import import_module
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.test import Client
from django.utils import timezone
from django.utils.translation.trans_real import DjangoTranslation
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from accounts import tokens
from accounts.actions import create_scripted_player
from accounts.models import Player, SiteSettings
from games.limits import keys
from games.notifications.senders import smtp
from tests.support.outbox import plain_text, running_service
from tests.support.site import free_port, new_site
from tests.support.tables import seeded_shuffles
from tests.tour.taking import take_tour

pytest_plugins = ["tests.support.databases", "tests.support.selection"]

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
hypothesis_settings.load_profile("seeded")


def pytest_collection_finish():
    """What is loaded by now stays, so the garbage collector need not look at it again."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def routes_of_the_default_site():
    """They are read once, and must not be under the settings of whichever test asks first."""
    import_module("liars.urls")


@pytest.fixture(autouse=True)
def own_rate_limits(monkeypatch):
    """Players' keys and the client's address repeat, and counts outlive a test."""
    monkeypatch.setattr(keys, "SITE", secrets.token_hex(6))


@pytest.fixture(autouse=True)
def default_site_settings(monkeypatch):
    """As after a web process's first heartbeat. The copy would outlive a test's rows."""
    monkeypatch.setattr("accounts.site._copy", SiteSettings())


@pytest.fixture(autouse=True)
def same_deals_in_every_run(request):
    with seeded_shuffles(request.node.nodeid):
        yield


@pytest.fixture
def catalogue(monkeypatch):
    """The site's translations, for a test to fill."""
    words = {}
    monkeypatch.setattr(DjangoTranslation, "gettext", lambda _, text: words.get(text, text))
    return words


@pytest.fixture
def ada(db):
    return create_scripted_player("ada")


@pytest.fixture
def bo(db):
    return create_scripted_player("bo")


@pytest.fixture
def cy(db):
    return create_scripted_player("cy")


@pytest.fixture
def dee(db):
    return create_scripted_player("dee")


@pytest.fixture
def boss(db):
    """An organiser, who is no admin."""
    return Player.objects.create_user("boss", is_organiser=True)


@pytest.fixture
def pages():
    """Makes a client that is signed in as a player."""

    def signed_in(player):
        client = Client()
        client.force_login(player)
        return client

    return signed_in


@pytest.fixture
def api():
    """Makes a client that carries a player's token."""

    def with_token(player):
        secret = tokens.issue(player, "test", timezone.now())
        client = Client(headers={"Authorization": f"Bearer {secret}"}, enforce_csrf_checks=True)
        return SimpleNamespace(
            get=lambda path: client.get(f"/api/v1{path}"),
            post=lambda path, body="": client.post(f"/api/v1{path}", body, "application/json"),
        )

    return with_token


class Mailbox:
    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.mails = []
        self.refusing = False
        self.before_accepting = None

    async def handle_DATA(self, server, session, envelope):
        if self.before_accepting:
            await self.before_accepting()
        if self.refusing:
            return "451 Try again later"
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def last_link(self):
        return re.search(r"http://\S+", plain_text(self.mails[-1]))[0]


@pytest.fixture
def mailbox(settings, monkeypatch):
    """A real SMTP server, which this process's outbox sends to, even for scripted players."""
    monkeypatch.setattr(smtp, "NOWHERE", ".nowhere")
    box = Mailbox()
    server = Controller(box, hostname="127.0.0.1", port=box.port, server_hostname="localhost")
    server.start()
    settings.SMTP = {"host": "127.0.0.1", "port": box.port, "timeout": 10}
    settings.EMAIL_BACKEND = "games.notifications.backend.OutboxBackend"
    yield box
    server.stop()


@pytest.fixture
def certificate(tmp_path):
    """A PEM file with a certificate for localhost, which nobody trusts, and its key."""
    key, now = ec.generate_private_key(ec.SECP256R1()), timezone.now()
    name = x509.Name.from_rfc4514_string("CN=localhost")
    day, pem = timedelta(days=1), serialization.Encoding.PEM
    unsigned = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    path = tmp_path / "localhost.pem"
    path.write_bytes(
        unsigned.sign(key, hashes.SHA256()).public_bytes(pem)
        + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    return path


@pytest.fixture
def service(settings):
    """A mock push and webhook service, and the only host that this process may post to."""
    with running_service() as service:
        settings.PUSH_HOSTS = settings.WEBHOOK_HOSTS = [service.url]
        yield service


@pytest.fixture
def unstarted_site(tmp_path):
    with new_site(tmp_path) as site:
        yield site


@pytest.fixture
def site(tmp_path, migrated_site):
    with new_site(tmp_path, like=migrated_site) as site:
        yield site.start()
        assert "Traceback" not in site.log, site.log


@pytest.fixture(scope="module")
def tour(run_folder, migrated_site):
    return take_tour(run_folder, migrated_site)


@pytest.fixture
def redis_program():
    return shutil.which("redis-server") or pytest.skip("redis-server is not on the PATH")
