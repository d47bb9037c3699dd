import pytest


@pytest.fixture(autouse=True)
def quick_hashes(settings):
    """These tests type hundreds of passwords."""
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
