"""What rulings on some results would do to a ladder's ratings. It writes nothing."""

from collections import defaultdict, deque
from collections.abc import Mapping
from typing import NamedTuple

from games.engine import elo
from games.ladders.ledger import Recount
from games.ladders.models import Entry, Ladder


class Shift(NamedTuple):
    name: str
    before: int
    after: int


def shifts(ladder: Ladder, rulings: Mapping[str, Mapping[int, int]]) -> list[Shift]:
    """The largest first. Each match has places by player, or none to be void."""
    supposing: dict[int, dict[int, int]] = defaultdict(dict)
    entries = Entry.objects.filter(result__in=list(rulings))
    for position, match_id, member, player in entries.values_list(
        "position", "result", "member", "member__player"
    ):
        supposing[position] |= {member: rulings[match_id][player]} if rulings[match_id] else {}
    if not supposing:
        return []
    recount = Recount(ladder, supposing)
    deque(recount.wrong_entries(), maxlen=0)
    found = (
        Shift(name, elo.shown(rating), elo.shown(recount.tallies[key].rating))
        for key, name, rating in ladder.members.values_list("pk", "player__username", "rating")
        if key in recount.tallies
    )
    moved = [shift for shift in found if shift.before != shift.after]
    return sorted(moved, key=lambda shift: (-abs(shift.after - shift.before), shift.name))
