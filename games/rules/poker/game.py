"""A match of Liar's Poker."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain
from math import ceil

from games.rules.cards import DECK
from games.rules.errors import IllegalMove, InvalidRules
from games.rules.game import Choice, Game
from games.rules.house_rules import Rules
from games.rules.language import gettext as _
from games.rules.language import gettext_lazy, ngettext
from games.rules.poker import objections, picking, reading, words
from games.rules.poker.bids import Bid, Need, deck_can_make, every_code, parse_bid, wilds
from games.rules.poker.house_rules import HOUSE_RULES, PRESETS
from games.rules.poker.odds import probability
from games.rules.poker.order import beats, raises
from games.rules.poker.showdown import Showdown, exists, lay_out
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


class Poker(Game):
    key = "poker"
    title = gettext_lazy("Liar’s Poker")
    summary = gettext_lazy("Bid a poker hand from everybody’s cards, or call the bluff.")
    emblem = "♠"
    version = 1
    seat_counts = range(2, 9)
    house_rules = HOUSE_RULES
    presets = PRESETS
    deck = DECK
    call_name = gettext_lazy("Bullshit!")
    polite_call_name = gettext_lazy("Liar!")
    example_bid = "2xK"
    jargon = reading.JARGON

    def __init__(self, rules: Rules, seat_count: int) -> None:
        super().__init__(rules, seat_count)
        self.wild_twos: bool = self.rules["wild_twos"]
        self.by_odds: bool = self.rules["order"] == "odds"
        self.out_at: int = self.rules["out_at"]
        self.board_size = self.rules["board"]
        self.open_rounds = self.rules["open_rounds"]
        self.ends_at_first_out = self.rules["ending"] == "first_out"
        self.wild_cards = wilds(self.wild_twos)
        if self.out_at <= (start := self.rules["start_cards"]):
            raise InvalidRules(
                ngettext(
                    "Players start with %(count)d card, so they cannot be out at %(out_at)d.",
                    "Players start with %(count)d cards, so they cannot be out at %(out_at)d.",
                    start,
                )
                % {"count": start, "out_at": self.out_at}
            )
        if (largest := seat_count * (self.out_at - 1) + self.board_size) > len(DECK):
            raise InvalidRules(
                ngettext(
                    "These rules could need %(count)d card, and the deck has %(deck)d. "
                    "Take fewer seats, or put players out sooner.",
                    "These rules could need %(count)d cards, and the deck has %(deck)d. "
                    "Take fewer seats, or put players out sooner.",
                    largest,
                )
                % {"count": largest, "deck": len(DECK)}
            )

    def every_bid(self) -> Sequence[str]:
        return every_code()

    def words(self, code: str) -> str:
        return words.words(parse_bid(code))

    def choices(self, code: str) -> tuple[Choice, ...]:
        return picking.choices(code)

    def claimed_cards(self, code: str) -> Sequence[Need]:
        return parse_bid(code).needs

    def is_true(self, deal: Deal, code: str) -> bool:
        return exists(parse_bid(code), chain(deal.board, *deal.hands), self.wild_twos)

    def chance(self, view: SeatView, code: str) -> Fraction:
        known, in_play = (*(view.hand or ()), *view.board), view.cards_in_play
        return probability(parse_bid(code), known, cards_in_play=in_play, wild_twos=self.wild_twos)

    def showdown(
        self, deal: Deal, bids: Sequence[PlacedBid], health: Sequence[int | None] = ()
    ) -> Showdown:
        return lay_out(parse_bid(bids[-1].code), chain(deal.board, *deal.hands), self.wild_twos)

    def lives(self, standing: Standing) -> int:
        return self.out_at - standing.cards

    def _read_english(self, words: Sequence[Word]) -> list[str]:
        return self._possible(reading.readings(words))

    def _under_house_rules(self, codes: Sequence[str]) -> Sequence[str]:
        return self._possible([parse_bid(code) for code in codes])

    def _possible(self, bids: Sequence[Bid]) -> list[str]:
        possible = [str(bid) for bid in bids if deck_can_make(bid, self.wild_twos)]
        if bids and not possible:
            raise IllegalMove(objections.why_unavailable(bids[0], len(DECK), self.wild_twos))
        return possible

    def _first_standing(self) -> Standing:
        return Standing(cards=self.rules["start_cards"])

    def _raises(self, view: SeatView) -> list[str]:
        standing = view.standing_bid.code if view.standing_bid else None
        return list(raises(standing, view.cards_in_play, self.wild_twos, self.by_odds))

    def _check_raise(self, view: SeatView, code: str) -> None:
        new = parse_bid(code)
        if reason := objections.why_unavailable(new, view.cards_in_play, self.wild_twos):
            raise IllegalMove(reason)
        if view.standing_bid is None:
            return
        old = parse_bid(view.standing_bid.code)
        if self.by_odds and code not in self._raises(view):
            raise IllegalMove(
                objections.why_no_odds_raise(new, old, view.cards_in_play, self.wild_twos)
            )
        if not self.by_odds and not beats(new, old):
            raise IllegalMove(objections.why_no_classic_raise(new, old, self.wild_twos))

    def _why_no_call(self, view: SeatView) -> str | None:
        return None if view.bids else _("There is no bid to call yet. You open this round.")

    def _settle_call(self, state: State, called: ShownRound, caller: int) -> Step:
        bidder, code = called.bids[-1]
        loser = caller if self.is_true(called.deal, code) else bidder
        return self._take_cards(state, RoundResult(Ending.CALL, caller), loser, 1)

    def _settle_timeout(self, state: State, late: int, rounds_waiting: int) -> Step:
        standing = state.seats[late]
        if len(state.still_in) > 2 and standing.has_moved and not standing.missed_last_turn:
            state = state.with_seat(late, replace(standing, missed_last_turn=True))
            result = RoundResult(Ending.TIMEOUT, late)
            return self._take_cards(state, result, late, ceil(rounds_waiting / 2))
        after, put_out = super()._settle_timeout(state, late, rounds_waiting)
        assert put_out is not None
        return Step(after, replace(put_out, loser=late))

    def _take_cards(self, state: State, result: RoundResult, loser: int, count: int) -> Step:
        """Only the first of them can put the loser out."""
        standing = state.seats[loser]
        taken = min(count, self.lives(standing) - 1)
        if not taken:
            outcome = Outcome.CARDS if result.ending is Ending.CALL else Outcome.TIMEOUT
            after = self._put_out(state, loser, outcome)
            return Step(after, replace(result, loser=loser, went_out=loser))
        state = state.with_seat(loser, replace(standing, cards=standing.cards + taken))
        result = replace(result, loser=loser, extra_cards=taken - 1)
        return Step(state.next_round(state.left_of(loser)), result)
