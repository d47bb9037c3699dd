"""The ladders on which a profile's viewer can challenge its player."""

from collections.abc import Sequence

from accounts.models import Player
from games.engine import elo
from games.ladders import access, admission, ranks
from games.ladders.models import Ladder, Member
from games.ladders.queries import memberships_of

MOST_OF_CLUBS = 3


def shared_ladders(viewer: Player | None, memberships: Sequence[Member]) -> list[Ladder]:
    """The site's own, and then clubs' that both are on. `memberships` are the player's."""
    own = {each.ladder_id: each for each in memberships_of(viewer, viewer)} if viewer else {}
    theirs = {each.ladder_id: each for each in memberships}
    of_clubs = [
        each.ladder
        for each in memberships
        if not each.ladder.is_the_sites
        and each.ladder_id in own
        and each.status == own[each.ladder_id].status == Member.Status.JOINED
    ]
    return [
        ladder
        for ladder in (*access.site_ladders(), *of_clubs[:MOST_OF_CLUBS])
        if _can_challenge(ladder, own.get(ladder.pk), theirs.get(ladder.pk))
    ]


def _can_challenge(ladder: Ladder, own: Member | None, theirs: Member | None) -> bool:
    if ladder.drawn_only or ladder.is_closed or (own and own.status == Member.Status.REMOVED):
        return False
    if theirs and theirs.status != Member.Status.JOINED:
        return False
    if ladder.reach is None:
        return True
    own_rank, rank = (
        ranks.rank_of(ladder, each.rating if each else elo.START) for each in (own, theirs)
    )
    return admission.is_within_reach(ladder, own_rank, rank)
