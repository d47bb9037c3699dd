"""The bets on the hearts track: their codes, their odds and how the picker offers them."""

from collections.abc import Sequence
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
from games.rules.typed_bids import Group, Word, groups
from games.rules.vocabulary import NUMBER, PLURAL, RANK

TRACK = tuple("A23456789TJQK")
TOKENS = range(1, 4)
# Of each rank in the deck.
COPIES = 3

_TOKENS = "(?:tokens?|coins?|chips?|shots?|counters?|bullets?(?= (?:on|at) ))"
# Not translated: it is what is read.
_ON = "(?:on to|onto|on|at|to|DASH)"
# Not translated: it is what is read.
JARGON = {
    "fire|shoot|bang": "call",
    f"an?(?= {_TOKENS} )": "one",
    f"({NUMBER}) {_TOKENS}": r"TIMES:\1",
    # The rank that the tokens go on is no count, but the two of "I bet on two eights" is.
    f"{_ON} (?:the |an? )?({RANK})(?! (?:{RANK}|{PLURAL}) )": r"\1s",
    f"{_ON}|{_TOKENS}": "",
}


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


def readings(words: Sequence[Word]) -> list[Bet]:
    """Every bet that the words fit, lowest first."""
    match words:
        case []:
            return []
        case [Word(rank=str(rank), suit=None)]:
            meant = [Group(None, rank)]
        case [Word(key="times", size=int(size))]:
            meant = [Group(size, rank) for rank in TRACK]
        case _ if any(word.is_card and word.suit for word in words):
            meant = []
        case _:
            meant = groups(words, COPIES)
    bets = [bet for bet in BETS.values() if {(bet.tokens, bet.rank), (None, bet.rank)} & {*meant}]
    if not bets:
        # Translators: An example must be a bet just as you word it, or stay as it is in English.
        raise IllegalMove(_("A bet puts 1 to 3 tokens on one rank. Try “two eights” or “88”."))
    return bets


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
