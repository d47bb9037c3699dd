import pytest
from django.db import transaction
from django.test import override_settings

from tests.security.walker import Walker
from tests.security.world import SERVICE, World
from tests.support import providers

WALK_SETTINGS = {
    "RATE_LIMITS": False,
    "ACCOUNT_RATE_LIMITS": False,
    "METRICS_TOKEN": "the-token-of-the-operator",
    "PUSH_HOSTS": [SERVICE],
    "WEBHOOK_HOSTS": [SERVICE],
    "EMAIL_BACKEND": "games.notifications.backend.OutboxBackend",
    **providers.settings_at(SERVICE),
}


@pytest.fixture(scope="module")
def walker(django_db_setup, django_db_blocker):
    """One world for a whole file, in a transaction that is never committed."""
    with override_settings(**WALK_SETTINGS), django_db_blocker.unblock(), transaction.atomic():
        yield Walker(World())
        transaction.set_rollback(True)
