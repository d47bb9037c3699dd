import pytest
from django.utils import timezone

from accounts.guests import create_guest


@pytest.fixture
def now():
    return timezone.now()


@pytest.fixture
def guest(db, now):
    return lambda name: create_guest(name, now)


@pytest.fixture
def committing(django_capture_on_commit_callbacks):
    """Runs what follows a commit."""
    return lambda: django_capture_on_commit_callbacks(execute=True)
