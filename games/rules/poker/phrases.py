"""Poker hands as whole messages, so that any language can inflect them."""

from games.rules.language import Phrases, pgettext_lazy
from games.rules.language import gettext_lazy as _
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


HIGH_CARDS = Phrases(
    {
        # Translators: This and those like it are bids, that one such card is in play.
        "2": _("two high"),
        "3": _("three high"),
        "4": _("four high"),
        "5": _("five high"),
        "6": _("six high"),
        "7": _("seven high"),
        "8": _("eight high"),
        "9": _("nine high"),
        "T": _("ten high"),
        "J": _("jack high"),
        "Q": _("queen high"),
        "K": _("king high"),
        "A": _("ace high"),
    }
)

# By size and suit.
FLUSHES = Phrases(
    {
        (5, "C"): _("a five-card flush in clubs"),
        (5, "D"): _("a five-card flush in diamonds"),
        (5, "H"): _("a five-card flush in hearts"),
        (5, "S"): _("a five-card flush in spades"),
        (6, "C"): _("a six-card flush in clubs"),
        (6, "D"): _("a six-card flush in diamonds"),
        (6, "H"): _("a six-card flush in hearts"),
        (6, "S"): _("a six-card flush in spades"),
        (7, "C"): _("a seven-card flush in clubs"),
        (7, "D"): _("a seven-card flush in diamonds"),
        (7, "H"): _("a seven-card flush in hearts"),
        (7, "S"): _("a seven-card flush in spades"),
        (8, "C"): _("an eight-card flush in clubs"),
        (8, "D"): _("an eight-card flush in diamonds"),
        (8, "H"): _("an eight-card flush in hearts"),
        (8, "S"): _("an eight-card flush in spades"),
        (9, "C"): _("a nine-card flush in clubs"),
        (9, "D"): _("a nine-card flush in diamonds"),
        (9, "H"): _("a nine-card flush in hearts"),
        (9, "S"): _("a nine-card flush in spades"),
        (10, "C"): _("a ten-card flush in clubs"),
        (10, "D"): _("a ten-card flush in diamonds"),
        (10, "H"): _("a ten-card flush in hearts"),
        (10, "S"): _("a ten-card flush in spades"),
        (11, "C"): _("an eleven-card flush in clubs"),
        (11, "D"): _("an eleven-card flush in diamonds"),
        (11, "H"): _("an eleven-card flush in hearts"),
        (11, "S"): _("an eleven-card flush in spades"),
        (12, "C"): _("a twelve-card flush in clubs"),
        (12, "D"): _("a twelve-card flush in diamonds"),
        (12, "H"): _("a twelve-card flush in hearts"),
        (12, "S"): _("a twelve-card flush in spades"),
        (13, "C"): _("a thirteen-card flush in clubs"),
        (13, "D"): _("a thirteen-card flush in diamonds"),
        (13, "H"): _("a thirteen-card flush in hearts"),
        (13, "S"): _("a thirteen-card flush in spades"),
        (14, "C"): _("a fourteen-card flush in clubs"),
        (14, "D"): _("a fourteen-card flush in diamonds"),
        (14, "H"): _("a fourteen-card flush in hearts"),
        (14, "S"): _("a fourteen-card flush in spades"),
        (15, "C"): _("a fifteen-card flush in clubs"),
        (15, "D"): _("a fifteen-card flush in diamonds"),
        (15, "H"): _("a fifteen-card flush in hearts"),
        (15, "S"): _("a fifteen-card flush in spades"),
        (16, "C"): _("a sixteen-card flush in clubs"),
        (16, "D"): _("a sixteen-card flush in diamonds"),
        (16, "H"): _("a sixteen-card flush in hearts"),
        (16, "S"): _("a sixteen-card flush in spades"),
    }
)

# By size, and the suit of a straight flush.
RUNS = Phrases(
    {
        (5, None): _("a five-card straight"),
        (6, None): _("a six-card straight"),
        (7, None): _("a seven-card straight"),
        (8, None): _("an eight-card straight"),
        (9, None): _("a nine-card straight"),
        (10, None): _("a ten-card straight"),
        (11, None): _("an eleven-card straight"),
        (12, None): _("a twelve-card straight"),
        (13, None): _("a thirteen-card straight"),
        (5, "C"): _("a five-card straight flush in clubs"),
        (5, "D"): _("a five-card straight flush in diamonds"),
        (5, "H"): _("a five-card straight flush in hearts"),
        (5, "S"): _("a five-card straight flush in spades"),
        (6, "C"): _("a six-card straight flush in clubs"),
        (6, "D"): _("a six-card straight flush in diamonds"),
        (6, "H"): _("a six-card straight flush in hearts"),
        (6, "S"): _("a six-card straight flush in spades"),
        (7, "C"): _("a seven-card straight flush in clubs"),
        (7, "D"): _("a seven-card straight flush in diamonds"),
        (7, "H"): _("a seven-card straight flush in hearts"),
        (7, "S"): _("a seven-card straight flush in spades"),
        (8, "C"): _("an eight-card straight flush in clubs"),
        (8, "D"): _("an eight-card straight flush in diamonds"),
        (8, "H"): _("an eight-card straight flush in hearts"),
        (8, "S"): _("an eight-card straight flush in spades"),
        (9, "C"): _("a nine-card straight flush in clubs"),
        (9, "D"): _("a nine-card straight flush in diamonds"),
        (9, "H"): _("a nine-card straight flush in hearts"),
        (9, "S"): _("a nine-card straight flush in spades"),
        (10, "C"): _("a ten-card straight flush in clubs"),
        (10, "D"): _("a ten-card straight flush in diamonds"),
        (10, "H"): _("a ten-card straight flush in hearts"),
        (10, "S"): _("a ten-card straight flush in spades"),
        (11, "C"): _("an eleven-card straight flush in clubs"),
        (11, "D"): _("an eleven-card straight flush in diamonds"),
        (11, "H"): _("an eleven-card straight flush in hearts"),
        (11, "S"): _("an eleven-card straight flush in spades"),
        (12, "C"): _("a twelve-card straight flush in clubs"),
        (12, "D"): _("a twelve-card straight flush in diamonds"),
        (12, "H"): _("a twelve-card straight flush in hearts"),
        (12, "S"): _("a twelve-card straight flush in spades"),
        (13, "C"): _("a thirteen-card straight flush in clubs"),
        (13, "D"): _("a thirteen-card straight flush in diamonds"),
        (13, "H"): _("a thirteen-card straight flush in hearts"),
        (13, "S"): _("a thirteen-card straight flush in spades"),
    }
)

RUN_STARTS = Phrases(
    {
        "2": pgettext_lazy("a run starts from", "two"),
        "3": pgettext_lazy("a run starts from", "three"),
        "4": pgettext_lazy("a run starts from", "four"),
        "5": pgettext_lazy("a run starts from", "five"),
        "6": pgettext_lazy("a run starts from", "six"),
        "7": pgettext_lazy("a run starts from", "seven"),
        "8": pgettext_lazy("a run starts from", "eight"),
        "9": pgettext_lazy("a run starts from", "nine"),
        "T": pgettext_lazy("a run starts from", "ten"),
        "J": pgettext_lazy("a run starts from", "jack"),
        "Q": pgettext_lazy("a run starts from", "queen"),
        "K": pgettext_lazy("a run starts from", "king"),
        "A": pgettext_lazy("a run starts from", "ace"),
    }
)

RUN_ENDS = Phrases(
    {
        "2": pgettext_lazy("a run goes up to", "two"),
        "3": pgettext_lazy("a run goes up to", "three"),
        "4": pgettext_lazy("a run goes up to", "four"),
        "5": pgettext_lazy("a run goes up to", "five"),
        "6": pgettext_lazy("a run goes up to", "six"),
        "7": pgettext_lazy("a run goes up to", "seven"),
        "8": pgettext_lazy("a run goes up to", "eight"),
        "9": pgettext_lazy("a run goes up to", "nine"),
        "T": pgettext_lazy("a run goes up to", "ten"),
        "J": pgettext_lazy("a run goes up to", "jack"),
        "Q": pgettext_lazy("a run goes up to", "queen"),
        "K": pgettext_lazy("a run goes up to", "king"),
        "A": pgettext_lazy("a run goes up to", "ace"),
    }
)
