"""Whom an organiser invites: a roster, pasted or uploaded, and read as a tournament's is."""

from typing import Any

from django import forms
from django.db.models.functions import Lower
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.engine.rosters.limits import MOST_BYTES
from games.engine.rosters.lines import BadRows, Line
from games.engine.rosters.reading import read_roster
from games.rules.errors import Refusal
from games.tournaments.directory import SitePlayers

MOST_INVITED_AT_ONCE = 200
_LONGEST_LIST = 50_000


class InvitationForm(forms.Form):
    names = forms.CharField(
        label=_("Paste names or email addresses"),
        required=False,
        max_length=_LONGEST_LIST,
        widget=forms.Textarea({"rows": 4, "autocapitalize": "none", "spellcheck": "false"}),
        help_text=_(
            "Copy a column from your spreadsheet, or type one on each line. A name is the "
            "one that they use on this site. Up to 200 at a time."
        ),
    )
    file = forms.FileField(
        label=_("Or choose the spreadsheet itself"),
        required=False,
        widget=forms.FileInput({"data-most-bytes": MOST_BYTES}),
        help_text=_("CSV, TSV or xlsx, up to 1 MB. Other columns do no harm."),
    )

    def __init__(self, request: HttpRequest | None = None) -> None:
        data = request.POST.copy() if request else None
        if data is not None:
            # The sound rows of a refused list come back as ticked boxes.
            data["names"] = "\n".join(data.getlist("names"))
        super().__init__(data, request.FILES if request else None, label_suffix="")
        # Of a refused list, these are from its sound rows.
        self.players: list[Player] = []
        self.unknown_addresses: list[str] = []

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        upload, pasted = self.cleaned_data["file"], self.cleaned_data["names"]
        if bool(upload) == bool(pasted):
            self.add_error("names", _("Paste a list or choose a file, one or the other."))
            return self.cleaned_data
        field = "file" if upload else "names"
        roster = upload.read(MOST_BYTES + 1) if upload else pasted.encode()
        lines: list[Line] = []
        try:
            lines = read_roster(roster, SitePlayers())
        except BadRows as refusal:
            self.add_error(field, forms.ValidationError(refusal.first_problems()))
            lines = refusal.sound_lines
        except Refusal as refusal:
            self.add_error(field, str(refusal))
        if len(lines) > MOST_INVITED_AT_ONCE:
            too_many = _("Invite at most %(most)s at a time.") % {"most": MOST_INVITED_AT_ONCE}
            self.add_error(field, too_many)
        else:
            known = Player.objects.filter(pk__in=[line.player for line in lines if line.player])
            self.players = list(known.order_by(Lower("username")))
            self.unknown_addresses = [line.address for line in lines if line.player is None]
        return self.cleaned_data
