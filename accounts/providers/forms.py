from typing import Any

from allauth.socialaccount import forms as social

from accounts.credential_forms import Newcomer
from accounts.providers.adapter import verified_address_in


class SignupForm(Newcomer, social.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if address := verified_address_in(self.sociallogin):
            self.initial["email"], self.fields["email"].disabled = address, True
