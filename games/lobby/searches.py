"""Those who are searching for a match on a ladder, as the lobby shows them, and playing one."""

from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import clubs, relations
from accounts.models import Player
from games.ladders import seeks
from games.ladders.models import Ladder, Seek
from games.ladders.queries import open_to
from games.lobby.actions import start_drawn
from games.lobby.errors import NotOpen
from games.lobby.plans import TablePlan, admit_to_ladder, check_plan
from games.matches.access import lock_player
from games.matches.errors import Forbidden
from games.matches.models import Match, Seat, Status
from games.matches.queries import LIST_LENGTH

_CLUB = "member__ladder__club"


class Search(NamedTuple):
    seek: Seek
    # The viewer can start a match with them at once.
    can_play: bool
    # The ladder draws the table, and the viewer can ask it for the same terms.
    can_join: bool


def shown_to(viewer: Player | None, now: datetime) -> list[Search]:
    """The longest wait first. Only ladders that the viewer could play on, with an account."""
    waiting = Seek.objects.filter(
        clubs.visible_to(viewer, _CLUB),
        member__ladder__in=open_to(viewer),
        member__player__is_active=True,
        waiting_since__isnull=False,
    ).exclude(member__player__suspended_until__gt=now)
    if viewer:
        waiting = waiting.exclude(member__player__in=relations.kept_apart_from(viewer))
    waiting = waiting.select_related("member__ladder", "member__player")
    shown = list(waiting.order_by("waiting_since", "pk")[:LIST_LENGTH])
    if not (shown and viewer) or viewer.is_guest or viewer.is_bot:
        return [Search(seek, can_play=False, can_join=False) for seek in shown]

    playing = _rated_matches_of(viewer)
    searching_on = {seek.member.ladder_id for seek in own_searches(viewer)}
    searches = []
    for seek in shown:
        member = seek.member
        is_drawn = seek.seat_count > 2 or member.ladder.drawn_only
        is_new = member.player != viewer and (member.ladder_id, member.player_id) not in playing
        can_join = is_drawn and member.ladder_id not in searching_on
        searches.append(Search(seek, can_play=is_new and not is_drawn, can_join=can_join))
    return searches


def own_searches(player: Player) -> list[Seek]:
    own = Seek.objects.filter(
        clubs.visible_to(player, _CLUB), member__player=player, member__ladder__is_closed=False
    )
    return list(own.select_related("member__ladder").order_by("made_at"))


@transaction.atomic
def play(ladder: Ladder, player: Player, searcher: Player, now: datetime) -> str:
    """Starts a match on the searcher's terms. If the two have one running there, it gives that."""
    if player.is_bot:
        raise Forbidden(_("A bot cannot answer a search. People have to choose to play it."))
    player = lock_player(player)
    if running := _rated_matches_of(player).get((ladder.pk, searcher.pk)):
        return running
    gone = NotOpen(_("%(name)s is no longer waiting for that match.") % {"name": searcher})
    if (seek := seeks.live(ladder).filter(member__player=searcher, seat_count=2).first()) is None:
        raise gone
    game = ladder.game_for_a_search(seek.seat_count, seek.seconds_per_move)
    plan = TablePlan(game, seek.seconds_per_move, challenged=[searcher], ladder=ladder)
    check_plan(player, plan, now)
    admit_to_ladder(ladder, player, plan, now)
    # Only now is the ladder locked, so that two who answer at once cannot both have the match.
    if seek not in seeks.waiting(ladder, now):
        raise gone
    match_id = start_drawn([player, searcher], plan, now)
    # The player chose the opponent, which a result's page has to say.
    Match.objects.filter(pk=match_id).update(drawn=False)
    seeks.waiting(ladder, now)  # Either of them may now have all the matches that they want.
    return match_id


def _rated_matches_of(player: Player) -> dict[tuple[int, int], str]:
    """Those that are running, by ladder and opponent."""
    running = Match.objects.filter(seats__player=player, status=Status.PLAYING, rated=True)
    others = Seat.objects.filter(match__in=running).exclude(player=player)
    rows = others.values_list("match__rating__ladder", "player", "match")
    return {(ladder, opponent): match for ladder, opponent, match in rows}
