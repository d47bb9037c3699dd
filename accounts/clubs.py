"""Who belongs to a club, who runs it, and who may see it. Each takes a club, or its key."""

from django.db.models import Q, QuerySet

from accounts.models import Club, ClubMember, Player


def joined() -> QuerySet[ClubMember]:
    return ClubMember.objects.filter(status=ClubMember.Status.JOINED)


def members_of(club: Club | int) -> QuerySet[Player]:
    return Player.objects.filter(pk__in=joined().filter(club=club).values("player"), is_active=True)


def organisers_of(club: Club | int) -> QuerySet[Player]:
    organisers = joined().filter(club=club, is_organiser=True)
    return Player.objects.filter(pk__in=organisers.values("player"), is_active=True)


def status_in(club: Club | int, player: Player | None) -> str | None:
    rows = ClubMember.objects.filter(club=club, player=player)
    return rows.values_list("status", flat=True).first() if player else None


def free_places(club: Club) -> int:
    """Whoever is invited, or asks to join, holds one."""
    gone = (ClubMember.Status.LEFT, ClubMember.Status.REMOVED)
    return Club.MOST_MEMBERS - club.members.exclude(status__in=gone).count()


def is_member(club: Club | int, player: Player | None) -> bool:
    return player is not None and joined().filter(club=club, player=player).exists()


def organises(club: Club | int | None, player: Player | None) -> bool:
    """An admin runs every club, and whatever has none."""
    if player is None:
        return False
    if player.is_superuser or club is None:
        return player.is_superuser
    return joined().filter(club=club, player=player, is_organiser=True).exists()


def may_see(club: Club | None, viewer: Player | None) -> bool:
    """Whether the viewer may see what belongs to this club, or to none."""
    if club is None or not club.members_only:
        return True
    return viewer is not None and (viewer.is_superuser or is_member(club, viewer))


def visible_to(viewer: Player | None, path: str = "club") -> Q:
    """`may_see` as a filter, for rows that reach their club by this path."""
    if viewer is not None and viewer.is_superuser:
        return Q()
    public = Q(**{f"{path}__isnull": True}) | Q(**{f"{path}__members_only": False})
    if viewer is None:
        return public
    return public | Q(**{f"{path}__in": joined().filter(player=viewer).values("club")})
