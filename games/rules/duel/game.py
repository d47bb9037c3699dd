"""A match of Liars Duel."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from games.rules.cards import SUITS
from games.rules.duel import bets
from games.rules.duel.bets import BETS, TRACK, hit_chance, parse_bet
from games.rules.duel.shots import Shootout, cards_for, fire
from games.rules.errors import IllegalMove
from games.rules.game import Choice, Game
from games.rules.house_rules import ChoiceRule, PresetRules
from games.rules.language import gettext as _
from games.rules.language import gettext_lazy, ngettext_lazy, pgettext_lazy
from games.rules.phrasing import capitalised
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

ROUNDS = 6


class Duel(Game):
    key = "duel"
    title = gettext_lazy("Liars Duel")
    summary = gettext_lazy("Two gunslingers. Every bet is a shot.")
    emblem = "♥"
    version = 1
    seat_counts = range(2, 3)
    house_rules = (
        ChoiceRule(
            "health",
            gettext_lazy("Health"),
            6,
            {
                n: ngettext_lazy("Start with %(count)d health", "Start with %(count)d health", n)
                for n in range(4, 19)
            },
        ),
    )
    presets = {"duel": PresetRules(pgettext_lazy("preset", "Duel"), summary, {})}
    deck = tuple(rank + suit for rank in TRACK for suit in SUITS if suit != "H")
    call_name = polite_call_name = gettext_lazy("DRAW!")
    example_bid = "2x8"
    jargon = bets.JARGON
    two_can_draw = True
    track = TRACK

    def every_bid(self) -> Sequence[str]:
        return tuple(BETS)

    def words(self, code: str) -> str:
        return parse_bet(code).words

    def choices(self, code: str) -> tuple[Choice, ...]:
        return bets.choices(parse_bet(code))

    def claimed_cards(self, code: str) -> Sequence[tuple[int, str, None]]:
        bet = parse_bet(code)
        return ((bet.tokens, bet.rank, None),)

    def is_true(self, deal: Deal, code: str) -> bool:
        bet = parse_bet(code)
        return len(cards_for(bet, deal)) >= bet.tokens

    def chance(self, view: SeatView, code: str) -> Fraction:
        bet, hand = parse_bet(code), view.hand or ()
        held = sum(card[0] == bet.rank for card in hand)
        return hit_chance(bet.tokens, held, len(hand), view.cards_in_play - len(hand))

    def showdown(
        self, deal: Deal, bids: Sequence[PlacedBid], health: Sequence[int | None]
    ) -> Shootout:
        return fire(deal, bids, health)

    def lives(self, standing: Standing) -> int:
        return standing.health or 0

    def _read_english(self, words: Sequence[Word]) -> list[str]:
        return [str(bet) for bet in bets.readings(words)]

    def _first_standing(self) -> Standing:
        return Standing(cards=ROUNDS, health=self.rules["health"])

    def _raises(self, view: SeatView) -> list[str]:
        old = view.standing_bid
        return [code for code, bet in BETS.items() if old is None or bet > parse_bet(old.code)]

    def _check_raise(self, view: SeatView, code: str) -> None:
        new = parse_bet(code)
        if view.standing_bid and new <= (old := parse_bet(view.standing_bid.code)):
            sentence = _(
                "%(new)s does not beat %(old)s. A raise is more tokens on the same rank, or any "
                "bet on a higher rank. Aces are lowest."
            )
            raise IllegalMove(capitalised(sentence % {"new": new.words, "old": old.words}))

    def _why_no_call(self, view: SeatView) -> str | None:
        if len(view.bids) < 2 and self._raises(view):
            return _("You cannot draw until both of you have bet.")
        return None

    def _settle_call(self, state: State, called: ShownRound, caller: int) -> Step:
        result = RoundResult(Ending.CALL, caller)
        for shot in fire(called.deal, called.bids, [seat.health for seat in state.seats]).shots:
            hit = replace(state.seats[shot.target], health=shot.target_health)
            state = state.with_seat(shot.target, hit)
        health = [self.lives(seat) for seat in state.seats]
        if 0 in health:
            dead = health.index(0)
            return Step(self._put_out(state, dead, Outcome.KILL), replace(result, went_out=dead))
        if state.round_number == ROUNDS:
            return Step(state.finished(Outcome.HEALTH, dict(enumerate(health))), result)
        opener = 1 - called.bids[0].seat if health[0] == health[1] else health.index(min(health))
        fewer_cards = tuple(replace(seat, cards=seat.cards - 1) for seat in state.seats)
        return Step(replace(state, seats=fewer_cards).next_round(opener), result)
