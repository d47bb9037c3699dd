"""The bets on the hearts track."""

from typing import NamedTuple

from games.rules.cards import RANK_NAMES, RANK_PLURALS
from games.rules.english import NUMBERS, quoted
from games.rules.errors import IllegalMove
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
        names = RANK_NAMES if self.tokens == 1 else RANK_PLURALS
        return f"{NUMBERS[self.tokens]} {names[self.rank]}"


BETS = {str(bet): bet for bet in (Bet(at, n) for at in range(len(TRACK)) for n in TOKENS)}


def parse_bet(code: str) -> Bet:
    if code not in BETS:
        raise IllegalMove(
            f"{quoted(code)} is not a bet. A bet puts 1 to 3 tokens on one of the ranks "
            f"{''.join(TRACK)}, as in 2x8."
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
        raise IllegalMove("A bet puts 1 to 3 tokens on one rank. Try “two eights” or “88”.")
    return list(dict.fromkeys(bets))
