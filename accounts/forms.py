import zoneinfo
from functools import cache
from typing import Any

from allauth.account import forms as allauth_forms
from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.models import Player
from accounts.tokens import MOST_TOKENS


@cache
def _zones() -> frozenset[str]:
    # Not translated: names in the zone database.
    return frozenset(zoneinfo.available_timezones() - {"localtime", "Factory"})


def _zone_choices() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(_zones())]


def _tidy(form: forms.BaseForm, name_field: str) -> None:
    """allauth's placeholders repeat the labels, and a phone would correct the name."""
    for field in form.fields.values():
        field.label_suffix = ""
        field.widget.attrs.pop("placeholder", None)
    form.fields[name_field].widget.attrs.update(autocapitalize="none", spellcheck="false")


class SignupForm(allauth_forms.SignupForm):
    time_zone = forms.CharField(
        required=False, widget=forms.HiddenInput(attrs={"data-browser-zone": True})
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Name at the table")
        self.fields["username"].help_text = _("With no spaces, as in sam_jones.")
        self.fields["email"].help_text = _(
            "For reminders when it is your turn. Nobody else sees it."
        )
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        # A refused name must not cost the password too. The page is never cached.
        self.fields["password1"].widget.render_value = True
        self.order_fields(["username", "email", "password1"])
        _tidy(self, "username")

    def custom_signup(self, request: HttpRequest, user: Any) -> None:
        # A guess that we do not know is no reason to refuse anyone.
        if self.cleaned_data["time_zone"] in _zones():
            user.time_zone = self.cleaned_data["time_zone"]
            user.save(update_fields=["time_zone"])


class LoginForm(allauth_forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Name or address")
        _tidy(self, "login")


class LinesField(forms.CharField):
    def to_python(self, value: Any) -> str | None:
        # Browsers count a line break as one character, and send two.
        return super().to_python(value and value.replace("\r\n", "\n"))


class ProfileForm(forms.ModelForm[Player]):
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=_zone_choices,
        help_text=_("Deadlines are shown in this zone, in pages and in mail."),
    )

    class Meta:
        model = Player
        fields = ["about", "time_zone"]
        field_classes = {"about": LinesField}
        widgets = {"about": forms.Textarea(attrs={"rows": 3})}
        labels = {"about": _("About")}
        help_texts = {"about": _("Shown on your profile. Up to 300 characters.")}


class TokenForm(forms.Form):
    label = forms.CharField(label=_("What is it for?"), max_length=60)

    def __init__(self, player: Player, *args: Any) -> None:
        super().__init__(*args)
        self.player = player

    def clean_label(self) -> str:
        # This also stops a reload of the page from making a second token.
        label: str = self.cleaned_data["label"]
        if self.player.tokens.filter(label=label).exists():
            raise forms.ValidationError(_("You already have a token for that. Use other words."))
        return label

    def clean(self) -> None:
        if self.player.tokens.count() >= MOST_TOKENS:
            raise forms.ValidationError(
                ngettext(
                    "You have %(count)d token. Revoke it first.",
                    "You have %(count)d tokens. Revoke one first.",
                    MOST_TOKENS,
                )
                % {"count": MOST_TOKENS}
            )
