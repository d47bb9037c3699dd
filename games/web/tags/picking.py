"""The picker's buttons, and what its scripts are given."""

import json
import threading

from django import template
from django.utils.html import format_html, json_script
from django.utils.translation import gettext as _

from games.engine.bots.orders import prospects
from games.rules.game import Game
from games.rules.state import SeatView
from games.web.table import bid_tree
from games.web.table.bid_tree import BidTree
from games.web.table.packed_tree import packed
from games.web.table.picker_steps import Option
from games.web.tags.bids import as_cards

register = template.Library()

_scripts: dict[BidTree, str] = {}
# After a process's first deal, every phone at the table asks at once. One packs, and the rest wait.
_packing = threading.Lock()


@register.filter
def as_button(option: Option, game: Game) -> str:
    """A rank is drawn as a card itself. Any other answer that completes a bid pictures it."""
    cards = as_cards(option.code, game) if option.code and not option.is_rank else ""
    if not option.pick:
        button = "<button disabled>{}<span>{}</span> <small>{}</small></button>"
        return format_html(button, cards, option.label, _("no raise"))
    return format_html(
        '<button class="{}" name="pick" value="{}">{}<span>{}</span>{}</button>',
        "rank" if option.is_rank else "",
        option.pick,
        cards,
        option.label,
        option.chance and format_html(' <small class="chance">{}</small>', option.chance),
    )


@register.filter
def tree_script(game: Game) -> str:
    with _packing:
        tree = bid_tree.of(game)
        if tree not in _scripts:
            _scripts[tree] = json_script(packed(game, tree), "bid-tree")
        return _scripts[tree]


@register.filter
def bids_for_an_order(round: SeatView, game: Game) -> str:
    """For each of its two boxes, the bids that can still come up."""
    tree, ahead = bid_tree.of(game), prospects(game, round)
    offered = {"call_from": ahead.faced, "raise_to": ahead.raises}
    return json.dumps({box: bid_tree.in_hex(tree.flags(bids)) for box, bids in offered.items()})
