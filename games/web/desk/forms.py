"""The forms that every desk uses."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from games.engine.rosters.limits import MOST_BYTES
from games.rules.errors import Refusal
from games.rules.phrasing import one_line, quoted
from games.web.posted import TypedWords


@contextmanager
def refusal_shown_on(form: forms.Form) -> Iterator[None]:
    """A Refusal ends the block, and becomes an error of the form."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, str(refusal))


class ButtonForm(forms.Form):
    act = forms.CharField(label=_("Button"))


class ReasonForm(forms.Form):
    # The actions check it, since only they know whether they need one.
    reason = TypedWords()


class AnnouncementForm(forms.Form):
    text = TypedWords()


class TakeDownForm(forms.Form):
    announcement = forms.IntegerField(label=_("Announcement"))


class NameField(forms.CharField):
    """Of a club or a ladder."""

    def __init__(self) -> None:
        super().__init__(label=_("Name"), max_length=60, help_text=_("Up to 60 characters."))

    def clean(self, value: Any) -> str:
        name = one_line(super().clean(value))
        if not name.isprintable():
            raise forms.ValidationError(_("A name cannot hold invisible characters."))
        self.validate(name)
        return name


class PlayerField(forms.CharField):
    """A player, by their name."""

    def clean(self, value: Any) -> Player:
        name = super().clean(value).removeprefix("@")
        player = Player.objects.named(name)
        if player is None or not player.is_active:
            unknown = _("Nobody here is called %(name)s.") % {"name": quoted(name)}
            raise forms.ValidationError(unknown)
        return player


def pasted_list(label: StrOrPromise, **options: Any) -> forms.CharField:
    widget = forms.Textarea({"rows": 4, "autocapitalize": "none", "spellcheck": "false"})
    # Stripping a blank first line would put every row's number out.
    return forms.CharField(label=label, required=False, strip=False, widget=widget, **options)


def roster_file(label: StrOrPromise, help_text: StrOrPromise) -> forms.FileField:
    widget = forms.FileInput({"data-most-bytes": MOST_BYTES})
    return forms.FileField(label=label, help_text=help_text, required=False, widget=widget)


class RosterForm(forms.Form):
    """Players, as a file or as a pasted list.

    A subclass declares a `roster_file` called `file`, and a `pasted_list` called `pasted`.
    """

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.label_suffix = ""

    def clean(self) -> None:
        sent = self.cleaned_data
        if not self.errors and bool(sent["file"]) == bool(sent["pasted"].strip()):
            self.add_error("pasted", _("Paste a list or choose a file, one or the other."))

    def content(self) -> bytes:
        """Of a valid form."""
        upload, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        # The byte order mark spares the reader a guess at the encoding.
        content: bytes = upload.read(MOST_BYTES + 1) if upload else pasted.encode("utf-8-sig")
        return content
