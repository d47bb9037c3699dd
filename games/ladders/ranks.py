"""Ranks, without counting everyone above.

The ladder keeps a headcount for each narrow band of rating. A rank is then the sum of the bands
above, and a count within one. Equal ratings share a rank.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import floor

from django.db.models import F, Func, IntegerField, OuterRef, QuerySet, Subquery
from django.db.models.functions import Floor

from games.ladders.models import Ladder, Member

# A power of two, so that Python and both databases divide by it exactly.
BAND = 4


def listed(ladder: Ladder) -> QuerySet[Member]:
    return Member.objects.filter(ladder=ladder, listed=True)


def total(ladder: Ladder) -> int:
    return sum(ladder.headcounts.values())


def rank_of(ladder: Ladder, rating: float) -> int:
    """The rank that this rating has, or would have."""
    near = listed(ladder).filter(rating__gt=rating, rating__lt=_top(_band(rating)))
    return 1 + in_bands_above(ladder, rating) + near.count()


def ahead_of(ladder: Ladder, member: Member) -> int:
    """How many lines come before a listed member's."""
    equal = listed(ladder).filter(rating=member.rating, pk__lt=member.pk)
    return rank_of(ladder, member.rating) - 1 + equal.count()


def in_bands_above(ladder: Ladder, rating: float) -> int:
    own = _band(rating)
    return sum(count for band, count in ladder.headcounts.items() if int(band) > own)


def higher_in_own_band(ladder: Ladder) -> Subquery:
    """What `rank_of` counts, for each member of a query."""
    rating = OuterRef("rating")
    near = listed(ladder).filter(rating__gt=rating, rating__lt=(Floor(rating / BAND) + 1) * BAND)
    return Subquery(near.values(count=Func("pk", function="COUNT")), IntegerField())


def lines(ladder: Ladder, offset: int, limit: int) -> QuerySet[Member]:
    """The listed members from this offset on, best first."""
    for band in sorted(map(int, ladder.headcounts), reverse=True):
        if offset < ladder.headcounts[str(band)]:
            below = listed(ladder).filter(rating__lt=_top(band))
            return below.order_by(F("rating").desc(), "pk")[offset : offset + limit]
        offset -= ladder.headcounts[str(band)]
    return Member.objects.none()


def of_lines(ratings: Sequence[float], offset: int = 0, first_rank: int = 1) -> list[int]:
    """For lines from the offset on. The first may share its rank with those before it."""
    by_rating = dict.fromkeys(ratings[:1], first_rank)
    return [by_rating.setdefault(each, line) for line, each in enumerate(ratings, offset + 1)]


def recount(ladder: Ladder, ratings: Iterable[float]) -> None:
    """After members with these ratings came or went. The caller holds the lock."""
    for band in set(map(_band, ratings)):
        count = listed(ladder).filter(rating__gte=band * BAND, rating__lt=_top(band)).count()
        ladder.headcounts[str(band)] = count
    ladder.headcounts = {band: count for band, count in ladder.headcounts.items() if count}
    ladder.save(update_fields=["headcounts"])


def recount_all(ladder: Ladder) -> None:
    ladder.headcounts = headcounts_of(listed(ladder).values_list("rating", flat=True))
    ladder.save(update_fields=["headcounts"])


def headcounts_of(ratings: Iterable[float]) -> dict[str, int]:
    return {str(band): count for band, count in Counter(map(_band, ratings)).items()}


def _band(rating: float) -> int:
    return floor(rating / BAND)


def _top(band: int) -> int:
    return (band + 1) * BAND
