"""What `{% load table %}` gives: the tags of this package, and filters written elsewhere."""

from django import template

from accounts.names import spelled_out
from games.engine.clocks import in_words
from games.rules.cards import rank_index
from games.rules.catalogue import variant_name
from games.web.table.clock_notes import in_full
from games.web.tags import (
    bids,
    cards,
    catalogue,
    clocks,
    felt,
    length,
    picking,
    player_links,
    seats,
    showdowns,
    stack,
)
from games.web.tags.chances import in_per_cent
from games.web.tags.name_marks import marked, some_marked
from liars.lib.markdown import as_html

register = template.Library()
register.filter("marked", marked)
register.filter("some_marked", some_marked)
register.filter("spelled_out", spelled_out)
register.filter("markdown", as_html)
register.filter("chance", in_per_cent)
register.filter("duration", in_words)
register.filter("moment", in_full)
register.filter("variant", variant_name)
register.filter("rank_index", rank_index)

for part in (
    bids,
    cards,
    catalogue,
    clocks,
    felt,
    length,
    player_links,
    picking,
    seats,
    showdowns,
    stack,
):
    register.filters |= part.register.filters
    register.tags |= part.register.tags
