import zoneinfo
from functools import cache
from typing import Any

from allauth.account import forms as allauth_forms
from django import forms
from django.http import HttpRequest

from accounts.models import Player
from accounts.tokens import MOST_TOKENS


@cache
def _zones() -> frozenset[str]:
    return frozenset(zoneinfo.available_timezones() - {"localtime", "Factory"})


def _zone_choices() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(_zones())]


class SignupForm(allauth_forms.SignupForm):
    time_zone = forms.CharField(
        required=False, widget=forms.HiddenInput(attrs={"data-browser-zone": True})
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "Name at the table"
        self.fields["username"].widget.attrs["autocapitalize"] = "none"
        self.fields["email"].help_text = "For reminders when it is your turn. Nobody else sees it."
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.order_fields(["username", "email", "password1"])

    def custom_signup(self, request: HttpRequest, user: Any) -> None:
        # A guess that we do not know is no reason to refuse anyone.
        if self.cleaned_data["time_zone"] in _zones():
            user.time_zone = self.cleaned_data["time_zone"]
            user.save(update_fields=["time_zone"])


class LoginForm(allauth_forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = "Name or address"
        self.fields["login"].widget.attrs["autocapitalize"] = "none"


class LinesField(forms.CharField):
    def to_python(self, value: Any) -> str | None:
        # Browsers count a line break as one character, and send two.
        return super().to_python(value and value.replace("\r\n", "\n"))


class ProfileForm(forms.ModelForm[Player]):
    time_zone = forms.ChoiceField(
        choices=_zone_choices, help_text="Deadlines are shown in this zone, in pages and in mail."
    )

    class Meta:
        model = Player
        fields = ["about", "time_zone"]
        field_classes = {"about": LinesField}
        widgets = {"about": forms.Textarea(attrs={"rows": 3})}
        help_texts = {"about": "Shown on your profile. Up to 300 characters."}


class TokenForm(forms.Form):
    label = forms.CharField(label="What is it for?", max_length=60)

    def __init__(self, player: Player, *args: Any) -> None:
        super().__init__(*args)
        self.player = player

    def clean_label(self) -> str:
        # This also stops a reload of the page from making a second token.
        label: str = self.cleaned_data["label"]
        if self.player.tokens.filter(label=label).exists():
            raise forms.ValidationError("You already have a token for that. Use other words.")
        return label

    def clean(self) -> None:
        if self.player.tokens.count() >= MOST_TOKENS:
            raise forms.ValidationError(f"You have {MOST_TOKENS} tokens. Revoke one first.")
