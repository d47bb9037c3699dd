"""The bets on the hearts track: their codes, their odds and how the picker offers them."""

from fractions import Fraction
from math import comb
from typing import NamedTuple

from games.rules.card_phrases import GROUPS_ALOUD
from games.rules.cards import rank_index
from games.rules.errors import IllegalMove
from games.rules.game import Choice
from games.rules.language import gettext as _
from games.rules.language import gettext_lazy, ngettext_lazy
from games.rules.phrasing import quoted
from games.rules.typed_bids import groups, normalised, terms

TRACK = tuple("A23456789TJQK")
TOKENS = range(1, 4)
# Of each rank in the deck.
COPIES = 3


class Bet(NamedTuple):
    """Bets compare as the rules rank them: by place on the track, then by tokens."""

    position: int
    tokens: int

    def __str__(self) -> str:
        return f"{self.tokens}x{self.rank}"

    @property
    def rank(self) -> str:
        return TRACK[self.position]

    @property
    def words(self) -> str:
        return GROUPS_ALOUD[self.tokens, self.rank]


BETS = {str(bet): bet for bet in (Bet(at, n) for at in range(len(TRACK)) for n in TOKENS)}


def parse_bet(code: str) -> Bet:
    if code not in BETS:
        raise IllegalMove(
            _(
                "%(typed)s is not a bet. A bet puts 1 to 3 tokens on one of the ranks "
                "A23456789TJQK, as in 2x8."
            )
            % {"typed": quoted(code)}
        )
    return BETS[code]


def readings(text: str) -> list[Bet]:
    """The bets that a typed text may mean."""
    found = terms([word for word in normalised(text).split() if word not in ("token", "tokens")])
    bets = [
        Bet(TRACK.index(rank), tokens)
        for size, rank in groups(found)
        for tokens in TOKENS
        if size in (None, tokens)
    ]
    if not bets:
        # Translators: An example must be a bet just as you word it, or stay as it is in English.
        raise IllegalMove(_("A bet puts 1 to 3 tokens on one rank. Try “two eights” or “88”."))
    return list(dict.fromkeys(bets))


def hit_chance(tokens: int, held: int, seen: int, hidden: int) -> Fraction:
    """For one who has `held` of the rank among the cards `seen`, with so many still `hidden`."""
    unseen, outs = COPIES * len(TRACK) - seen, COPIES - held
    hits = sum(
        comb(outs, found) * comb(unseen - outs, hidden - found)
        for found in range(max(0, tokens - held), min(outs, hidden) + 1)
    )
    return Fraction(hits, comb(unseen, hidden))


_HOW_MANY = {
    "A": gettext_lazy("How many aces?"),
    "2": gettext_lazy("How many twos?"),
    "3": gettext_lazy("How many threes?"),
    "4": gettext_lazy("How many fours?"),
    "5": gettext_lazy("How many fives?"),
    "6": gettext_lazy("How many sixes?"),
    "7": gettext_lazy("How many sevens?"),
    "8": gettext_lazy("How many eights?"),
    "9": gettext_lazy("How many nines?"),
    "T": gettext_lazy("How many tens?"),
    "J": gettext_lazy("How many jacks?"),
    "Q": gettext_lazy("How many queens?"),
    "K": gettext_lazy("How many kings?"),
}


def choices(bet: Bet) -> tuple[Choice, ...]:
    tokens = ngettext_lazy("%(count)d token", "%(count)d tokens", bet.tokens)
    return (
        Choice(gettext_lazy("Choose a rank"), bet.rank, rank_index(bet.rank), bet.position),
        Choice(_HOW_MANY[bet.rank], str(bet.tokens), tokens, bet.tokens),
    )
