"""What the buttons of a tournament's pages send. The templates lay these fields out themselves."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine import clocks
from games.engine.rosters.limits import MOST_ROWS
from games.web.desk.forms import PlayerField, ReasonForm, RosterForm, pasted_list, roster_file

UNIT_NAMES = {"days": _("days"), "hours": _("hours"), "minutes": _("minutes")}
UNIT_SECONDS = {"days": clocks.DAY, "hours": clocks.HOUR, "minutes": clocks.MINUTE}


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


class NewRosterForm(RosterForm):
    file = roster_file(
        _("A spreadsheet of players"),
        _(
            "An .xlsx or .csv file of up to 1 MB, with a column of email addresses, or of names "
            "on this site. Whoever has no account yet is invited."
        ),
    )
    pasted = pasted_list(_("Or paste names and addresses"))
    only_invite = forms.BooleanField(
        label=_("Only invite them"),
        help_text=_("Otherwise those with an account are entered at once."),
        required=False,
    )
