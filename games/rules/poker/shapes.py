"""What a poker hand is called without its ranks and suit."""

from games.rules.lazy_text import gettext_lazy as _
from games.rules.lazy_text import pgettext_lazy
from games.rules.poker.bids import Bid

# Lowest first, by their keys in the picker.
FAMILIES = {
    "high-card": pgettext_lazy("family of poker hands", "high card"),
    "pair": pgettext_lazy("family of poker hands", "pair"),
    "two-pair": pgettext_lazy("family of poker hands", "two pair"),
    "three-of-a-kind": pgettext_lazy("family of poker hands", "three of a kind"),
    "straight": pgettext_lazy("family of poker hands", "straight"),
    "flush": pgettext_lazy("family of poker hands", "flush"),
    "full-house": pgettext_lazy("family of poker hands", "full house"),
    "four-or-more": pgettext_lazy("family of poker hands", "four or more"),
    "straight-flush": pgettext_lazy("family of poker hands", "straight flush"),
}

# By family and size.
SHAPES = {
    ("high-card", 1): _("a high card"),
    ("pair", 2): _("a pair"),
    ("two-pair", 4): _("two pair"),
    ("three-of-a-kind", 3): _("three of a kind"),
    ("four-or-more", 4): _("four of a kind"),
    ("four-or-more", 5): _("five of a kind"),
    ("four-or-more", 6): _("six of a kind"),
    ("four-or-more", 7): _("seven of a kind"),
    ("four-or-more", 8): _("eight of a kind"),
    ("straight", 5): _("a five-card straight"),
    ("straight", 6): _("a six-card straight"),
    ("straight", 7): _("a seven-card straight"),
    ("straight", 8): _("an eight-card straight"),
    ("straight", 9): _("a nine-card straight"),
    ("straight", 10): _("a ten-card straight"),
    ("straight", 11): _("an eleven-card straight"),
    ("straight", 12): _("a twelve-card straight"),
    ("straight", 13): _("a thirteen-card straight"),
    ("flush", 5): _("a five-card flush"),
    ("flush", 6): _("a six-card flush"),
    ("flush", 7): _("a seven-card flush"),
    ("flush", 8): _("an eight-card flush"),
    ("flush", 9): _("a nine-card flush"),
    ("flush", 10): _("a ten-card flush"),
    ("flush", 11): _("an eleven-card flush"),
    ("flush", 12): _("a twelve-card flush"),
    ("flush", 13): _("a thirteen-card flush"),
    ("flush", 14): _("a fourteen-card flush"),
    ("flush", 15): _("a fifteen-card flush"),
    ("flush", 16): _("a sixteen-card flush"),
    ("full-house", 5): _("a five-card full house"),
    ("full-house", 6): _("a six-card full house"),
    ("full-house", 7): _("a seven-card full house"),
    ("full-house", 8): _("an eight-card full house"),
    ("full-house", 9): _("a nine-card full house"),
    ("full-house", 10): _("a ten-card full house"),
    ("full-house", 11): _("an eleven-card full house"),
    ("full-house", 12): _("a twelve-card full house"),
    ("straight-flush", 5): _("a five-card straight flush"),
    ("straight-flush", 6): _("a six-card straight flush"),
    ("straight-flush", 7): _("a seven-card straight flush"),
    ("straight-flush", 8): _("an eight-card straight flush"),
    ("straight-flush", 9): _("a nine-card straight flush"),
    ("straight-flush", 10): _("a ten-card straight flush"),
    ("straight-flush", 11): _("an eleven-card straight flush"),
    ("straight-flush", 12): _("a twelve-card straight flush"),
    ("straight-flush", 13): _("a thirteen-card straight flush"),
}

FAMILY_KEYS = tuple(FAMILIES)


def family_key(bid: Bid) -> str:
    """The family in any language, with the two sorts of top hand told apart."""
    return FAMILY_KEYS[bid.family + bid.is_straight_flush]
