"""Sets rooms up through the same actions as the site."""

from django.utils import timezone

from games.matches.models import Match
from games.rooms import actions, dealing
from games.rooms.terms import Terms
from tests.support import ladders, tables


def open_room(host, *others, now=None, **terms):
    now = now or timezone.now()
    room = actions.open_room(host, now, Terms(**terms))
    for player in others:
        actions.join(room.pk, player, now)
    return room


def deal(room, by=None, now=None):
    room.refresh_from_db()
    keys = dealing.deal(room.pk, by or room.host, now or timezone.now())
    room.refresh_from_db()
    return list(Match.objects.filter(pk__in=keys))


def play(room, *best_first, now=None):
    """A whole match, with these players here."""
    for player in best_first:
        actions.join(room.pk, player, now or timezone.now())
    (match,) = deal(room, now=now)
    ladders.end(match, *best_first, now=now)
    return match


def member_id(room, player):
    return room.members.get(player=player).pk


def finish_after_a_bluff(match):
    """For two. Returns the bluffer, and the other, who raised the bluff."""
    bluffer, other = tables.in_turn_order(match)
    tables.deal(match, "3S 4S", "5D 6D")
    tables.play(match, "2xK", "2xA", "call")
    ladders.end(match, bluffer, other)
    ladders.follow_events()
    return bluffer, other
