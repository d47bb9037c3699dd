"""Bets as the picker offers them."""

from games.rules.cards import rank_index
from games.rules.duel.bets import Bet
from games.rules.game import Choice
from games.rules.lazy_text import gettext_lazy as _
from games.rules.lazy_text import ngettext_lazy

_HOW_MANY = {
    "A": _("How many aces?"),
    "2": _("How many twos?"),
    "3": _("How many threes?"),
    "4": _("How many fours?"),
    "5": _("How many fives?"),
    "6": _("How many sixes?"),
    "7": _("How many sevens?"),
    "8": _("How many eights?"),
    "9": _("How many nines?"),
    "T": _("How many tens?"),
    "J": _("How many jacks?"),
    "Q": _("How many queens?"),
    "K": _("How many kings?"),
}


def choices(bet: Bet) -> tuple[Choice, ...]:
    tokens = ngettext_lazy("%(count)d token", "%(count)d tokens", bet.tokens)
    return (
        Choice(_("Choose a rank"), bet.rank, rank_index(bet.rank), bet.position),
        Choice(_HOW_MANY[bet.rank], str(bet.tokens), tokens, bet.tokens),
    )
