"""A player's finished matches, as far as the viewer may know of them."""

from dataclasses import dataclass

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from accounts import clubs
from accounts.models import Player
from accounts.names import name_column
from games.matches.models import Match, Seat
from games.matches.queries import finished_seats
from games.matches.reliability import has_opponent

MOST_RIVALS = 10


@dataclass(frozen=True)
class HeadToHead:
    opponent: str
    above: int
    level: int
    below: int


@dataclass(frozen=True)
class Bluffing:
    game: str
    bids_called: int
    bids_true: int
    calls: int
    calls_right: int


def history(
    player: Player,
    viewer: Player | None,
    kind: Q,
    game: str = "",
    result: str = "",
    opponent: Player | None = None,
) -> QuerySet[Match]:
    """Newest first. A result is "won" alone, "drew" for a shared first place, or "lost"."""
    matches = _known(player, viewer).filter(kind)
    if game:
        matches = matches.filter(game=game)
    if opponent:
        matches = matches.filter(_sits(opponent))
    if result:
        first = Seat.objects.filter(match=OuterRef("pk"), place=1)
        is_first, is_shared = (
            Exists(first.filter(player=player)),
            Exists(first.exclude(player=player)),
        )
        wanted = {"won": is_first & ~is_shared, "drew": is_first & is_shared, "lost": ~is_first}
        matches = matches.filter(wanted[result])
    return matches.order_by("-ended_at", "pk")


def head_to_head(player: Player, viewer: Player | None) -> list[HeadToHead]:
    """Against the viewer, and then the accounts met most often."""
    own_place = F("match__seats__place")
    seats = Seat.objects.filter(match__in=_known(player, viewer), match__seats__player=player)
    rivals = (
        seats.filter(~Q(player=player), player__guest_name="")
        .values_list("player__username", name_column("player"))
        .annotate(
            above=Count("pk", filter=Q(place__gt=own_place)),
            level=Count("pk", filter=Q(place=own_place)),
            below=Count("pk", filter=Q(place__lt=own_place)),
        )
        .alias(met=Count("pk"), as_viewer=Count("pk", filter=Q(player=viewer)))
        .order_by("-as_viewer", "-met", "player__username")
    )
    return [HeadToHead(*row) for _, *row in rivals[:MOST_RIVALS]]


def bluffing(player: Player, viewer: Player | None) -> list[Bluffing]:
    """By game, from the rounds that a call revealed, in finished matches against people."""
    seats = Seat.objects.filter(
        has_opponent(player), player=player, match__in=_known(player, viewer)
    )
    was_called, called = (
        Q(match__rounds__called_seat=F("number")),
        Q(match__rounds__ended_by=F("number")),
    )
    true, false = (Q(match__rounds__called_bid_was_true=verdict) for verdict in (True, False))
    rows = seats.values_list("match__game").annotate(
        bids_called=Count("pk", filter=was_called),
        bids_true=Count("pk", filter=was_called & true),
        calls=Count("pk", filter=called & (true | false)),
        calls_right=Count("pk", filter=called & false),
    )
    figures = [Bluffing(*row) for row in rows.order_by("-match__game")]
    return [each for each in figures if each.bids_called or each.calls]


def _known(player: Player, viewer: Player | None) -> QuerySet[Match]:
    """A rated result is public even where its table is not, unless its club hides it."""
    matches = Match.objects.filter(pk__in=finished_seats(player).values("match"))
    is_public = (Q(private=False) | Q(rated=True)) & clubs.visible_to(viewer)
    return matches.filter(is_public | _sits(viewer) if viewer else is_public)


def _sits(player: Player) -> Exists:
    return Exists(Seat.objects.filter(match=OuterRef("pk"), player=player))
