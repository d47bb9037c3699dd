"""Bids as they are said at the table."""

from games.rules.card_phrases import GROUPS_ALOUD
from games.rules.language import pgettext
from games.rules.poker.bids import Bid, Family
from games.rules.poker.phrases import (
    FAMILIES,
    FLUSHES,
    HIGH_CARDS,
    RUN_ENDS,
    RUN_STARTS,
    RUNS,
    SHAPES,
    family_key,
)


def family_name(bid: Bid) -> str:
    return str(FAMILIES[family_key(bid)])


def shape(bid: Bid) -> str:
    """The bid without its ranks and suit: "a five-card flush", "six of a kind"."""
    return str(SHAPES[family_key(bid), bid.size])


def words(bid: Bid) -> str:
    first, last = bid.needs[0], bid.needs[-1]
    if bid.family is Family.HIGH_CARD:
        return HIGH_CARDS[str(first.rank)]
    if bid.family is Family.FLUSH:
        return FLUSHES[bid.size, str(last.suit)]
    if not bid.is_groups:
        # Translators: As in "a five-card straight, five to nine". The two ranks have the contexts
        # "a run starts from" and "a run goes up to", and are used nowhere else.
        return pgettext("bid", "%(hand)s, %(first)s to %(last)s") % {
            "hand": RUNS[bid.size, last.suit],
            "first": RUN_STARTS[str(first.rank)],
            "last": RUN_ENDS[str(last.rank)],
        }
    groups = [GROUPS_ALOUD[need.size, str(need.rank)] for need in bid.needs]
    if len(groups) == 1:
        return groups[0]
    # Translators: As in "three kings and two sevens".
    return pgettext("bid", "%(first)s and %(second)s") % {"first": groups[0], "second": groups[1]}
