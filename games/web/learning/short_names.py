"""Names many poker bids of one shape in little room."""

from collections.abc import Sequence
from itertools import groupby

from django.utils.translation import gettext as _

from games.rules.cards import RANKS, rank_index
from games.rules.poker.bids import Bid
from games.rules.poker.words import choices


def short_names(bids: Sequence[Bid]) -> str:
    """Only the ranks and suits: "3, 4, A", "K with 7" or "5 to 9, 6 to 10"."""
    if not bids[0].is_groups:
        # The picker's first two questions are the family and the size.
        labels = (" ".join(choice.label for choice in choices(str(bid))[2:]) for bid in bids)
        return ", ".join(label.replace(" ", "\N{NO-BREAK SPACE}") for label in labels)
    if len(bids[0].needs) == 1:
        return _last_ranks(bids)
    by_first_rank = groupby(bids, lambda bid: str(bid.needs[0].rank))
    return "; ".join(
        _("%(rank)s with %(others)s")
        % {"rank": rank_index(rank), "others": _last_ranks(list(group))}
        for rank, group in by_first_rank
    )


def _last_ranks(bids: Sequence[Bid]) -> str:
    ranks = [str(bid.needs[-1].rank) for bid in bids]
    parts = []
    for _step, group in groupby(ranks, lambda rank: RANKS.index(rank) - ranks.index(rank)):
        run = [rank_index(rank) for rank in group]
        parts += [f"{run[0]}\N{EN DASH}{run[-1]}"] if len(run) > 2 else run
    return ", ".join(parts)
