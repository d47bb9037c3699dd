from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

from django.db.models import Func, IntegerField, OuterRef, Prefetch, Q, QuerySet, Subquery

from accounts import clubs
from accounts.models import Player
from accounts.relations import kept_apart_from
from games.matches.access import check_may_watch, match_named, play_shown, seats_of
from games.matches.custom_wording import unheard_hosts
from games.matches.deadlines import Credits
from games.matches.models import Event, Match, Offer, Round, Ruling, Seat, Status
from games.matches.record import standing_of
from games.matches.table_view import TableView, table_view
from games.rules.state import Ending
from liars.lib import sql

LIST_LENGTH = 20
LOBBY_LENGTH = 100
# A match with a result has both an end and places. By status, SQLite would read them all.
IS_FINISHED_SEAT = Q(place__isnull=False, match__ended_at__isnull=False)
# Every page and every update asks this. A join would take longer to plan than all the rest.
_TURNS_AND_CHALLENGES = """
SELECT turn_player_id, id, version, 0 AS seat,
  CASE WHEN stage_deadline < deadline THEN stage_deadline ELSE deadline END AS due
FROM matches_match WHERE turn_player_id IN ({players})
UNION ALL
SELECT player_id, match_id, NULL, id, NULL
FROM matches_seat s WHERE NOT accepted AND player_id IN ({players})
  AND (SELECT status FROM matches_match WHERE id = s.match_id) = %s
ORDER BY seat, due, id
"""


def table_for(match_id: str, viewer: Player | None, key: str = "") -> TableView:
    match, seats = match_named(match_id), seats_of(match_id)
    check_may_watch(match, seats, viewer, key)
    return table_view(match, seats, viewer, Credits([(match, seats)]))


def table_for_nobody(match: Match, seats: Sequence[Seat]) -> TableView:
    """For the site's own work. It checks no right to watch."""
    return table_view(match, seats, None, Credits([(match, seats)]))


def lives_left(match: Match, seat: Seat) -> int:
    return match.set_up_game().lives(standing_of(seat))


def offers_at(match_id: str) -> list[Offer]:
    """At most one from each player of a running match. All but one have come to nothing."""
    which = "match_id = (SELECT id FROM matches_match WHERE id = %s AND status = %s)"
    return sql.select(Offer, which, [match_id, Status.PLAYING.value])


def standing_offer(match_id: str, now: datetime) -> Offer | None:
    return next((offer for offer in offers_at(match_id) if offer.stands_at(now)), None)


def own_offer(offers: Iterable[Offer], table: TableView, now: datetime) -> Offer | None:
    """The viewer's own, while it stands and until they have seen that it came to nothing."""
    offer = next((each for each in offers if each.agreed[0] == table.you), None)
    if offer is None or not table.you_are_in:
        return None
    is_seen = table.seen_at is not None and offer.expires_at < table.seen_at
    # An offer to resume lapses when the pause ends, which is what it asked for.
    is_moot = offer.kind == Offer.Kind.RESUME and not (offer.declined_by_id or offer.stands_at(now))
    return None if is_seen or is_moot else offer


def round_lost_on_time(timeout: Event) -> tuple[int, int]:
    """The round's number, and the cards that the late player took: none, if they went out."""
    events = Event.objects.filter(match=timeout.match_id, kind=timeout.kind)
    rounds = Round.objects.filter(match=timeout.match_id, ending=Ending.TIMEOUT)
    earlier = events.filter(version__lt=timeout.version).count()
    lost = rounds.order_by("result_number").values_list("number", "went_out", "extra_cards")
    number, went_out, extra_cards = lost[earlier]
    return number, 1 + extra_cards if went_out is None else 0


def turns_and_challenges(players: Collection[int]) -> list[tuple[int, str, int | None]]:
    """The player, match and version of each turn that is theirs, most urgent first.

    After those come the challenges that they have yet to answer, oldest first, with no version.
    """
    query = _TURNS_AND_CHALLENGES.format(players=sql.placeholders(players))
    return [row[:3] for row in sql.rows(query, [*players, *players, Status.OPEN.value])]


def awaiting_move(player: Player) -> dict[str, int]:
    """The matches in which it is this player's turn, most urgent first, with their versions."""
    return {key: version for _, key, version in turns_and_challenges([player.pk]) if version}


def awaiting_answer(player: Player) -> list[str]:
    """The tables to which the player is challenged, oldest first."""
    return [key for _, key, version in turns_and_challenges([player.pk]) if not version]


def awaiting_each(players: Collection[int]) -> dict[int, list[str]]:
    """What the badge counts for each: their turns, and then their challenges."""
    waiting: dict[int, list[str]] = {player: [] for player in players}
    for player, match_id, _version in turns_and_challenges(players):
        waiting[player].append(match_id)
    return waiting


def awaiting(player: Player) -> list[str]:
    return awaiting_each([player.pk])[player.pk]


def live_tables(player: Player) -> list[TableView]:
    """The player's open and running tables, by deadline."""
    matches = Match.objects.filter(seats__player=player, status__in=[Status.OPEN, Status.PLAYING])
    return sorted(views_of(matches, player), key=lambda table: (table.deadline, table.id))


def ended_tables(player: Player) -> list[TableView]:
    matches = Match.objects.filter(seats__player=player, ended_at__isnull=False)
    return views_of(matches.order_by("-ended_at")[:LIST_LENGTH], player)


def finished_seats(player: Player) -> QuerySet[Seat]:
    """Those whose result counts."""
    return Seat.objects.filter(IS_FINISHED_SEAT, ~Q(match__ruling=Ruling.VOID), player=player)


def record_of(player: Player, viewer: Player | None = None) -> tuple[int, int]:
    """Matches finished, and first places."""
    seats = finished_seats(player).filter(play_shown(player, viewer))
    return seats.count(), seats.filter(place=1).count()


def open_tables(viewer: Player | None, which: Q) -> list[TableView]:
    # Counted table by table, so that the database can stop at a full list. A join counts them all.
    seats = Seat.objects.filter(match=OuterRef("pk")).order_by()
    taken = Subquery(seats.values(count=Func("pk", function="COUNT")), IntegerField())
    matches = _public(Status.OPEN, viewer).filter(which, seat_count__gt=taken)
    if viewer and (blocked := kept_apart_from(viewer)):
        matches = matches.exclude(seats__player__in=blocked)
    return views_of(matches[:LOBBY_LENGTH], viewer)


def tables_to_watch(viewer: Player | None) -> list[TableView]:
    return views_of(_public(Status.PLAYING, viewer)[:LIST_LENGTH], viewer)


def _public(status: Status, viewer: Player | None) -> QuerySet[Match]:
    matches = Match.objects.filter(clubs.visible_to(viewer), status=status, private=False)
    return matches.order_by("-created_at")


def views_of(matches: QuerySet[Match], viewer: Player | None) -> list[TableView]:
    with_seats: Iterable[Match] = matches.prefetch_related(
        Prefetch("seats", Seat.objects.select_related("player"))
    )
    tables = [(match, list(match.seats.all())) for match in with_seats]
    credits, unheard = Credits(tables), unheard_hosts((match for match, _ in tables), viewer)
    return [table_view(match, seats, viewer, credits, unheard) for match, seats in tables]


def moves_before_this_turn(table: TableView) -> int:
    """How many bids and calls the viewer had made when the running turn began."""
    moves = Event.objects.filter(match=table.id, kind__in=(Event.Kind.BID, Event.Kind.CALL))
    return moves.filter(seat=table.you, version__lte=table.turn_version).count()
