"""What a table's page sends. The actions themselves judge the values, and word their refusals."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine import bots
from games.matches.models import Offer
from games.web.posted import TypedWords


class PageState(forms.Form):
    """What an open page shows, so that its answer can leave out the rest."""

    stamp = forms.CharField(required=False)
    order_stamp = forms.CharField(required=False)
    # The last line of talk.
    after = forms.IntegerField(required=False)
    # The bid that is half picked.
    draft = forms.CharField(required=False)


class MoveForm(forms.Form):
    version = forms.IntegerField(label=_("Version"))
    move = forms.CharField(required=False)


class RoundForm(forms.Form):
    round = forms.IntegerField(label=_("Round"), min_value=0)


class OrderForm(RoundForm):
    call_from = TypedWords()
    raise_to = TypedWords()


class TalkForm(forms.Form):
    text = TypedWords()


class BotForm(forms.Form):
    level = forms.CharField(required=False, empty_value=bots.DEFAULT_LEVEL)


class GiftForm(forms.Form):
    version = forms.IntegerField(label=_("Version"))
    seconds = forms.IntegerField(label=_("Seconds"))


class OfferForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("Offer"),
        choices=Offer.Kind,
        error_messages={"invalid_choice": _("That is not something to offer.")},
    )
    until = forms.DateField(
        label=_("Resume at noon on"),
        required=False,
        input_formats=["%Y-%m-%d"],
        error_messages={"invalid": _("Give the date as year-month-day, such as 2027-01-31.")},
    )


class AnswerForm(forms.Form):
    offer = forms.IntegerField(label=_("Offer"))
