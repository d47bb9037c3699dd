from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest

from accounts.models import validate_name


class AccountAdapter(DefaultAccountAdapter):
    """Links in mail use the site's own address, never the Host header of a request."""

    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_taken": "That name is taken.",
        "username_password_mismatch": "That name and password do not match.",
        "email_password_mismatch": "That address and password do not match.",
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        validate_name(username)
        return super().clean_username(username, shallow)

    def get_reset_password_from_key_url(self, key: str) -> str:
        return settings.SITE_URL + urlsplit(super().get_reset_password_from_key_url(key)).path

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        url = super().get_email_confirmation_url(request, emailconfirmation)
        return settings.SITE_URL + urlsplit(url).path
