"""Bids as the picker offers them."""

from functools import cache

from games.rules.card_phrases import SUITS_ALOUD
from games.rules.cards import RANKS, SUIT_SYMBOLS, SUITS, rank_index
from games.rules.game import Choice
from games.rules.language import Phrase, ngettext_lazy, pgettext_lazy
from games.rules.language import gettext_lazy as _
from games.rules.poker.bids import Bid, Need, parse_bid
from games.rules.poker.phrases import FAMILIES, FAMILY_KEYS, SHAPES, family_key

_WHICH_FAMILY = _("Choose a hand")
_HOW_MANY_CARDS = _("How many cards?")
_HOW_MANY_OF_A_RANK = _("How many?")
_HOW_MANY_OF_EACH = _("How many of each?")
_WHICH_RUN = _("Which run?")
_WHICH_SUIT = _("Which suit?")
# Translators: On a small button, as in "10 to A".
_RUN = pgettext_lazy("run of cards", "%(first)s to %(last)s")
# Translators: On a small button, as in "♥ hearts".
_SUIT = _("%(symbol)s %(suit)s")
# By the size of the group.
_WHICH_RANK = {
    1: _("Which card?"),
    2: _("two of which rank?"),
    3: _("three of which rank?"),
    4: _("four of which rank?"),
    5: _("five of which rank?"),
    6: _("six of which rank?"),
    7: _("seven of which rank?"),
    8: _("eight of which rank?"),
}

_WHICH_HIGHER_RANK = {
    2: _("two of which rank (the higher)?"),
    3: _("three of which rank (the higher)?"),
    4: _("four of which rank (the higher)?"),
    5: _("five of which rank (the higher)?"),
    6: _("six of which rank (the higher)?"),
}

_WHICH_SECOND_RANK = {
    2: _("And two of which?"),
    3: _("And three of which?"),
    4: _("And four of which?"),
    5: _("And five of which?"),
    6: _("And six of which?"),
}


@cache
def choices(code: str) -> tuple[Choice, ...]:
    """Family, then size, then ranks and suit."""
    bid = parse_bid(code)
    key = family_key(bid)
    family = Choice(_WHICH_FAMILY, key, FAMILIES[key], FAMILY_KEYS.index(key))
    return (family, *(_group_choices(bid) if bid.is_groups else _run_or_flush_choices(bid)))


def _run_or_flush_choices(bid: Bid) -> list[Choice]:
    first, last = bid.needs[0], bid.needs[-1]
    cards = ngettext_lazy("%(count)d card", "%(count)d cards", bid.size)
    path = [Choice(_HOW_MANY_CARDS, str(bid.size), cards, bid.size)]
    if first.rank and last.rank:
        run = _RUN % {"first": rank_index(first.rank), "last": rank_index(last.rank)}
        path.append(Choice(_WHICH_RUN, last.rank, run, RANKS.index(last.rank)))
    if suit := last.suit:
        label = _SUIT % {"symbol": SUIT_SYMBOLS[suit], "suit": SUITS_ALOUD[suit]}
        path.append(Choice(_WHICH_SUIT, suit, label, SUITS.index(suit)))
    return path


def _group_choices(bid: Bid) -> list[Choice]:
    first = bid.needs[0]
    if len(bid.needs) == 1:
        shape = SHAPES[family_key(bid), bid.size]
        size = Choice(_HOW_MANY_OF_A_RANK, str(bid.size), shape, bid.size)
        ranks = [_rank_choice(_WHICH_RANK[first.size], first)]
    else:
        second = bid.needs[1]
        key, label = f"{first.size}{second.size}", f"{first.size} + {second.size}"
        size = Choice(_HOW_MANY_OF_EACH, key, label, bid.size * 10 + first.size)
        questions = _WHICH_HIGHER_RANK if first.size == second.size else _WHICH_RANK
        ranks = [
            _rank_choice(questions[first.size], first),
            _rank_choice(_WHICH_SECOND_RANK[second.size], second),
        ]
    return [size, *ranks] if bid.weight else ranks


def _rank_choice(question: Phrase, need: Need) -> Choice:
    rank = str(need.rank)
    return Choice(question, rank, rank_index(rank), RANKS.index(rank))
