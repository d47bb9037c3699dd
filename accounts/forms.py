import zoneinfo
from functools import cache
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.models import Player
from accounts.tokens import MOST_TOKENS


@cache
def zones() -> frozenset[str]:
    # Not translated: names in the zone database.
    return frozenset(zoneinfo.available_timezones() - {"localtime", "Factory"})


def _zone_choices() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(zones())]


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
