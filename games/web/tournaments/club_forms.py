"""What only a club's tournament asks: who of the club comes, and whether it repeats."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.clubs.models import LONGEST_REPEAT_NAME, Call, Period


class ForTheClubForm(forms.Form):
    """Goes with the form of a new tournament."""

    call = forms.TypedChoiceField(
        label=_("The club’s members"),
        choices=Call,
        initial=Call.INVITE,
        required=False,
        empty_value=Call.NOBODY,
    )
    period = forms.ChoiceField(
        label=_("Repeats"),
        choices=[("", _("No: it is played once")), *Period.choices],
        required=False,
        help_text=_("It needs a start. A monthly one keeps its day of the month."),
    )


class WholeClubForm(forms.Form):
    call = forms.ChoiceField(
        label=_("The club’s members"),
        choices={each: each.label for each in (Call.INVITE, Call.ENTER)},
    )


class PlanForm(forms.Form):
    name = forms.CharField(
        label=_("Name"), max_length=LONGEST_REPEAT_NAME, help_text=_("Each one has its date added.")
    )
    period = forms.ChoiceField(label=_("Repeats"), choices=Period)
    next_at = forms.DateTimeField(
        label=_("Starting on"),
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    call = forms.ChoiceField(
        label=_("The club’s members"),
        choices=Call,
        initial=Call.INVITE,
        help_text=_("A week before a monthly one, and three days before a weekly one."),
    )
