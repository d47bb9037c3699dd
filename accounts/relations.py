"""Following, muting and blocking."""

from collections.abc import Collection, Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player, Relation
from accounts.names import exported, is_former

MOST_OF_A_KIND = 1000
Kind = Relation.Kind


class RelationRefused(ValueError):
    pass


@transaction.atomic
def add(player: Player, kind: Kind, other: Player) -> None:
    if other == player:
        raise RelationRefused(_("You cannot follow, mute or block yourself."))
    if player.relations.filter(kind=kind).count() >= MOST_OF_A_KIND:
        limits = {
            Kind.FOLLOW: _("You can follow at most %(most)d players."),
            Kind.MUTE: _("You can mute at most %(most)d players."),
            Kind.BLOCK: _("You can block at most %(most)d players."),
        }
        raise RelationRefused(limits[kind] % {"most": MOST_OF_A_KIND})
    if kind == Kind.FOLLOW and (player.is_guest or other.is_guest or is_former(other.name)):
        raise RelationRefused(_("Only players with accounts can follow each other."))
    if kind == Kind.FOLLOW and Kind.BLOCK in kinds_toward(player, other):
        raise RelationRefused(_("You have blocked %(name)s. Unblock them first.") % {"name": other})
    if kind == Kind.BLOCK:
        remove(player, Kind.FOLLOW, other)
    Relation.objects.get_or_create(player=player, other=other, kind=kind)


def remove(player: Player, kind: Kind, other: Player) -> None:
    player.relations.filter(other=other, kind=kind).delete()


def kinds_toward(player: Player, other: Player) -> set[str]:
    return set(player.relations.filter(other=other).values_list("kind", flat=True))


def others(player: Player, kind: Kind) -> list[Player]:
    relations = player.relations.filter(kind=kind).select_related("other")
    return sorted((each.other for each in relations), key=lambda other: other.name.lower())


def names(player: Player, kind: Kind) -> list[str]:
    return [exported(other.name) for other in others(player, kind)]


def silenced_by(player: Player | None) -> Iterable[int]:
    """The keys of those whose talk the player does not see, as a subquery."""
    if player is None:
        return ()
    return player.relations.exclude(kind=Kind.FOLLOW).values_list("other", flat=True)


def unheard_by(player: Player | None, now: datetime) -> QuerySet[Player]:
    """Those from whom nothing may reach the player: the blocked and the suspended."""
    blocked = player.relations.filter(kind=Kind.BLOCK).values("other") if player else ()
    return Player.objects.filter(Q(pk__in=blocked) | Q(suspended_until__gt=now))


def kept_apart_from(player: Player) -> set[int]:
    """The keys of those whom the player has blocked, or who have blocked the player."""
    blocks = Relation.objects.filter(Q(player=player) | Q(other=player), kind=Kind.BLOCK)
    return {key for pair in blocks.values_list("player", "other") for key in pair} - {player.pk}


def blocks_among(players: Collection[int]) -> dict[int, set[int]]:
    """For each key, those of the others from whom that player is kept apart."""
    apart: dict[int, set[int]] = {key: set() for key in players}
    blocks = Relation.objects.filter(player__in=players, kind=Kind.BLOCK)
    for one, other in blocks.values_list("player", "other"):
        if other in apart:
            apart[one].add(other)
            apart[other].add(one)
    return apart
