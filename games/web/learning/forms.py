"""What the explorer's address may say."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.rules.cards import DECK, Card, card_name
from games.rules.duel.game import ROUNDS, Duel
from games.rules.phrasing import quoted
from games.web.learning.typed_cards import read_cards

LONGEST_HAND = 300
_USUAL_CARDS = 12
_CARDS_LIMIT = _("Cards in play must be a whole number from 1 to 52.")


class HandForm(forms.Form):
    """The known cards are those ticked and those typed, together."""

    any_suit_of: tuple[Card, ...] = ()

    card = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    hand = forms.CharField(
        required=False,
        max_length=LONGEST_HAND,
        error_messages={"max_length": _("Type at most %(limit_value)s characters of cards.")},
    )

    def __init__(self, query: QueryDict) -> None:
        super().__init__(query)
        self.typed: tuple[Card, ...] = ()
        self.ticked = set(query.getlist("card"))

    @property
    def known(self) -> list[Card]:
        return [card for card in DECK if card in self.ticked or card in self.typed]

    def clean_card(self) -> None:
        if strangers := self.ticked - set(DECK):
            raise forms.ValidationError(
                _("%(text)s in the address is no card.") % {"text": quoted(min(strangers))}
            )

    def clean_hand(self) -> None:
        try:
            self.typed = read_cards(self.cleaned_data["hand"], self.any_suit_of)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


class PokerOddsForm(HandForm):
    cards = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=len(DECK),
        error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), _CARDS_LIMIT),
    )
    twos = forms.ChoiceField(
        required=False,
        choices=[("wild", _("Wild")), ("plain", _("Not wild"))],
        error_messages={"invalid_choice": _("Twos must be “wild” or “plain”.")},
    )

    def __init__(self, query: QueryDict) -> None:
        query = query.copy()
        query["cards"] = query.get("cards") or str(_USUAL_CARDS)
        super().__init__(query)

    @property
    def wild_twos(self) -> bool:
        return self.data.get("twos") != "plain"

    def clean(self) -> dict[str, Any]:
        in_play = self.cleaned_data.get("cards")
        if in_play and len(self.known) > in_play:
            raise forms.ValidationError(
                ngettext(
                    "You know %(known)s card, which is more than the %(in_play)s in play. Take "
                    "some away, or put more in play.",
                    "You know %(known)s cards, which is more than the %(in_play)s in play. Take "
                    "some away, or put more in play.",
                    len(self.known),
                )
                % {"known": len(self.known), "in_play": in_play}
            )
        return self.cleaned_data


class DuelOddsForm(HandForm):
    any_suit_of = Duel.deck

    def clean(self) -> dict[str, Any]:
        if hearts := [card for card in self.known if card not in Duel.deck]:
            # There is no box to untick, so they stay in the text.
            self.typed = ()
            raise forms.ValidationError(
                _("Nobody holds the %(card)s: in a Duel the hearts are the track.")
                % {"card": card_name(hearts[0])}
            )
        if len(self.known) > ROUNDS:
            raise forms.ValidationError(
                _("A Duel hand has at most %(most)s cards, and this one has %(count)s.")
                % {"most": ROUNDS, "count": len(self.known)}
            )
        return self.cleaned_data
