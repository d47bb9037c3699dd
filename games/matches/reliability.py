"""How a player keeps time, judged by their matches against other people."""

from dataclasses import dataclass
from statistics import median_low

from django.db.models import Exists, OuterRef, Q

from accounts.models import Player
from games.engine.clocks import HOUR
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


def has_opponent(player: Player) -> Exists:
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


def usual_reply_seconds(player: Player) -> int | None:
    """The median over moves made in person, on clocks of an hour or more."""
    replies = Event.objects.filter(
        has_opponent(player), replier=player, match__seconds_per_move__gte=HOUR
    )
    latest = replies.order_by("-at").values_list("reply_seconds", flat=True)[:RECENT_REPLIES]
    seconds = [each or 0 for each in latest]
    return median_low(seconds) if len(seconds) >= _FEWEST_REPLIES else None
