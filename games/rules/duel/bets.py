"""The bets on the hearts track."""

from typing import NamedTuple

from games.rules.card_phrases import GROUPS_ALOUD
from games.rules.errors import IllegalMove
from games.rules.language import gettext as _
from games.rules.phrasing import quoted
from games.rules.terms import groups, normalised, terms

TRACK = tuple("A23456789TJQK")
TOKENS = range(1, 4)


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
