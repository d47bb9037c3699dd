"""The order of the field."""

from collections.abc import Iterable, Sequence

from games.engine import elo
from games.ladders.models import Member
from games.tournaments.models import Entrant, Tournament


def ratings(tournament: Tournament, players: Iterable[int]) -> dict[int, float]:
    """On the tournament's ladder, or else on the game's own."""
    members = Member.objects.filter(ladder__club=None, ladder__game=tournament.game)
    if tournament.ladder_id:
        members = Member.objects.filter(ladder=tournament.ladder_id)
    found = dict.fromkeys(players, elo.START)
    return found | dict(members.filter(player__in=found).values_list("player", "rating"))


def is_in_range(tournament: Tournament, rating: float) -> bool:
    shown = elo.shown(rating)
    return (tournament.lowest_rating or shown) <= shown <= (tournament.highest_rating or shown)


def in_seed_order(tournament: Tournament, by_entry: Sequence[Entrant]) -> list[Entrant]:
    """A seed that the organiser has set takes that place, and the rest fill in around it."""
    rating = ratings(tournament, (entrant.player_id for entrant in by_entry))
    rest = [entrant for entrant in by_entry if entrant.wanted_seed is None]
    order = sorted(rest, key=lambda entrant: -rating[entrant.player_id])
    wanted = {entrant.wanted_seed: entrant for entrant in by_entry if entrant.wanted_seed}
    for seed in sorted(wanted):
        order.insert(seed - 1, wanted[seed])
    return order
