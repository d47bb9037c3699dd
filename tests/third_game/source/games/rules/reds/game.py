"""A match of Reds. Whoever loses a round gives up a card, and is out with their last."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain
from math import comb

from games.rules.cards import DECK, Card
from games.rules.errors import IllegalMove
from games.rules.game import Choice, Game
from games.rules.house_rules import ChoiceRule, PresetRules
from games.rules.language import gettext as _
from games.rules.language import gettext_lazy, ngettext, ngettext_lazy
from games.rules.phrasing import quoted
from games.rules.state import (
    Deal,
    Ending,
    Outcome,
    PlacedBid,
    RoundResult,
    SeatView,
    ShownRound,
    Standing,
    State,
    Step,
)
from games.rules.typed_bids import Word

# The number of red cards that each code claims.
CLAIMS = {f"red{count}": count for count in range(1, 17)}


@dataclass(frozen=True)
class Count:
    used: frozenset[Card]


def reds_among(cards: Iterable[Card]) -> frozenset[Card]:
    return frozenset(card for card in cards if card[1] in "DH")


def claim(code: str) -> int:
    if code not in CLAIMS:
        raise IllegalMove(_("%(typed)s is not a bid. Try red3.") % {"typed": quoted(code)})
    return CLAIMS[code]


class Reds(Game):
    key = "reds"
    title = gettext_lazy("Reds")
    summary = gettext_lazy("How many of the cards are red?")
    emblem = "♦"
    version = 1
    seat_counts = range(2, 5)
    house_rules = (
        ChoiceRule(
            "hand",
            gettext_lazy("First hand"),
            3,
            {
                size: ngettext_lazy("Start with %(count)d card", "Start with %(count)d cards", size)
                for size in (2, 3, 4)
            },
        ),
    )
    presets = {"reds": PresetRules(title, summary, {})}
    deck = DECK
    call_name = polite_call_name = gettext_lazy("Count them!")
    example_bid = "red3"
    jargon = {"reds?": ""}

    def every_bid(self) -> Sequence[str]:
        return tuple(CLAIMS)

    def words(self, code: str) -> str:
        count = claim(code)
        return ngettext("%(count)d red card", "%(count)d red cards", count) % {"count": count}

    def choices(self, code: str) -> tuple[Choice, ...]:
        count = claim(code)
        return (Choice(_("How many red cards?"), str(count), str(count), count),)

    def is_true(self, deal: Deal, code: str) -> bool:
        return len(reds_among(chain(*deal.hands))) >= claim(code)

    def chance(self, view: SeatView, code: str) -> Fraction:
        hand = view.hand or ()
        held, hidden = len(reds_among(hand)), view.cards_in_play - len(hand)
        unseen, red = len(DECK) - len(hand), len(reds_among(DECK)) - held
        enough = range(max(0, claim(code) - held), hidden + 1)
        ways = sum(comb(red, found) * comb(unseen - red, hidden - found) for found in enough)
        return Fraction(ways, comb(unseen, hidden))

    def showdown(
        self, deal: Deal, bids: Sequence[PlacedBid], health: Sequence[int | None]
    ) -> Count:
        return Count(reds_among(chain(*deal.hands)))

    def lives(self, standing: Standing) -> int:
        return standing.cards

    def _read_english(self, words: Sequence[Word]) -> list[str]:
        return [f"red{words[0].size}"] if len(words) == 1 and words[0].size else []

    def _first_standing(self) -> Standing:
        return Standing(cards=self.rules["hand"])

    def _raises(self, view: SeatView) -> list[str]:
        standing = claim(view.standing_bid.code) if view.standing_bid else 0
        return [code for code, count in CLAIMS.items() if standing < count <= view.cards_in_play]

    def _check_raise(self, view: SeatView, code: str) -> None:
        if claim(code) > view.cards_in_play:
            raise IllegalMove(_("There are not so many cards in play."))
        if code not in self._raises(view):
            raise IllegalMove(_("A raise names more red cards than the last bid."))

    def _why_no_call(self, view: SeatView) -> str | None:
        return None if view.bids else _("There is no bid to call yet. You open this round.")

    def _settle_call(self, state: State, called: ShownRound, caller: int) -> Step:
        bidder, code = called.bids[-1]
        loser = caller if self.is_true(called.deal, code) else bidder
        result, standing = RoundResult(Ending.CALL, caller, loser), state.seats[loser]
        if standing.cards == 1:
            return Step(self._put_out(state, loser, Outcome.CARDS), replace(result, went_out=loser))
        state = state.with_seat(loser, replace(standing, cards=standing.cards - 1))
        return Step(state.next_round(loser), result)
