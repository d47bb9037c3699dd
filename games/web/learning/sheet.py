"""Sets thousands of poker bids out as a few dozen rows."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.cards import RANKS, Card, rank_index
from games.rules.errors import IllegalMove
from games.rules.poker import objections, parse_bid, words
from games.rules.poker.bids import Bid, Family
from games.rules.poker.game import Poker
from games.rules.poker.picking import choices
from games.web.learning.upsets import Odds, odds_by_shape, shape_of, widest_upsets

_EXAMPLES = 3


class OddsColumn(NamedTuple):
    """The odds from one point of view."""

    title: str
    shapes: list[list[Odds]]

    @property
    def upset_count(self) -> int:
        return sum(bool(odds.upsets) for shape in self.shapes for odds in shape)

    @property
    def examples(self) -> list[Odds]:
        return widest_upsets(self.shapes)[:_EXAMPLES]


class Cell(NamedTuple):
    """One shape in one column."""

    best: Odds
    varies: bool
    upset_count: int


class Tier(NamedTuple):
    """Bids of one shape that read alike in every column."""

    names: str
    odds: tuple[Odds, ...]


@dataclass(frozen=True)
class ShapeRow:
    key: str
    title: str
    bid_count: int
    cells: list[Cell]
    tiers: list[Tier]

    @property
    def bar(self) -> str:
        return f"{float(self.cells[-1].best.chance):.1%}"


class Sheet:
    def __init__(self, game: Poker, known: Collection[Card], cards_in_play: int) -> None:
        self.game, self.cards_in_play = game, cards_in_play
        views: list[tuple[str, Collection[Card]]] = [(_("Public odds"), ())]
        if known:
            views.append((_("With your cards"), known))
        self.columns = [
            OddsColumn(title, odds_by_shape(cards, cards_in_play, game.wild_twos))
            for title, cards in views
        ]
        self._shapes = list(zip(*(column.shapes for column in self.columns), strict=True))
        self.rows = [_row(shape) for shape in self._shapes]
        self.bid_count = sum(row.bid_count for row in self.rows)

    def look_up(self, text: str) -> list[list[tuple[str, Odds]]]:
        """Each bid that the text may mean, likeliest first, with its odds under each title."""
        codes = self.game.read(text).moves
        meant = set(codes)
        found = [
            odds
            for shape in self._shapes
            for odds in zip(*shape, strict=True)
            if str(odds[0].bid) in meant
        ]
        if not found:
            bid, wild_twos = parse_bid(codes[0]), self.game.wild_twos
            raise IllegalMove(objections.why_unavailable(bid, self.cards_in_play, wild_twos))
        found.sort(key=lambda odds: odds[-1].chance, reverse=True)
        titles = [column.title for column in self.columns]
        return [list(zip(titles, odds, strict=True)) for odds in found]


def _row(columns: Sequence[list[Odds]]) -> ShapeRow:
    alike = defaultdict(list)
    for odds in zip(*columns, strict=True):
        # Two integers hash far faster than their fraction.
        alike[*((each.chance.as_integer_ratio(), not each.upsets) for each in odds)].append(odds)
    tiers = [
        Tier(short_names([odds[0].bid for odds in group]), group[0]) for group in alike.values()
    ]
    tiers.sort(key=lambda tier: tier.odds[-1].chance, reverse=True)
    cells = []
    for index, column in enumerate(columns):
        best = max((tier.odds[index] for tier in tiers), key=lambda odds: odds.chance)
        varies = any(tier.odds[index].chance != best.chance for tier in tiers)
        cells.append(Cell(best, varies, sum(bool(odds.upsets) for odds in column)))
    first = columns[0][0].bid
    key = "-".join(map(str, ["shape", *shape_of(first)]))
    return ShapeRow(key, _title(first), len(columns[0]), cells, tiers)


def _title(bid: Bid) -> str:
    if bid.family is Family.FULL_HOUSE:
        sizes = {"first": bid.needs[0].size, "second": bid.needs[1].size}
        return _("full house, %(first)s+%(second)s") % sizes
    if not bid.weight:
        return words.family_name(bid)
    if bid.is_groups:
        title = ngettext("%(size)s of a kind", "%(size)s of a kind", bid.size)
    elif bid.is_straight_flush:
        title = ngettext("%(size)s-card straight flush", "%(size)s-card straight flush", bid.size)
    elif bid.family is Family.FLUSH:
        title = ngettext("%(size)s-card flush", "%(size)s-card flush", bid.size)
    else:
        title = ngettext("%(size)s-card straight", "%(size)s-card straight", bid.size)
    return title % {"size": bid.size}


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
