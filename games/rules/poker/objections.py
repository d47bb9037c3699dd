"""The sentences that say why a bid is not allowed."""

from games.rules.language import Phrases, gettext_lazy, ngettext, pgettext_lazy
from games.rules.language import gettext as _
from games.rules.phrasing import capitalised
from games.rules.poker.bids import Bid, all_bids, deck_can_make
from games.rules.poker.odds import probability
from games.rules.poker.order import beats
from games.rules.poker.phrases import SHAPES, family_key
from games.rules.poker.words import shape, words

# The families that come in several sizes.
_TOO_SMALL = Phrases(
    {
        # Translators: As in "A straight needs seven cards to beat a five-card flush."
        "straight": gettext_lazy("A straight needs %(cards)s to beat %(old)s."),
        "flush": gettext_lazy("A flush needs %(cards)s to beat %(old)s."),
        "full-house": gettext_lazy("A full house needs %(cards)s to beat %(old)s."),
        # Translators: As in "It takes six of a kind to beat a nine-card straight."
        "four-or-more": gettext_lazy("It takes %(hand)s to beat %(old)s."),
        "straight-flush": gettext_lazy("A straight flush needs %(cards)s to beat %(old)s."),
    }
)
_CARDS = Phrases(
    {
        5: pgettext_lazy("a hand needs", "five cards"),
        6: pgettext_lazy("a hand needs", "six cards"),
        7: pgettext_lazy("a hand needs", "seven cards"),
        8: pgettext_lazy("a hand needs", "eight cards"),
        9: pgettext_lazy("a hand needs", "nine cards"),
        10: pgettext_lazy("a hand needs", "ten cards"),
        11: pgettext_lazy("a hand needs", "eleven cards"),
        12: pgettext_lazy("a hand needs", "twelve cards"),
        13: pgettext_lazy("a hand needs", "thirteen cards"),
        14: pgettext_lazy("a hand needs", "fourteen cards"),
        15: pgettext_lazy("a hand needs", "fifteen cards"),
        16: pgettext_lazy("a hand needs", "sixteen cards"),
    }
)


def why_unavailable(bid: Bid, cards_in_play: int, wild_twos: bool) -> str | None:
    if wild_twos and bid.names_twos:
        return _("Twos are wild, so you cannot bid twos.")
    if not deck_can_make(bid, wild_twos):
        if wild_twos:
            return _("Even the whole deck cannot make %(bid)s.") % {"bid": words(bid)}
        return _("Even the whole deck cannot make %(bid)s without wilds.") % {"bid": words(bid)}
    if bid.size > cards_in_play:
        return ngettext(
            "That bid takes %(count)d card, and only %(in_play)d are in play.",
            "That bid takes %(count)d cards, and only %(in_play)d are in play.",
            bid.size,
        ) % {"count": bid.size, "in_play": cards_in_play}
    return None


def why_no_classic_raise(new: Bid, old: Bid, wild_twos: bool) -> str:
    family = family_key(new)
    sizes_that_would = (
        bid.size
        for bid in all_bids(wild_twos=wild_twos)
        if family_key(bid) == family and beats(bid, old)
    )
    needed = min(sizes_that_would, default=0)
    if needed <= new.size:
        # Translators: A bid has one form wherever it stands. If your grammar wants another case,
        # put it in quotation marks, here and in every sentence that takes a bid.
        sentence = _("%(new)s does not beat %(old)s.")
        return capitalised(sentence % {"new": words(new), "old": words(old)})
    target = words(old) if family == family_key(old) else shape(old)
    return _TOO_SMALL[family] % {
        "cards": _CARDS[needed],
        "hand": SHAPES[family, needed],
        "old": target,
    }


def why_no_odds_raise(new: Bid, old: Bid, cards_in_play: int, wild_twos: bool) -> str:
    new_chance, old_chance = (
        probability(bid, cards_in_play=cards_in_play, wild_twos=wild_twos) for bid in (new, old)
    )
    if new == old:
        sentence = _("%(new)s is the bid already. Raise it or call.")
    elif new_chance == old_chance:
        sentence = _("%(new)s is just as likely as %(old)s, but ranks lower.")
    else:
        sentence = ngettext(
            "With %(count)d card in play, %(new)s is more likely than %(old)s. "
            "At true odds, a raise has to be less likely.",
            "With %(count)d cards in play, %(new)s is more likely than %(old)s. "
            "At true odds, a raise has to be less likely.",
            cards_in_play,
        )
    return capitalised(sentence % {"new": words(new), "old": words(old), "count": cards_in_play})
