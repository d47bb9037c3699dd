"""How a player keeps time, judged by their matches against other people."""

from collections.abc import Collection
from dataclasses import dataclass
from statistics import median_low

from django.db.models import Avg, Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Least

from accounts.models import Player
from games.engine.clocks import HOUR, is_correspondence
from games.matches.models import Event, Seat, Status
from games.rules.state import Outcome

RECENT_MATCHES = 20
RECENT_REPLIES = 100
_FEWEST_REPLIES = 5
_ALL = Q()


@dataclass(frozen=True)
class Reliability:
    matches: int
    without_timeout: int

    @property
    def per_cent(self) -> int:
        """A newcomer has the benefit of the doubt."""
        return 100 * self.without_timeout // self.matches if self.matches else 100


def has_opponent(player: Player | OuterRef) -> Exists:
    people = Seat.objects.filter(match=OuterRef("match"), player__isnull=False)
    return Exists(people.exclude(player=player))


def timed_out() -> Exists:
    """For a query of seats."""
    timeouts = Event.objects.filter(kind=Event.Kind.TIMEOUT)
    return Exists(timeouts.filter(match=OuterRef("match"), seat=OuterRef("number")))


def reliability_of(player: Player, among: Q = _ALL) -> Reliability:
    """A match that was aborted counts only against whoever never moved."""
    seats = (
        Seat.objects.filter(has_opponent(player), among, player=player)
        .annotate(late=timed_out())
        .filter(Q(match__status=Status.FINISHED) | Q(match__outcome=Outcome.NO_SHOW, late=True))
        .order_by("-match__ended_at")
    )
    lateness = list(seats.values_list("late", flat=True)[:RECENT_MATCHES])
    return Reliability(len(lateness), lateness.count(False))


def usual_reply_seconds(player: Player, among: Q = _ALL) -> int | None:
    """The median, on clocks of an hour or more."""
    latest = _latest_replies(player, on_slow_clocks=True, among=among)
    seconds = [each or 0 for each in latest.values_list("reply_seconds", flat=True)]
    return median_low(seconds) if len(seconds) >= _FEWEST_REPLIES else None


def mean_replies(players: Collection[int], seconds_per_move: int) -> list[float]:
    """In seconds, of those who have replied often enough on such clocks. It takes one query.

    No reply counts for more than this clock, which would not have waited for it.
    """
    latest = _latest_replies(OuterRef(OuterRef("pk")), is_correspondence(seconds_per_move))
    own = (
        Event.objects.filter(pk__in=latest.values("pk"))
        .values("replier")
        .annotate(count=Count("pk"), mean=Avg(Least("reply_seconds", seconds_per_move)))
        .filter(count__gte=_FEWEST_REPLIES)
    )
    means = Player.objects.filter(pk__in=players).annotate(mean=Subquery(own.values("mean")))
    return [float(mean) for mean in means.values_list("mean", flat=True) if mean is not None]


def _latest_replies(
    player: Player | OuterRef, on_slow_clocks: bool, among: Q = _ALL
) -> QuerySet[Event]:
    """In person, and against people. Only the first move of a turn has a reply time."""
    is_slow = Q(match__seconds_per_move__gte=HOUR)
    replies = Event.objects.filter(
        is_slow if on_slow_clocks else ~is_slow,
        has_opponent(OuterRef("replier")),
        among,
        replier=player,
        reply_seconds__isnull=False,
    )
    return replies.order_by("-at")[:RECENT_REPLIES]
