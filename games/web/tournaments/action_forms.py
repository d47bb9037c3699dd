"""What the buttons of a tournament's pages send. The templates lay these fields out themselves."""

from collections.abc import Iterable
from dataclasses import astuple

from django import forms
from django.core import signing
from django.utils.translation import gettext_lazy as _

from games.engine import clocks
from games.engine.rosters.entries import RosterEntry
from games.engine.rosters.limits import MOST_ROWS
from games.matches.errors import InvalidInput
from games.web.desk.forms import PlayerField, ReasonForm, RosterForm, pasted_list, roster_file

UNIT_NAMES = {"days": _("days"), "hours": _("hours"), "minutes": _("minutes")}
UNIT_SECONDS = {"days": clocks.DAY, "hours": clocks.HOUR, "minutes": clocks.MINUTE}
_ROSTER_SALT = "roster"


class DigestForm(forms.Form):
    """Says what the page showed, so that the action can refuse if that has changed since."""

    digest = forms.CharField(label=_("What the page showed"), required=False)


class ConfirmationForm(DigestForm, ReasonForm):
    pass


class ExtensionForm(DigestForm, ReasonForm):
    count = forms.IntegerField(label=_("Time"), min_value=1, max_value=999)
    unit = forms.ChoiceField(label=_("Unit"), choices=UNIT_NAMES, required=False)


class AddTimeForm(ReasonForm):
    mover = forms.IntegerField(label=_("The player to move"))


class NudgeForm(forms.Form):
    match = forms.Field(label=_("Match"), required=False, widget=forms.MultipleHiddenInput)


class SwapForm(ReasonForm):
    one = PlayerField(label=_("This player"))
    other = PlayerField(label=_("And this one"))


class CoOrganiserForm(forms.Form):
    helper = PlayerField(label=_("Co-organiser"))


class InvitationKeyForm(forms.Form):
    invitation = forms.IntegerField(label=_("Invitation"), min_value=1, max_value=10**18)


class SeedForm(forms.Form):
    seed = forms.IntegerField(label=_("Seed"), min_value=1, max_value=MOST_ROWS, required=False)


class StageForm(forms.Form):
    stage = forms.IntegerField(label=_("Stage"), min_value=1)


class ByeForm(StageForm, ReasonForm):
    pass


def _only_invite() -> forms.BooleanField:
    return forms.BooleanField(
        label=_("Only invite them"),
        help_text=_("Otherwise those with an account are entered at once."),
        required=False,
    )


class NewRosterForm(RosterForm):
    pasted_name = "pasted"

    file = roster_file(
        _("A spreadsheet of players"),
        _(
            "An .xlsx or .csv file of up to 1 MB, with a column of email addresses, or of names "
            "on this site. Whoever has no account yet is invited."
        ),
    )
    pasted = pasted_list(_("Or paste names and addresses"))
    only_invite = _only_invite()


class PreviewedRosterForm(forms.Form):
    """A roster that has been read. Its lines come back signed, since a file cannot come back."""

    lines = forms.CharField(label=_("The list"))
    only_invite = _only_invite()

    @staticmethod
    def sign(lines: Iterable[RosterEntry]) -> str:
        return signing.dumps([astuple(line) for line in lines], salt=_ROSTER_SALT, compress=True)

    def read(self) -> list[RosterEntry]:
        """Of a valid form."""
        try:
            rows = signing.loads(self.cleaned_data["lines"], salt=_ROSTER_SALT)
        except signing.BadSignature:
            outdated = _("That preview is no longer valid. Send the roster again.")
            raise InvalidInput(str(outdated)) from None
        return [RosterEntry(*row) for row in rows]
